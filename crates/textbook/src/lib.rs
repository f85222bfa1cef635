//! The usual contest solution, with its global arrays, and a switch for each
//! mistake at the place where it is made.
//!
//! For each case it does three things:
//!
//! 1. `read` the map into a ring of floor, and reset the distances.
//! 2. `search` from the outside and from each prisoner, by 0-1 BFS.
//! 3. `combine` the three distances at the best meeting cell.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![forbid(unsafe_code)]
#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod combine;
mod flaw;
mod read;
mod routes;
mod search;
mod site;
mod state;
mod terrain;

use jailbreak_core::Map;

pub use self::flaw::{
    Direction, Flaw, Floor, FreeingOrder, Infinity, LoopBounds, Origin, Terminals, Unshifted,
    ZeroUse,
};
use self::site::Site;
use self::state::{Abort, FLOOR, OUTSIDE, STRIDE, UNSEEN, WALL};
pub use self::state::{INFINITY, STEP_BUDGET, Textbook};

/// A long file of maps with at most so many cells must repeat itself.
const TINY: usize = 12;

impl Textbook {
    /// Solves the next case of a file.
    pub fn solve(&mut self, map: &Map) -> Result<i32, Abort> {
        match self.flaw_at(Site::Meeting) {
            Some(Flaw::GreedyFirstPrisoner(FreeingOrder::Reversed)) => self.solve_reversed(map),
            Some(Flaw::GreedyFirstPrisoner(FreeingOrder::BetterOfBoth)) => {
                let as_read = self.solve_as_read(map)?;
                Ok(as_read.min(self.solve_reversed(map)?))
            }
            _ => self.solve_as_read(map),
        }
    }

    /// The same, but quicker on a long file of tiny maps.
    pub fn solve_or_recall(&mut self, map: &Map) -> Result<i32, Abort> {
        if map.area() > TINY || self.flaws().any(Flaw::has_memory) {
            return self.solve(map);
        }
        if let Some(&(answer, steps)) = self.known.get(map) {
            self.spend(steps as usize)?;
            return Ok(answer);
        }
        let before = self.steps;
        let answer = self.solve(map)?;
        let steps = self.steps - before;
        self.known.insert(map.clone(), (answer, steps));
        Ok(answer)
    }

    fn solve_as_read(&mut self, map: &Map) -> Result<i32, Abort> {
        self.read(map)?;
        self.answer()
    }

    fn solve_reversed(&mut self, map: &Map) -> Result<i32, Abort> {
        self.read(map)?;
        self.prisoners.reverse();
        self.answer()
    }

    /// The answer to the case that has been read.
    fn answer(&mut self) -> Result<i32, Abort> {
        let first = self.as_recorded(self.prisoners[0]);
        // A prisoner who was never found keeps the coordinates 0 and 0.
        let second = match self.prisoners.get(1) {
            Some(&cell) => self.as_recorded(cell),
            None => OUTSIDE,
        };
        self.search_three_times(first, second)?;
        if self.has(Flaw::WaitsForEveryCell) && self.has_unreached_cell() {
            return Err(Abort::Hangs);
        }
        let best_so_far = match self.flaw_at(Site::Best) {
            Some(Flaw::BestKept) => self.best,
            Some(Flaw::AnswerCapped { cap }) => cap,
            _ => INFINITY,
        };
        self.best = best_so_far.min(self.combine(first, second));
        Ok(self.best)
    }

    /// Where the solution believes that the prisoner in `cell` is.
    fn as_recorded(&self, cell: usize) -> usize {
        match self.flaw_at(Site::PrisonerPlace) {
            Some(Flaw::PrisonersNotShifted(Unshifted::Both)) => cell - STRIDE - 1,
            Some(Flaw::PrisonersNotShifted(Unshifted::Column)) => cell - 1,
            Some(Flaw::PrisonersNotShifted(Unshifted::Row)) => cell - STRIDE,
            Some(Flaw::PrisonersTransposed) => cell % STRIDE * STRIDE + cell / STRIDE,
            _ => cell,
        }
    }

    fn search_three_times(&mut self, first: usize, second: usize) -> Result<(), Abort> {
        let first_search = Origin::First;
        if self.has(Flaw::OpensEveryDoor { first_search }) {
            self.search(Origin::First, first)?;
            self.search_from_outside()?;
        } else {
            self.search_from_outside()?;
            self.search(Origin::First, first)?;
        }
        if let Some(Flaw::GreedyFirstPrisoner(_)) = self.flaw_at(Site::Meeting) {
            for door in self.doors_on_way_out(Origin::First, first) {
                self.grid[door] = FLOOR;
            }
        }
        self.search(Origin::Second, second)
    }

    fn has_unreached_cell(&self) -> bool {
        let distances = self.distances_from(Origin::Outside);
        self.cells()
            .any(|cell| self.grid[cell] != WALL && distances[cell] == UNSEEN)
    }
}
