//! One breadth-first search, a level at a time.
//!
//! A cell is *visited* at level `k` if the cheapest path to it has `k` doors,
//! its own included. It is *discovered* when a neighbour is visited. Floor is
//! visited in the level that discovers it, and a door in the next level.

use fearless_simd::Simd;

use super::super::bits::set_bits;
use super::super::method::{NearestResult, NearestTerminal, WorkLimit};
use super::board::{self, Board, Plane};
use super::buckets::Buckets;
use super::tile::{self, Cells, Tile, any};

/// A frontier of at most this many tiles is probably following a corridor.
const MAX_THIN_FRONTIER: u32 = 4;

/// The state of a breadth-first search over tiles, and its log.
#[derive(Clone, Debug, Default)]
pub(super) struct TileBfs {
    /// The open cells that have not been visited yet.
    pub unvisited: Plane,
    /// The visited cells, keyed by tile and tagged with their level.
    pub log: Buckets,
    /// The tiles in the log.
    pub logged_tiles: u64,
    /// The cells discovered at even levels, and at odd levels. Cells from older
    /// levels have been visited, so they need not be cleared.
    discovered: [Plane; 2],
}

/// Where a search starts and ends. Reaching the border always ends it.
pub(super) struct Query<'a, S: Simd> {
    /// The cells to start from, keyed by the level at which they count as
    /// discovered, and tagged with their tile.
    pub sources: &'a Buckets,
    /// A tile and a cell that end the search too.
    pub goal: Option<(usize, Cells<S>)>,
    /// The first level that is not run.
    pub limit: u32,
}

/// The tiles that have cells to visit, as bit sets.
#[derive(Default)]
struct PendingTiles {
    this_level: u64,
    next_level: u64,
}

impl PendingTiles {
    #[inline(always)]
    fn add<S: Simd>(&mut self, board: &Board, tile: usize, discovered: Cells<S>) {
        let doors = board.doors[tile].get(discovered.simd);
        self.this_level |= u64::from(any(discovered & !doors)) << tile;
        self.next_level |= u64::from(any(discovered & doors)) << tile;
    }
}

impl TileBfs {
    /// Runs the search that `query` describes.
    ///
    /// A level with a thin frontier spends one unit of `work_limit`. Any other
    /// level earns one, because giving up would then waste more work.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        query: &Query<S>,
        work_limit: &mut WorkLimit,
    ) -> NearestResult {
        let Self {
            unvisited,
            log,
            logged_tiles,
            discovered,
        } = self;
        unvisited.0[..board.tiles].copy_from_slice(&board.open.0[..board.tiles]);
        for plane in &mut *discovered {
            plane.0[..board.tiles].fill(Tile::default());
        }
        log.clear();
        *logged_tiles = 0;

        let [mut previous, mut current] = discovered.each_mut();
        let source_levels = query.sources.keys();
        let mut pending = PendingTiles::default();
        for level in source_levels.start..query.limit as usize {
            let tiles_with_doors = std::mem::take(&mut pending.next_level);
            if tiles_with_doors == 0 && level >= source_levels.end {
                break;
            }
            if tiles_with_doors.count_ones() <= MAX_THIN_FRONTIER {
                work_limit.spend(1)?;
            } else {
                work_limit.extend(1);
            }
            pending.this_level = tiles_with_doors;
            for (tile, cells) in query.sources.get(level) {
                current[tile].insert(cells.get(simd));
                pending.add(board, tile, cells.get(simd) & unvisited[tile].get(simd));
            }

            // Within a round, the choice of a tile does not depend on the visit
            // before, so the processor can overlap the two.
            while pending.this_level != 0 {
                for tile in set_bits(pending.this_level).map(|tile| tile as usize) {
                    pending.this_level &= !(1 << tile);
                    let open = unvisited[tile].get(simd);
                    let floor = open & !board.doors[tile].get(simd);
                    let entered =
                        (previous[tile].get(simd) & open) | (current[tile].get(simd) & floor);
                    let (visited, around) = tile::flood_fill(entered, floor);

                    let is_outside = any(visited & board.border[tile].get(simd));
                    if is_outside
                        || query
                            .goal
                            .is_some_and(|(at, cell)| at == tile && any(visited & cell))
                    {
                        // This level's doors were discovered within the radius, so
                        // they may be junctions.
                        log_doors(simd, tiles_with_doors, level, previous, unvisited, log);
                        *logged_tiles |= tiles_with_doors;
                        return Ok(Some(NearestTerminal {
                            distance: level as u32,
                            is_outside,
                        }));
                    }

                    unvisited[tile].set(open & !visited);
                    log.push(tile, level, Tile::new(visited));
                    *logged_tiles |= 1 << tile;
                    current[tile].insert(around);
                    pending.next_level |= u64::from(any(around & open & !visited)) << tile;
                    for (neighbour, cells) in board::neighbours(tile)
                        .into_iter()
                        .zip(tile::across_edges(visited))
                    {
                        current[neighbour].insert(cells);
                        pending.add(board, neighbour, cells & unvisited[neighbour].get(simd));
                    }
                }
            }
            std::mem::swap(&mut previous, &mut current);
        }
        Ok(None)
    }
}

/// Logs as visited at `level` the `doors` of `tiles` that are still `unvisited`.
#[inline(always)]
fn log_doors<S: Simd>(
    simd: S,
    tiles: u64,
    level: usize,
    doors: &Plane,
    unvisited: &mut Plane,
    log: &mut Buckets,
) {
    for tile in set_bits(tiles).map(|tile| tile as usize) {
        let open = unvisited[tile].get(simd);
        log.push(tile, level, Tile::new(open & doors[tile].get(simd)));
        unvisited[tile].set(open & !doors[tile].get(simd));
    }
}
