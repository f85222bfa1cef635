//! The method for small open maps: tiles of 16×16 cells, each in one vector.
//!
//! - [`tile`]: the vector, and the shifts that move its cells.
//! - [`board`]: a map as planes of tiles.
//! - [`bypass`]: doors that no path needs.
//! - [`search`]: one search, a level of doors at a time.
//! - [`meetings`]: where the third search starts.
//! - [`lists`]: the store for a search's starts and for its log.

mod board;
mod bypass;
mod lists;
mod meetings;
mod search;
mod tile;

use fearless_simd::Simd;

use self::board::Board;
use self::lists::Lists;
use self::meetings::Meetings;
use self::search::{Search, Task};
use self::tile::Tile;
use super::merged::{Budget, Method, Searched};
use crate::{Map, Position};

/// Its budget is in levels with a thin front, which leave most of a vector
/// idle.
#[derive(Clone, Debug, Default)]
pub(super) struct WideTiles {
    board: Board,
    searches: [Search; 2],
    meetings: Meetings,
    starts: Lists,
    budget: Budget,
}

impl WideTiles {
    #[inline(always)]
    fn start_at<S: Simd>(&mut self, simd: S, prisoner: Position, level: u32) {
        let (tile, cell) = board::locate(simd, prisoner);
        self.starts.push(level as usize, tile, Tile::new(cell));
    }
}

impl Method for WideTiles {
    const MAX_SIDE: usize = board::MAX_SIDE;

    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, map: &Map, budget: Budget) {
        self.board.load(simd, map);
        bypass::remove_needless_doors(simd, &mut self.board, &mut self.searches[0].unseen);
        // The second prisoner does not always search.
        self.searches[1].visited = 0;
        self.budget = budget;
    }

    #[inline(always)]
    fn search_from<S: Simd>(&mut self, simd: S, map: &Map, who: usize) -> Searched {
        self.starts.clear();
        self.start_at(simd, map.prisoners()[who], 0);
        let goal = Some(board::locate(simd, map.prisoners()[1 - who]));
        let task = Task {
            starts: &self.starts,
            goal,
            limit: u32::MAX,
        };
        self.searches[who].run(simd, &self.board, &task, &mut self.budget)
    }

    #[inline(always)]
    fn search_merged<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        between: Option<u32>,
        limit: u32,
    ) -> Searched {
        self.starts.clear();
        self.meetings.find(
            simd,
            &self.board,
            &self.searches,
            &mut self.starts,
            &mut self.budget,
        )?;
        if let Some(level) = between {
            map.prisoners()
                .iter()
                .for_each(|&prisoner| self.start_at(simd, prisoner, level));
        }
        if self.starts.keys().is_empty() {
            return Ok(None);
        }
        let task = Task {
            starts: &self.starts,
            goal: None,
            limit,
        };
        self.searches[0].run(simd, &self.board, &task, &mut self.budget)
    }
}
