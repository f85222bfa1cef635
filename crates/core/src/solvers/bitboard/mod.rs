//! The optimised solver. `docs/bitboard.md` defines its terms, and proves the
//! rules that the comments here name.
//!
//! It has three methods, and this file chooses between them.
//!
//! - [`tiles16`]: 16×16 tiles, for small open maps.
//! - [`corridors`]: a graph of the forks, for small mazes.
//! - [`tiles8`]: 8×8 tiles, for every other map and for escapes.
//! - [`method`]: the three searches, as the first two methods run them.
//! - [`cell_counts`]: the sample of a map on which the choice is based.

#![expect(
    clippy::inline_always,
    reason = "callees must be compiled with their caller's instruction set"
)]

mod bits;
mod cell_counts;
mod corridors;
mod method;
mod tiles16;
mod tiles8;

use fearless_simd::{Level, dispatch};

use self::cell_counts::CellCounts;
use self::corridors::Corridors;
use self::method::{Method, WorkLimit};
use self::tiles8::Tiles8;
use self::tiles16::Tiles16;
use crate::{Map, Position, SolveError, Solver};

/// On a map with fewer cells, choosing a method gains less than a wrong choice
/// loses.
const MIN_CELLS_TO_SAMPLE: usize = 1024;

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
    simd_level: Level,
    /// Tests use this to run one method on every map that it takes.
    forced: Option<MethodKind>,
    tiles16: Option<Box<Tiles16>>,
    corridors: Option<Box<Corridors>>,
    tiles8: Tiles8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MethodKind {
    Tiles16,
    Corridors,
    Tiles8,
}

impl Bitboard {
    /// A solver that uses the best vector instructions of this processor.
    pub fn new() -> Self {
        Self::with_simd_level(Level::new())
    }

    /// A solver that uses only the instructions that every processor of the
    /// build's target has.
    pub fn portable() -> Self {
        Self::with_simd_level(Level::baseline())
    }

    /// One solver for each instruction set of this processor and each method,
    /// for tests. This is internal to `jailbreak`.
    #[doc(hidden)]
    pub fn variants() -> Vec<Self> {
        let methods = [
            None,
            Some(MethodKind::Tiles16),
            Some(MethodKind::Corridors),
            Some(MethodKind::Tiles8),
        ];
        let with_each = |simd_level| {
            methods.map(|forced| Self {
                forced,
                ..Self::with_simd_level(simd_level)
            })
        };
        supported_levels().into_iter().flat_map(with_each).collect()
    }

    fn with_simd_level(simd_level: Level) -> Self {
        Self {
            simd_level,
            forced: None,
            tiles16: None,
            corridors: None,
            tiles8: Tiles8::default(),
        }
    }

    /// The answer from a method for small maps, unless none suits `map`.
    fn solve_small(&mut self, map: &Map) -> Option<Result<u32, SolveError>> {
        let Self {
            simd_level,
            tiles16,
            corridors,
            ..
        } = self;
        match self.forced {
            Some(MethodKind::Tiles16) => {
                return try_method(*simd_level, tiles16, map, WorkLimit::UNLIMITED);
            }
            Some(MethodKind::Corridors) => {
                return try_method(*simd_level, corridors, map, WorkLimit::UNLIMITED);
            }
            Some(MethodKind::Tiles8) => return None,
            None if map.area() < MIN_CELLS_TO_SAMPLE => return None,
            None => {}
        }
        // Each limit is about as much work as the 8×8 method does on a typical
        // map. Few maps that suit a method need more.
        let nodes = WorkLimit(64 + map.area() / 24);
        let levels = WorkLimit(4 * (map.height() + map.width()));
        let counts = dispatch!(*simd_level, simd => CellCounts::from_sample(simd, map));
        if counts.suits_corridors() {
            try_method(*simd_level, corridors, map, nodes)
        } else if counts.suits_tiles16() {
            try_method(*simd_level, tiles16, map, levels)
        } else {
            None
        }
    }

    /// The doors of a smallest escape, in reading order.
    pub(crate) fn doors_to_open(&mut self, map: &Map) -> Result<Vec<Position>, SolveError> {
        self.tiles8.doors_to_open(self.simd_level, map)
    }
}

/// Solves `map` with `method`, which is allocated on first use. Returns `None`
/// if the map is too large for the method, or exceeds `work_limit`.
fn try_method<M: Method + Default>(
    simd_level: Level,
    method: &mut Option<Box<M>>,
    map: &Map,
    work_limit: WorkLimit,
) -> Option<Result<u32, SolveError>> {
    if map.height().max(map.width()) > M::MAX_SIDE {
        return None;
    }
    let method = &mut **method.get_or_insert_default();
    dispatch!(simd_level, simd => method::solve(simd, method, map, work_limit)).ok()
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
            .unwrap_or_else(|| self.tiles8.solve(self.simd_level, map))
    }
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
    #[cfg(test)]
    let lowest = Level::fallback();
    #[cfg(not(test))]
    let lowest = Level::baseline();
    let mut levels: Vec<_> = [lowest]
        .into_iter()
        .chain(lower.into_iter().flatten())
        .chain([best])
        .collect();
    levels.dedup_by_key(|simd_level| std::mem::discriminant(simd_level));
    levels
}

#[cfg(test)]
mod tests;
