//! Which doors to open, and the way each prisoner then walks.

use crate::solvers::Bitboard;
use crate::solvers::bitboard::Junction;
use crate::symbols::{DOOR, WALL};
use crate::trails::{Entry, OUTSIDE, Trails};
use crate::{Cell, Map, Position, SolveError};

/// A smallest set of doors that frees both prisoners.
///
/// ```
/// use jailbreak_core::{Escape, Map, Position, check_escape};
///
/// let map: Map = "*#*#* *$*$* *****".parse()?;
/// let escape = Escape::find(&map)?;
/// assert_eq!(escape.doors(), [Position::new(0, 1), Position::new(0, 3)]);
/// check_escape(&map, escape.doors(), escape.answer())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    doors: Vec<Position>,
}

impl Escape {
    /// Finds an escape in O(cells) time. Which of several equally small ones it
    /// is may change between releases.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is none.
    pub fn find(map: &Map) -> Result<Self, SolveError> {
        Bitboard::new().escape(map)
    }

    /// The doors on cheapest paths from a best junction to the three terminals.
    fn through(map: &Map, junction: Junction) -> Self {
        let mut trails = Trails::new(map, |symbol| match symbol {
            WALL => Entry::Blocked,
            DOOR => Entry::Costly,
            _ => Entry::Free,
        });
        let terminals = [
            OUTSIDE,
            trails.node(map.prisoners()[0]),
            trails.node(map.prisoners()[1]),
        ];
        let start = match junction {
            Junction::Outside => OUTSIDE,
            Junction::Cell(position) => trails.node(position),
        };
        trails.search(start, &terminals);
        let doors = trails.costly_cells_back_from(&terminals);
        Self { doors }
    }

    /// The doors to open, in reading order.
    pub fn doors(&self) -> &[Position] {
        &self.doors
    }

    /// The number of doors.
    pub fn answer(&self) -> u32 {
        self.doors.len() as u32
    }

    /// For each prisoner, a shortest walk through the opened doors: every cell
    /// from the prisoner's own to one on the border. O(cells).
    ///
    /// `map` must be the map that this escape was found for. On another, a
    /// route may be empty.
    pub fn routes(&self, map: &Map) -> Vec<Vec<Position>> {
        let mut trails = Trails::new(map, |symbol| match symbol {
            WALL | DOOR => Entry::Blocked,
            _ => Entry::Costly,
        });
        for &door in self
            .doors
            .iter()
            .filter(|&&at| map.get(at) == Some(Cell::Door))
        {
            trails.set(trails.node(door), Entry::Costly);
        }
        let prisoners: Vec<usize> = map.prisoners().iter().map(|&at| trails.node(at)).collect();
        trails.search(OUTSIDE, &prisoners);
        prisoners
            .into_iter()
            .map(|node| trails.back_from(node).collect())
            .collect()
    }
}

impl Bitboard {
    /// [`Escape::find`], reusing this solver's memory.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is no escape.
    pub fn escape(&mut self, map: &Map) -> Result<Escape, SolveError> {
        Ok(match self.best_junction(map)? {
            (0, _) => Escape { doors: Vec::new() },
            (_, junction) => Escape::through(map, junction),
        })
    }
}
