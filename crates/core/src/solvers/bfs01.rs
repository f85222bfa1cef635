//! The usual contest solution.

use std::collections::VecDeque;

use crate::symbols::{DOOR, FLOOR, WALL};
use crate::{Map, Position, SolveError, Solver};

/// Above every distance, and small enough that three add up without overflow.
const UNREACHED: u32 = 1 << 30;

/// The distance that marks a wall, so that a search takes it for visited.
const BLOCKED: u32 = UNREACHED + 1;

/// Three 0-1 breadth-first searches, from the outside and from each prisoner,
/// that meet at the cheapest cell.
///
/// O(cells) time and about 13 bytes a cell.
///
/// ```
/// use jailbreak_core::{Solver, solvers::Bfs01};
///
/// assert_eq!(Bfs01::new().solve(&"**#*** *$##$* ******".parse()?)?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Bfs01 {
    /// The map inside a ring of floor, which is the outside, inside a ring of
    /// wall, which stops the search.
    grid: Vec<u8>,
    distances: [Vec<u32>; 3],
    deque: VecDeque<u32>,
}

impl Bfs01 {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fills `grid` and returns its width.
    fn surround(&mut self, map: &Map) -> usize {
        let stride = map.width() + 4;
        self.grid.clear();
        self.grid.resize(stride * (map.height() + 4), WALL);
        for row in self
            .grid
            .chunks_exact_mut(stride)
            .skip(1)
            .take(map.height() + 2)
        {
            row[1..stride - 1].fill(FLOOR);
        }
        for (row, symbols) in self.grid.chunks_exact_mut(stride).skip(2).zip(map.rows()) {
            row[2..stride - 2].copy_from_slice(symbols);
        }
        stride
    }
}

impl Solver for Bfs01 {
    fn name(&self) -> &'static str {
        "bfs01"
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        let stride = self.surround(map);
        let index = |position: Position| (position.row + 2) * stride + position.column + 2;
        let starts = [
            stride + 1,
            index(map.prisoners()[0]),
            index(map.prisoners()[1]),
        ];
        for (start, distance) in starts.into_iter().zip(&mut self.distances) {
            search(&self.grid, stride, start, distance, &mut self.deque);
        }

        let [outside, first, second] = &self.distances;
        if let Some(&prisoner) = map
            .prisoners()
            .iter()
            .find(|&&at| outside[index(at)] == UNREACHED)
        {
            return Err(SolveError::Trapped(prisoner));
        }
        // Both prisoners reach the outside, so all three searches reached the
        // same cells. Each of them paid for a door at the meeting cell, which
        // is opened only once.
        let totals = outside
            .iter()
            .zip(first)
            .zip(second)
            .map(|((outside, first), second)| outside + first + second);
        let best = totals
            .zip(&self.grid)
            .map(|(total, &symbol)| total - 2 * u32::from(symbol == DOOR));
        Ok(best.fold(UNREACHED, u32::min))
    }
}

/// Sets `distance` to the doors on the best path from `start` to each cell,
/// that cell included.
fn search(
    grid: &[u8],
    stride: usize,
    start: usize,
    distance: &mut Vec<u32>,
    deque: &mut VecDeque<u32>,
) {
    distance.clear();
    distance.extend(
        grid.iter()
            .map(|&symbol| if symbol == WALL { BLOCKED } else { UNREACHED }),
    );
    // With equal lengths, one bounds check serves both.
    let distance = &mut distance[..grid.len()];
    distance[start] = 0;
    deque.push_back(start as u32);
    while let Some(cell) = deque.pop_front() {
        let cell = cell as usize;
        let doors = distance[cell];
        for next in [cell - stride, cell + stride, cell - 1, cell + 1] {
            // A cell costs the same from every side, so the first visit is the
            // best one.
            if distance[next] != UNREACHED {
                continue;
            }
            if grid[next] == DOOR {
                distance[next] = doors + 1;
                deque.push_back(next as u32);
            } else {
                distance[next] = doors;
                deque.push_front(next as u32);
            }
        }
    }
}
