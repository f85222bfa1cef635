//! The method for small open maps: breadth-first search on tiles of 16×16
//! cells, each in one vector.
//!
//! - [`tile`]: the vector, and the shifts that move its cells.
//! - [`board`]: a map as bit planes of tiles.
//! - [`bypass`]: removing the doors that a path can walk around.
//! - [`search`]: one search, a level of doors at a time.
//! - [`meetings`]: the sources of the multi-source search.
//! - [`buckets`]: the container for a search's sources and for its log.

mod board;
mod buckets;
mod bypass;
mod meetings;
mod search;
mod tile;

use fearless_simd::Simd;

use self::board::Board;
use self::buckets::Buckets;
use self::meetings::Meetings;
use self::search::{Query, TileBfs};
use self::tile::Tile;
use super::method::{Method, NearestResult, WorkLimit};
use crate::{Map, Position};

/// Its work limit counts the levels with a thin frontier, which leave most of a
/// vector unused.
#[derive(Clone, Debug, Default)]
pub(super) struct Tiles16 {
    board: Board,
    searches: [TileBfs; 2],
    meetings: Meetings,
    sources: Buckets,
    work_limit: WorkLimit,
}

impl Tiles16 {
    #[inline(always)]
    fn add_source<S: Simd>(&mut self, simd: S, prisoner: Position, level: u32) {
        let (tile, cell) = board::locate(simd, prisoner);
        self.sources.push(level as usize, tile, Tile::new(cell));
    }
}

impl Method for Tiles16 {
    const MAX_SIDE: usize = board::MAX_SIDE;

    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, map: &Map, work_limit: WorkLimit) {
        self.board.load(simd, map);
        bypass::remove_bypassable_doors(simd, &mut self.board, &mut self.searches[0].unvisited);
        // The second prisoner does not always search.
        self.searches[1].logged_tiles = 0;
        self.work_limit = work_limit;
    }

    #[inline(always)]
    fn search_from<S: Simd>(&mut self, simd: S, map: &Map, who: usize) -> NearestResult {
        self.sources.clear();
        self.add_source(simd, map.prisoners()[who], 0);
        let goal = Some(board::locate(simd, map.prisoners()[1 - who]));
        let query = Query {
            sources: &self.sources,
            goal,
            limit: u32::MAX,
        };
        self.searches[who].run(simd, &self.board, &query, &mut self.work_limit)
    }

    #[inline(always)]
    fn search_multi_source<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        prisoner_distance: Option<u32>,
        limit: u32,
    ) -> NearestResult {
        self.sources.clear();
        self.meetings.add_sources(
            simd,
            &self.board,
            &self.searches,
            &mut self.sources,
            &mut self.work_limit,
        )?;
        if let Some(level) = prisoner_distance {
            map.prisoners()
                .iter()
                .for_each(|&prisoner| self.add_source(simd, prisoner, level));
        }
        if self.sources.keys().is_empty() {
            return Ok(None);
        }
        let query = Query {
            sources: &self.sources,
            goal: None,
            limit,
        };
        self.searches[0].run(simd, &self.board, &query, &mut self.work_limit)
    }
}
