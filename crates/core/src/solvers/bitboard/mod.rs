//! The tuned solver. `docs/bitboard.md` explains it, and proves the rules that
//! the comments here name.
//!
//! It has three methods, and this file chooses between them.
//!
//! - [`wide`]: 16×16 tiles, for small open maps.
//! - [`corridors`]: a graph of the forks, for small mazes.
//! - [`narrow`]: 8×8 tiles, for every other map and for escapes.
//! - [`merged`]: the three searches, as the first two methods run them.
//! - [`sample`]: what the choice goes by.

#![expect(
    clippy::inline_always,
    reason = "callees must be compiled with their caller's instruction set"
)]

mod corridors;
mod merged;
mod narrow;
mod sample;
mod wide;

use fearless_simd::{Level, dispatch};

use self::corridors::Corridors;
use self::merged::{Budget, Method};
use self::narrow::NarrowTiles;
use self::sample::Sample;
use self::wide::WideTiles;
use crate::{Escape, Map, Position, SolveError, Solver};

/// On a map with fewer cells, choosing a method gains less than a wrong choice
/// loses.
const LEAST_CELLS: usize = 1024;

/// Searches up to 256 cells at a time, and only as far from each terminal as a
/// best junction can lie.
///
/// O(cells) time. It holds under one byte a cell of a large map, and four more
/// for the part that lies nearer to a prisoner than the way out does.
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
    /// Tests use this to run one method on every map that it takes.
    forced: Option<Choice>,
    wide: Option<Box<WideTiles>>,
    corridors: Option<Box<Corridors>>,
    narrow: NarrowTiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Wide,
    Corridors,
    Narrow,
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

    /// A solver that runs the portable code, which asks for no particular
    /// instructions.
    pub fn portable() -> Self {
        Self::with_level(Level::fallback())
    }

    /// One solver for each instruction set of this processor and each method,
    /// for tests. This is internal to `jailbreak`.
    #[doc(hidden)]
    pub fn variants() -> Vec<Self> {
        let choices = [
            None,
            Some(Choice::Wide),
            Some(Choice::Corridors),
            Some(Choice::Narrow),
        ];
        let with_each = |level| {
            choices.map(|forced| Self {
                forced,
                ..Self::with_level(level)
            })
        };
        supported_levels().into_iter().flat_map(with_each).collect()
    }

    fn with_level(level: Level) -> Self {
        Self {
            level,
            forced: None,
            wide: None,
            corridors: None,
            narrow: NarrowTiles::default(),
        }
    }

    /// [`Escape::find`], reusing this solver's memory.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is no escape.
    pub fn escape(&mut self, map: &Map) -> Result<Escape, SolveError> {
        self.best_junction(map)
            .map(|(_, junction)| Escape::through(map, junction))
    }

    /// The answer from a method for small maps, unless none suits `map`.
    fn solve_small(&mut self, map: &Map) -> Option<Result<u32, SolveError>> {
        let Self {
            level,
            wide,
            corridors,
            ..
        } = self;
        match self.forced {
            Some(Choice::Wide) => return attempt(*level, wide, map, Budget::UNLIMITED),
            Some(Choice::Corridors) => return attempt(*level, corridors, map, Budget::UNLIMITED),
            Some(Choice::Narrow) => return None,
            None if map.area() < LEAST_CELLS => return None,
            None => {}
        }
        // Either budget is about what the 8×8 method takes on a typical map,
        // and few maps that suit it need more.
        let (nodes, levels) = (
            Budget(64 + map.area() / 24),
            Budget(4 * (map.height() + map.width())),
        );
        let sample = dispatch!(*level, simd => Sample::of(simd, map));
        if sample.suits_corridors() {
            attempt(*level, corridors, map, nodes)
        } else if sample.suits_wide_tiles() {
            attempt(*level, wide, map, levels)
        } else {
            None
        }
    }

    fn best_junction(&mut self, map: &Map) -> Result<(u32, Junction), SolveError> {
        dispatch!(self.level, simd => self.narrow.best_junction(simd, map))
    }
}

/// `None` if the map is too large for the method, or takes more than `budget`.
fn attempt<M: Method + Default>(
    level: Level,
    method: &mut Option<Box<M>>,
    map: &Map,
    budget: Budget,
) -> Option<Result<u32, SolveError>> {
    if map.height().max(map.width()) > M::MAX_SIDE {
        return None;
    }
    let method = &mut **method.get_or_insert_default();
    dispatch!(level, simd => merged::solve(simd, method, map, budget)).ok()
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
        self.solve_small(map)
            .unwrap_or_else(|| self.best_junction(map).map(|(answer, _)| answer))
    }
}

/// The numbers of the bits in `set`, lowest first.
#[inline(always)]
fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        bit
    })
}

/// Every instruction set that this processor can run.
pub(crate) fn supported_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = {
        use fearless_simd::Simd;
        [
            best.as_sse2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
        ]
    };
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [None];
    let mut levels: Vec<_> = [Level::fallback()]
        .into_iter()
        .chain(lower.into_iter().flatten())
        .chain([best])
        .collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

#[cfg(test)]
mod tests;
