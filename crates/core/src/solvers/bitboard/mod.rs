//! The tuned solver. `docs/bitboard.md` explains it, and proves the rules that the comments here name.

#![expect(clippy::inline_always, reason = "callees must be compiled with their caller's instruction set")]

mod narrow;

use fearless_simd::{Level, Simd, dispatch};

use self::narrow::NarrowTiles;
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
    narrow: NarrowTiles,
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
        Self { level, narrow: NarrowTiles::default() }
    }

    /// [`Escape::find`], reusing this solver's memory.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is no escape.
    pub fn escape(&mut self, map: &Map) -> Result<Escape, SolveError> {
        self.best_junction(map).map(|(_, junction)| Escape::through(map, junction))
    }

    fn best_junction(&mut self, map: &Map) -> Result<(u32, Junction), SolveError> {
        dispatch!(self.level, simd => self.narrow.best_junction(simd, map))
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
