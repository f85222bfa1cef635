//! The algorithm that both methods for small maps share: one search from each
//! prisoner, and then a multi-source search from every cell where they can
//! meet.
//!
//! The two methods differ only in how they run a search.

use fearless_simd::Simd;

use crate::{Map, SolveError};

/// The work that a method may still do on a map, in the method's own unit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WorkLimit(pub usize);

/// A method gave up, because another is likely to be faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WorkLimitExceeded;

impl WorkLimit {
    pub const UNLIMITED: Self = Self(usize::MAX);

    #[inline(always)]
    pub fn extend(&mut self, work: usize) {
        self.0 = self.0.saturating_add(work);
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<(), WorkLimitExceeded> {
        self.0 = self.0.checked_sub(work).ok_or(WorkLimitExceeded)?;
        Ok(())
    }
}

/// The terminal at which a search ended.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NearestTerminal {
    pub distance: u32,
    /// Whether it is the outside, and not the other prisoner.
    pub is_outside: bool,
}

/// The result of one search, which is `Ok(None)` if it found no terminal.
pub(super) type NearestResult = Result<Option<NearestTerminal>, WorkLimitExceeded>;

/// A representation of a small map, and a way to search it.
pub(super) trait Method {
    /// The greatest height and width that the method accepts.
    const MAX_SIDE: usize;

    fn load<S: Simd>(&mut self, simd: S, map: &Map, work_limit: WorkLimit);

    /// Searches from prisoner `who` until another terminal, and keeps the
    /// distances.
    fn search_from<S: Simd>(&mut self, simd: S, map: &Map, who: usize) -> NearestResult;

    /// The multi-source rule: searches for the outside from every cell that
    /// both prisoners reached. A cell's initial distance is the number of doors
    /// that they open to meet there.
    ///
    /// If `prisoner_distance` is given, the prisoners' own cells are sources
    /// too, at that distance. Only totals under `limit` count.
    fn search_multi_source<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        prisoner_distance: Option<u32>,
        limit: u32,
    ) -> NearestResult;
}

#[inline(always)]
pub(super) fn solve<S: Simd>(
    simd: S,
    method: &mut impl Method,
    map: &Map,
    work_limit: WorkLimit,
) -> Result<Result<u32, SolveError>, WorkLimitExceeded> {
    let trapped = |who: usize| SolveError::Trapped(map.prisoners()[who]);
    method.load(simd, map, work_limit);

    // The radius rule: each prisoner searches until the nearest other terminal.
    let mut nearest = [NearestTerminal::default(); 2];
    for (who, nearest) in nearest.iter_mut().enumerate() {
        let Some(found) = method.search_from(simd, map, who)? else {
            return Ok(Err(trapped(who)));
        };
        *nearest = found;
        // With no door between them, the second would only meet the first, at
        // the default distance of 0.
        if found.distance == 0 && !found.is_outside {
            break;
        }
    }

    // The spanning-tree rule gives an upper bound, unless the prisoners found
    // only each other.
    let [first, second] = nearest;
    let span = (first.is_outside || second.is_outside).then_some(first.distance + second.distance);
    if let Some(total) = span.filter(|_| first.distance == 0 || second.distance == 0) {
        return Ok(Ok(total));
    }
    let prisoner_distance = span.is_none().then_some(first.distance);
    let better =
        method.search_multi_source(simd, map, prisoner_distance, span.unwrap_or(u32::MAX))?;
    Ok(better
        .map(|outside| outside.distance)
        .or(span)
        .ok_or_else(|| trapped(0)))
}
