//! Asking for memory before it is needed.
//!
//! The front of a search on a large map is a thin ring of tiles, each on cache lines of its own. The queue says
//! which come next, so their misses can overlap.

use fearless_simd::Level;

/// Maps with no more tiles than this stay in cache, where the hints would only cost time.
pub(super) const CACHED_TILES: usize = 1 << 16;

/// How many places down a queue to look.
pub(super) const DISTANCE: usize = 6;

/// Hints that `plane[tile]` will be read soon. Any `tile` is allowed, and only x86 acts on it.
#[inline(always)]
pub(super) fn hint(plane: &[u64], tile: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const u64) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
            }
        );
        fetch(sse2, plane.as_ptr().wrapping_add(tile));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (plane, tile, Level::baseline());
}
