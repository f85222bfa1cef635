//! One search, a level at a time.
//!
//! A cell is *walked* at level `k` if the cheapest path to it has `k` doors,
//! its own included. It is *touched* when a neighbour is walked. Floor is
//! walked in the level that touches it, and a door in the level after.

use fearless_simd::Simd;

use super::super::bits;
use super::super::merged::{Budget, Nearest, Searched};
use super::board::{self, Board, Plane};
use super::lists::Lists;
use super::tile::{self, Cells, Tile, any};

/// The most tiles in a front that is probably following a corridor.
const THIN_FRONT: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// The open cells not yet walked.
    pub unseen: Plane,
    /// By tile, the cells walked and their level.
    pub log: Lists,
    /// The tiles in the log.
    pub visited: u64,
    /// The cells touched at even levels, and at odd ones. Old ones have been
    /// walked, so they need no clearing.
    touched: [Plane; 2],
}

/// Where a search starts and ends. It always ends on the border.
pub(super) struct Task<'a, S: Simd> {
    /// By level, cells that count as touched in it, and their tile.
    pub starts: &'a Lists,
    /// A tile and a cell that end the search too.
    pub goal: Option<(usize, Cells<S>)>,
    /// The first level that is not run.
    pub limit: u32,
}

/// The tiles with cells to walk.
#[derive(Default)]
struct Pending {
    this_level: u64,
    next_level: u64,
}

impl Pending {
    #[inline(always)]
    fn add<S: Simd>(&mut self, board: &Board, tile: usize, touched: Cells<S>) {
        let doors = board.doors[tile].get(touched.simd);
        self.this_level |= u64::from(any(touched & !doors)) << tile;
        self.next_level |= u64::from(any(touched & doors)) << tile;
    }
}

impl Search {
    /// A level with a thin front costs one of `budget`. Any other adds to it,
    /// since giving up would waste more.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        task: &Task<S>,
        budget: &mut Budget,
    ) -> Searched {
        let Self {
            unseen,
            log,
            visited,
            touched,
        } = self;
        unseen.0[..board.tiles].copy_from_slice(&board.open.0[..board.tiles]);
        for plane in &mut *touched {
            plane.0[..board.tiles].fill(Tile::default());
        }
        log.clear();
        *visited = 0;

        let [mut before, mut during] = touched.each_mut();
        let (starting, mut pending) = (task.starts.keys(), Pending::default());
        for level in starting.start..task.limit as usize {
            let with_doors = std::mem::take(&mut pending.next_level);
            if with_doors == 0 && level >= starting.end {
                break;
            }
            if with_doors.count_ones() <= THIN_FRONT {
                budget.spend(1)?;
            } else {
                budget.extend(1);
            }
            pending.this_level = with_doors;
            for (tile, cells) in task.starts.get(level) {
                during[tile].insert(cells.get(simd));
                pending.add(board, tile, cells.get(simd) & unseen[tile].get(simd));
            }

            while pending.this_level != 0 {
                let tile = pending.this_level.trailing_zeros() as usize;
                pending.this_level &= pending.this_level - 1;
                let open = unseen[tile].get(simd);
                let floor = open & !board.doors[tile].get(simd);
                let entered = (before[tile].get(simd) & open) | (during[tile].get(simd) & floor);
                let (walked, around) = tile::flood(entered, floor);

                let is_outside = any(walked & board.border[tile].get(simd));
                if is_outside
                    || task
                        .goal
                        .is_some_and(|(at, cell)| at == tile && any(walked & cell))
                {
                    // This level's doors were touched within the radius, so
                    // they may be junctions.
                    for tile in bits(with_doors).map(|tile| tile as usize) {
                        let open = unseen[tile].get(simd);
                        log.push(tile, level, Tile::new(open & before[tile].get(simd)));
                        unseen[tile].set(open & !before[tile].get(simd));
                    }
                    *visited |= with_doors;
                    return Ok(Some(Nearest {
                        distance: level as u32,
                        is_outside,
                    }));
                }

                unseen[tile].set(open & !walked);
                log.push(tile, level, Tile::new(walked));
                *visited |= 1 << tile;
                during[tile].insert(around);
                pending.next_level |= u64::from(any(around & open & !walked)) << tile;
                for (neighbour, cells) in board::neighbours(tile)
                    .into_iter()
                    .zip(tile::across_edges(walked))
                {
                    during[neighbour].insert(cells);
                    pending.add(board, neighbour, cells & unseen[neighbour].get(simd));
                }
            }
            std::mem::swap(&mut before, &mut during);
        }
        Ok(None)
    }
}
