//! Prefetching memory before a search needs it.
//!
//! On a large map, the frontier is a thin ring of tiles that share no cache
//! lines. The queue shows which tiles come next, so their cache misses can
//! overlap.

pub(super) use prefetch_index::prefetch_index as hint;

/// Maps with no more tiles than this stay in cache, where the hints would only
/// cost time.
pub(super) const CACHED_TILES: usize = 1 << 16;

/// How many places down a queue to look.
pub(super) const DISTANCE: usize = 6;
