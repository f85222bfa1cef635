//! The tuned solver. `docs/bitboard.md` explains it, and proves the rules that the comments here name.
//!
//! - [`tile`]: 8×8 cells in a `u64`, and the shifts that move them.
//! - [`board`]: a map as planes of tiles.
//! - [`search`]: one search, a level of doors at a time.
//! - [`corridor`]: the short cut along passages with no forks.
//! - [`ledger`]: the levels at which the prisoners' searches met each fork.
//! - [`prefetch`]: hints that hide the cache misses of a large map.
//! - this file: which searches to run, how far, and what follows from them.

#![expect(clippy::inline_always, reason = "callees must be compiled with their caller's instruction set")]

mod board;
mod corridor;
mod ledger;
mod prefetch;
mod search;
mod tile;

use fearless_simd::{Level, Simd, dispatch};

use self::board::Board;
use self::ledger::Ledger;
use self::search::{Frontier, Met, Observer};
use crate::{Escape, Map, Position, SolveError, Solver};

/// Searches 64 cells at a time, and only as far from each terminal as a best junction can lie.
///
/// O(cells) time. It holds under one byte a cell, and four more for the part of a large map that lies
/// nearer to a prisoner than the way out does.
///
/// ```
/// use jailbreak_core::{Solver, solvers::Bitboard};
///
/// assert_eq!(Bitboard::new().solve(&"**#*** *$##$* ******".parse()?)?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bitboard {
    level: Level,
    board: Board,
    frontier: Frontier,
    ledger: Ledger,
}

/// Where the three paths of a best escape join.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Junction {
    Outside,
    Cell(Position),
}

impl Bitboard {
    /// A solver that uses the best vector instructions of this processor.
    pub fn new() -> Self {
        Self::with_level(Level::new())
    }

    /// A solver that runs the portable code, which asks for no particular instructions.
    pub fn portable() -> Self {
        Self::with_level(Level::fallback())
    }

    /// One solver for each way that this processor can run the code, for tests. This is internal to `jailbreak`.
    #[doc(hidden)]
    pub fn variants() -> Vec<Self> {
        supported_levels().into_iter().map(Self::with_level).collect()
    }

    fn with_level(level: Level) -> Self {
        Self { level, board: Board::default(), frontier: Frontier::default(), ledger: Ledger::default() }
    }

    /// [`Escape::find`], reusing this solver's memory.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is no escape.
    pub fn escape(&mut self, map: &Map) -> Result<Escape, SolveError> {
        self.best_junction(map).map(|(_, junction)| Escape::through(map, junction))
    }

    fn best_junction(&mut self, map: &Map) -> Result<(u32, Junction), SolveError> {
        dispatch!(self.level, simd => self.best_junction_with(simd, map))
    }

    #[inline(always)]
    fn best_junction_with<S: Simd>(&mut self, simd: S, map: &Map) -> Result<(u32, Junction), SolveError> {
        let Self { board, frontier, ledger, .. } = self;
        let prisoners = [map.prisoners()[0], map.prisoners()[1]];
        board.load(simd, map);
        frontier.fit(board);
        ledger.fit(board);

        // The radius rule: each prisoner searches until the nearest other terminal.
        let mut radii = [u32::MAX; 2];
        let mut found_exit = [false; 2];
        for who in 0..2 {
            // If the first prisoner met the second, the second would meet the first at that same level.
            let limit = if found_exit[0] { u32::MAX } else { radii[0] };
            frontier.start_at(board, who, prisoners[who]);
            match frontier.search(&board.terrain, &mut board.unseen[who], &mut ledger.recorder(who, limit)) {
                Met::Nothing => return Err(SolveError::Trapped(prisoners[who])),
                Met::Limit => radii[who] = limit,
                Met::Terminal { level, tile, cells } => {
                    radii[who] = level;
                    found_exit[who] = cells & !board.bit_in(tile, prisoners[1 - who]) != 0;
                }
            }
        }

        // The spanning rule: the two shortest paths between terminals, joined at the terminal they share.
        let spanning = radii[0] + radii[1];
        let mut best = match found_exit {
            [true, true] => (spanning, Junction::Outside),
            [true, false] => (spanning, Junction::Cell(prisoners[0])),
            [false, true] => (spanning, Junction::Cell(prisoners[1])),
            [false, false] => (u32::MAX, Junction::Outside),
        };
        let only_met_each_other = found_exit == [false, false];

        // The fork rule: anything better joins at a fork that both prisoners reached within their radii.
        let cheapest_pair = if radii.contains(&0) { None } else { ledger.settle(board) };
        if !only_met_each_other && cheapest_pair.is_none_or(|pair| pair >= best.0) {
            return Ok(best);
        }

        frontier.start_outside(board);
        let [shared, _, unseen] = &mut board.unseen;
        let shared = cheapest_pair.map(|_| &shared[..]);
        let least_pair = cheapest_pair.filter(|_| !only_met_each_other).unwrap_or(radii[0]);
        let mut scorer = Scorer { shared, ledger, least_pair, cost: best.0, fork: None };
        let met = frontier.search(&board.terrain, unseen, &mut scorer);
        if let Some((tile, bit)) = scorer.fork {
            best = (scorer.cost, Junction::Cell(board.position(tile, bit)));
        }
        match met {
            Met::Nothing if best.0 == u32::MAX => return Err(SolveError::Trapped(prisoners[0])),
            Met::Terminal { level, tile, cells } if only_met_each_other && radii[0] + level < best.0 => {
                best = (radii[0] + level, Junction::Cell(board.position(tile, cells.trailing_zeros())));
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
    /// The least that both prisoners together pay to meet at any junction not yet priced.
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
        for bit in tile::bits(forks & shared[tile]) {
            let cost = self.ledger.pair_cost(tile, bit) + level;
            if cost < self.cost {
                (self.cost, self.fork) = (cost, Some((tile, bit)));
            }
        }
    }
}

impl Default for Bitboard {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for Bitboard {
    fn name(&self) -> &'static str {
        "bitboard"
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        self.best_junction(map).map(|(answer, _)| answer)
    }
}

/// Every instruction set that this processor can run.
pub(crate) fn supported_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower =
        [best.as_sse2().map(Simd::level), best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [None];
    lower.into_iter().flatten().chain([Level::fallback(), best]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solvers::Dijkstra;

    #[test]
    fn property_every_instruction_set_agrees_with_the_reference_at_every_side_up_to_two_vectors() {
        let mut runner = proptest::test_runner::TestRunner::default();
        let mut solvers = Bitboard::variants();
        for (height, width) in (1..=18).flat_map(|height| (2..=67).map(move |width| (height, width))) {
            let rng = runner.rng();
            let mut symbols: Vec<u8> =
                (0..height * width).map(|_| b".*##"[rng.next_u32() as usize % 4]).collect();
            let first = rng.next_u32() as usize % symbols.len();
            let second = (first + 1 + rng.next_u32() as usize % (symbols.len() - 1)) % symbols.len();
            (symbols[first], symbols[second]) = (b'$', b'$');
            let map = Map::from_symbols(height, width, symbols).unwrap();
            for solver in &mut solvers {
                assert_eq!(solver.solve(&map), Dijkstra::new().solve(&map), "{:?}\n{map}", solver.level);
            }
        }
    }
}
