//! The method for any size of map: tiles of 8×8 cells. It finds the junction as
//! well as the answer.
//!
//! - [`tile`]: 8×8 cells in a `u64`, and the shifts that move them.
//! - [`board`]: a map as planes of tiles.
//! - [`search`]: one search, a level of doors at a time.
//! - [`corridor`]: the short cut along passages with no forks.
//! - [`ledger`]: the levels at which the prisoners' searches met each fork.
//! - [`prefetch`]: hints that hide the cache misses of a large map.
//! - this file: which searches to run, how far, and what follows from them.

mod board;
mod corridor;
mod ledger;
mod prefetch;
mod search;
mod tile;

use fearless_simd::Simd;

use self::board::Board;
use self::ledger::Ledger;
use self::search::{Frontier, Met, Observer};
use super::{Junction, bits};
use crate::{Map, SolveError};

#[derive(Clone, Debug, Default)]
pub(super) struct NarrowTiles {
    board: Board,
    frontier: Frontier,
    ledger: Ledger,
}

impl NarrowTiles {
    #[inline(always)]
    pub fn best_junction<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
    ) -> Result<(u32, Junction), SolveError> {
        let Self {
            board,
            frontier,
            ledger,
        } = self;
        let prisoners = [map.prisoners()[0], map.prisoners()[1]];
        board.load(simd, map);
        frontier.fit(board);
        ledger.fit(board);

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
                &board.terrain,
                &mut board.unseen[who],
                &mut ledger.recorder(who, limit),
            ) {
                Met::Nothing => return Err(SolveError::Trapped(prisoners[who])),
                Met::Limit => radii[who] = limit,
                Met::Terminal { level, tile, cells } => {
                    radii[who] = level;
                    found_exit[who] = cells & !board.bit_in(tile, prisoners[1 - who]) != 0;
                }
            }
        }

        // The spanning rule: the two shortest paths between terminals, joined
        // at the terminal they share.
        let spanning = radii[0] + radii[1];
        let mut best = match found_exit {
            [true, true] => (spanning, Junction::Outside),
            [true, false] => (spanning, Junction::Cell(prisoners[0])),
            [false, true] => (spanning, Junction::Cell(prisoners[1])),
            [false, false] => (u32::MAX, Junction::Outside),
        };
        let only_met_each_other = found_exit == [false, false];

        // The fork rule: anything better joins at a fork that both prisoners
        // reached within their radii.
        let cheapest_pair = if radii.contains(&0) {
            None
        } else {
            ledger.settle(board)
        };
        if !only_met_each_other && cheapest_pair.is_none_or(|pair| pair >= best.0) {
            return Ok(best);
        }

        frontier.start_outside(board);
        let [shared, _, unseen] = &mut board.unseen;
        let shared = cheapest_pair.map(|_| &shared[..]);
        let least_pair = cheapest_pair
            .filter(|_| !only_met_each_other)
            .unwrap_or(radii[0]);
        let mut scorer = Scorer {
            shared,
            ledger,
            least_pair,
            cost: best.0,
            fork: None,
        };
        let met = frontier.search(&board.terrain, unseen, &mut scorer);
        if let Some((tile, bit)) = scorer.fork {
            best = (scorer.cost, Junction::Cell(board.position(tile, bit)));
        }
        match met {
            Met::Nothing if best.0 == u32::MAX => return Err(SolveError::Trapped(prisoners[0])),
            Met::Terminal { level, tile, cells }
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

/// Prices each shared fork as the search from the outside reaches it.
struct Scorer<'a> {
    /// The forks that both prisoners reached, if there are any.
    shared: Option<&'a [u64]>,
    ledger: &'a Ledger,
    /// The least that both prisoners together pay to meet at any junction not
    /// yet priced.
    least_pair: u32,
    cost: u32,
    fork: Option<(usize, u32)>,
}

impl Observer for Scorer<'_> {
    /// The budget rule: from here on no junction can beat the best one so far.
    #[inline(always)]
    fn is_done(&self, level: u32) -> bool {
        self.least_pair + level >= self.cost
    }

    #[inline(always)]
    fn prefetch(&self, tile: usize) {
        prefetch::hint(self.shared.unwrap_or_default(), tile);
    }

    #[inline(always)]
    fn touched(&mut self, tile: usize, forks: u64, level: u32) {
        let Some(shared) = self.shared else { return };
        for bit in bits(forks & shared[tile]) {
            let cost = self.ledger.pair_cost(tile, bit) + level;
            if cost < self.cost {
                (self.cost, self.fork) = (cost, Some((tile, bit)));
            }
        }
    }
}
