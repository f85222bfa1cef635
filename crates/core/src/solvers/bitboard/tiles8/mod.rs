//! The method for maps of any size: breadth-first search on tiles of 8×8 cells.
//! It finds the junction as well as the answer.
//!
//! - [`tile`]: 8×8 cells in a `u64`, and the shifts that move them.
//! - [`board`]: a map as bit planes of tiles.
//! - [`search`]: one search, a level of doors at a time.
//! - [`corridor`]: skipping ahead along passages with no forks.
//! - [`fork_distances`]: the prisoners' distances to each fork.
//! - [`paths`]: the doors between a junction and the terminals.
//! - [`prefetch`]: hints that hide the cache misses of a large map.
//!
//! This file decides which searches to run and how far, and combines their
//! results.

mod board;
mod corridor;
mod fork_distances;
mod junction;
mod paths;
mod prefetch;
mod search;
mod tile;

use fearless_simd::{Level, dispatch};

use self::board::Board;
use self::fork_distances::ForkDistances;
use self::junction::Junction;
use self::paths::Paths;
use self::search::{Frontier, Observer, SearchEnd};
use super::bits::set_bits;
use crate::{Map, Position, SolveError};

#[derive(Clone, Debug, Default)]
pub(super) struct Tiles8 {
    board: Board,
    frontier: Frontier,
    fork_distances: ForkDistances,
    paths: Paths,
}

impl Tiles8 {
    pub fn solve(&mut self, simd_level: Level, map: &Map) -> Result<u32, SolveError> {
        Ok(self.best_junction(simd_level, map)?.0)
    }

    /// The doors of a smallest escape, in reading order.
    pub fn doors_to_open(
        &mut self,
        simd_level: Level,
        map: &Map,
    ) -> Result<Vec<Position>, SolveError> {
        let (answer, junction) = self.best_junction(simd_level, map)?;
        if answer == 0 {
            return Ok(Vec::new());
        }
        // The searches have used up the board's open cells.
        self.load(simd_level, map);
        Ok(self
            .paths
            .find(&mut self.board, &mut self.frontier, map, junction))
    }

    fn load(&mut self, simd_level: Level, map: &Map) {
        dispatch!(simd_level, simd => self.board.load(simd, map));
    }

    /// The answer, and a junction that gives it.
    fn best_junction(
        &mut self,
        simd_level: Level,
        map: &Map,
    ) -> Result<(u32, Junction), SolveError> {
        self.load(simd_level, map);
        // The searches use no vectors, but gain from the newer instructions on bits.
        dispatch!(simd_level, _ => self.search(map))
    }

    #[inline(always)]
    fn search(&mut self, map: &Map) -> Result<(u32, Junction), SolveError> {
        let Self {
            board,
            frontier,
            fork_distances,
            ..
        } = self;
        let prisoners = [map.prisoners()[0], map.prisoners()[1]];
        frontier.prepare_for(board);
        fork_distances.prepare_for(board);

        // The radius rule: each prisoner searches until the nearest other
        // terminal.
        let mut radii = [u32::MAX; 2];
        let mut found_exit = [false; 2];
        for who in 0..2 {
            // If the first prisoner met the second, the second would meet the
            // first at that same level.
            let limit = if found_exit[0] { u32::MAX } else { radii[0] };
            frontier.start_at(board, who, prisoners[who]);
            match frontier.search(
                &board.planes,
                &mut board.undiscovered[who],
                &mut fork_distances.recorder(who, limit),
            ) {
                SearchEnd::Exhausted => return Err(SolveError::Trapped(prisoners[who])),
                SearchEnd::Stopped => radii[who] = limit,
                SearchEnd::Terminal { level, tile, cells } => {
                    radii[who] = level;
                    found_exit[who] = cells & !board.bit_in(tile, prisoners[1 - who]) != 0;
                }
            }
        }

        // The spanning-tree rule: the two shortest paths between terminals join
        // at the terminal that they share.
        let span = radii[0] + radii[1];
        let mut best = match found_exit {
            [true, true] => (span, Junction::Outside),
            [true, false] => (span, Junction::Cell(prisoners[0])),
            [false, true] => (span, Junction::Cell(prisoners[1])),
            [false, false] => (u32::MAX, Junction::Outside),
        };
        let only_met_each_other = found_exit == [false, false];

        // The fork rule: anything better joins at a fork that both prisoners
        // reached within their radii.
        let min_pair_cost = if radii.contains(&0) {
            None
        } else {
            fork_distances.sum_at_shared_forks(board)
        };
        if !only_met_each_other && min_pair_cost.is_none_or(|pair| pair >= best.0) {
            return Ok(best);
        }

        frontier.start_outside(board);
        let [shared, _, undiscovered] = &mut board.undiscovered;
        let shared = min_pair_cost.map(|_| &shared[..]);
        let pair_lower_bound = min_pair_cost
            .filter(|_| !only_met_each_other)
            .unwrap_or(radii[0]);
        let mut best_fork = BestFork {
            shared,
            fork_distances,
            pair_lower_bound,
            cost: best.0,
            fork: None,
        };
        let end = frontier.search(&board.planes, undiscovered, &mut best_fork);
        if let Some((tile, bit)) = best_fork.fork {
            best = (best_fork.cost, Junction::Cell(board.position(tile, bit)));
        }
        match end {
            SearchEnd::Exhausted if best.0 == u32::MAX => {
                return Err(SolveError::Trapped(prisoners[0]));
            }
            SearchEnd::Terminal { level, tile, cells }
                if only_met_each_other && radii[0] + level < best.0 =>
            {
                best = (
                    radii[0] + level,
                    Junction::Cell(board.position(tile, cells.trailing_zeros())),
                );
            }
            _ => {}
        }
        Ok(best)
    }
}

/// Finds the shared fork with the lowest total, as the search from the outside
/// discovers them.
struct BestFork<'a> {
    /// The forks that both prisoners reached, if there are any.
    shared: Option<&'a [u64]>,
    fork_distances: &'a ForkDistances,
    /// A lower bound on the doors that the prisoners open to meet at any
    /// junction that is still undiscovered.
    pair_lower_bound: u32,
    /// The lowest total so far.
    cost: u32,
    /// The tile and the bit of the fork with that total, if a fork has it.
    fork: Option<(usize, u32)>,
}

impl Observer for BestFork<'_> {
    /// The pruning rule: no junction from this level on can beat the best one
    /// so far.
    #[inline(always)]
    fn is_done(&self, level: u32) -> bool {
        self.pair_lower_bound + level >= self.cost
    }

    #[inline(always)]
    fn prefetch(&self, tile: usize) {
        prefetch::hint(self.shared.unwrap_or_default(), tile);
    }

    #[inline(always)]
    fn discovered(&mut self, tile: usize, forks: u64, level: u32) {
        let Some(shared) = self.shared else { return };
        for bit in set_bits(forks & shared[tile]) {
            let cost = self.fork_distances.pair_cost(tile, bit) + level;
            if cost < self.cost {
                (self.cost, self.fork) = (cost, Some((tile, bit)));
            }
        }
    }
}
