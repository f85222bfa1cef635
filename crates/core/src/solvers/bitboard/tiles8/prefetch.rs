//! Asking for memory before it is needed.
//!
//! The front of a search on a large map is a thin ring of tiles, each on cache
//! lines of its own. The queue says which come next, so their misses can
//! overlap.

pub(super) use prefetch_index::prefetch_index as hint;

/// Maps with no more tiles than this stay in cache, where the hints would only
/// cost time.
pub(super) const CACHED_TILES: usize = 1 << 16;

/// How many places down a queue to look.
pub(super) const DISTANCE: usize = 6;
