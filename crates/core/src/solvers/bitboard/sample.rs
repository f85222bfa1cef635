//! Telling corridors from open ground by a sample of the map.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32, u8x32};

use crate::Map;
use crate::map::WALL;

/// Cells in a row of the sample.
const STRIP: usize = 32;
const STRIPS: u16 = 24;

/// 2¹⁶ over the golden ratio. Its multiples spread evenly, and keep in step with no pattern of rows.
const SPREAD: u16 = 40_503;

/// Whether the graph of forks is likely to be small once the dead ends are filled in, each of which undoes a fork.
#[inline(always)]
pub(super) fn is_mostly_corridors<S: Simd>(simd: S, map: &Map) -> bool {
    let (symbols, width) = (map.symbols(), map.width());
    let Some(room) = symbols.len().checked_sub(2 * width + STRIP) else { return false };
    let (mut open, mut forks, mut dead_ends) = (0, 0, 0);
    for strip in 1..=STRIPS {
        let at = width + ((usize::from(strip.wrapping_mul(SPREAD)) * room) >> 16);
        let mut ways = i8x32::splat(simd, 4);
        for neighbours in [at - width, at + width, at - 1, at + 1] {
            ways += walls(simd, &symbols[neighbours..]).to_vector();
        }
        let is_open = !walls(simd, &symbols[at..]);
        open += is_open.to_bitmask().count_ones();
        forks += (is_open & ways.simd_gt(2)).to_bitmask().count_ones();
        dead_ends += (is_open & ways.simd_lt(2)).to_bitmask().count_ones();
    }
    4 * forks < open && 24 * forks.saturating_sub(dead_ends) < open
}

#[inline(always)]
fn walls<S: Simd>(simd: S, symbols: &[u8]) -> mask8x32<S> {
    u8x32::from_slice(simd, &symbols[..STRIP]).simd_eq(WALL)
}
