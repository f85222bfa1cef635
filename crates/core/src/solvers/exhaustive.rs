//! The problem's definition, run as it stands.

use crate::{Cell, Map, Position, SolveError, Solver};

/// Tries every set of doors, smallest first, until one frees both prisoners.
///
/// It knows nothing of meeting cells or distances, so it checks the idea that
/// the other solvers share. O(2^doors × cells) time; it declines maps with more
/// than [`Exhaustive::MAX_DOORS`] doors.
///
/// ```
/// use jailbreak_core::{Solver, solvers::Exhaustive};
///
/// assert_eq!(Exhaustive::new().solve(&"**#*** *$##$* ******".parse()?)?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Exhaustive {
    doors: Vec<Position>,
    seen: Vec<bool>,
    stack: Vec<Position>,
}

impl Exhaustive {
    /// The most doors that a map may have.
    pub const MAX_DOORS: usize = 16;

    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `prisoner` reaches the border when bit `i` of `opened` says if
    /// `doors[i]` is open.
    fn gets_out(&mut self, map: &Map, prisoner: Position, opened: u32) -> bool {
        self.seen.clear();
        self.seen.resize(map.area(), false);
        for (number, &door) in self.doors.iter().enumerate() {
            // A shut door is as good as a cell that the walk has already tried.
            self.seen[map.index(door)] = (opened >> number) & 1 == 0;
        }
        self.stack.clear();
        self.stack.push(prisoner);
        while let Some(here) = self.stack.pop() {
            if map.is_border(here) {
                return true;
            }
            for next in map.neighbours(here) {
                if map.cell(next) != Cell::Wall
                    && !std::mem::replace(&mut self.seen[map.index(next)], true)
                {
                    self.stack.push(next);
                }
            }
        }
        false
    }
}

impl Solver for Exhaustive {
    fn name(&self) -> &'static str {
        "exhaustive"
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        if map.door_count() > Self::MAX_DOORS {
            return Err(SolveError::Declined(
                "it has too many doors to try every set",
            ));
        }
        self.doors.clear();
        self.doors.extend(
            map.positions()
                .filter(|&position| map.cell(position) == Cell::Door),
        );
        let count = self.doors.len() as u32;
        let every_door = (1 << count) - 1;

        if let Some(&prisoner) = map
            .prisoners()
            .iter()
            .find(|&&at| !self.gets_out(map, at, every_door))
        {
            return Err(SolveError::Trapped(prisoner));
        }
        let mut is_enough = |set: u32| {
            map.prisoners()
                .iter()
                .all(|&at| self.gets_out(map, at, set))
        };
        let smallest = (0..count).find(|&size| {
            (0..every_door)
                .filter(|set| set.count_ones() == size)
                .any(&mut is_enough)
        });
        Ok(smallest.unwrap_or(count))
    }
}
