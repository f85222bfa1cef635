//! Estimating from a sample of a map which method suits it.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32, u8x32};

use crate::Map;
use crate::symbols::{DOOR, WALL};

/// The sample consists of horizontal strips of this many cells.
const STRIP_LENGTH: usize = 32;
const STRIP_COUNT: u16 = 24;

/// 2¹⁶ divided by the golden ratio, as in Fibonacci hashing. Its multiples are
/// spread evenly, and do not line up with any periodic pattern of rows.
const FIBONACCI_MULTIPLIER: u16 = 40_503;

/// How many of the sampled cells are of each kind.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellCounts {
    open: usize,
    forks: usize,
    dead_ends: usize,
    /// Open cells with no wall next to them.
    away_from_walls: usize,
    doors: usize,
}

impl CellCounts {
    #[inline(always)]
    pub fn from_sample<S: Simd>(simd: S, map: &Map) -> Self {
        let symbols = map.symbols();
        let width = map.width();
        let mut counts = Self::default();
        let Some(start_range) = symbols.len().checked_sub(2 * width + STRIP_LENGTH) else {
            return counts;
        };
        for strip in 1..=STRIP_COUNT {
            let at = width
                + ((usize::from(strip.wrapping_mul(FIBONACCI_MULTIPLIER)) * start_range) >> 16);
            let mut degree = i8x32::splat(simd, 4);
            for neighbours in [at - width, at + width, at - 1, at + 1] {
                degree += matching(simd, &symbols[neighbours..], WALL).to_vector();
            }
            let open = !matching(simd, &symbols[at..], WALL);
            counts.open += count(open);
            counts.forks += count(open & degree.simd_gt(2));
            counts.dead_ends += count(open & degree.simd_lt(2));
            counts.away_from_walls += count(open & degree.simd_eq(4));
            counts.doors += count(matching(simd, &symbols[at..], DOOR));
        }
        counts
    }

    /// Whether few forks are likely to remain once the dead ends are filled in.
    /// Filling a dead end removes one fork.
    pub fn suits_corridors(&self) -> bool {
        4 * self.forks < self.open && 24 * self.forks.saturating_sub(self.dead_ends) < self.open
    }

    /// Whether the map is open or has enough floor. Narrow passages full of doors
    /// would need many levels, each with only a few cells in a tile.
    pub fn suits_tiles16(&self) -> bool {
        8 * self.away_from_walls > self.open || 5 * self.doors < 3 * self.open
    }
}

#[inline(always)]
fn matching<S: Simd>(simd: S, symbols: &[u8], symbol: u8) -> mask8x32<S> {
    u8x32::from_slice(simd, &symbols[..STRIP_LENGTH]).simd_eq(symbol)
}

#[inline(always)]
fn count<S: Simd>(cells: mask8x32<S>) -> usize {
    cells.to_bitmask().count_ones() as usize
}
