//! The cells where the prisoners can meet, and the doors that they open to get
//! there, computed from the logs of their searches.

use fearless_simd::prelude::*;

use super::super::bits::set_bits;
use super::super::method::{WorkLimit, WorkLimitExceeded};
use super::board::Board;
use super::buckets::Buckets;
use super::search::TileBfs;
use super::tile::{Cells, Tile, any};

/// Intersecting this many pairs of log entries takes about as long as one level
/// of a search.
const PAIRS_PER_LEVEL: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Meetings {
    /// For each prisoner, the levels and cells in one tile that the other
    /// prisoner reached too, highest level first.
    entries: [Vec<(usize, Tile)>; 2],
    /// The cells of that tile, indexed by the sum of their two levels minus the
    /// smallest such sum.
    sums: Vec<Tile>,
}

impl Meetings {
    /// Adds each cell that both `searches` visited to `sources`. Its key is the
    /// total number of doors that the two pass before they arrive.
    #[inline(always)]
    pub fn add_sources<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        searches: &[TileBfs; 2],
        sources: &mut Buckets,
        work_limit: &mut WorkLimit,
    ) -> Result<(), WorkLimitExceeded> {
        let [first, second] = searches;
        for tile in set_bits(first.logged_tiles & second.logged_tiles).map(|tile| tile as usize) {
            let unvisited = first.unvisited[tile].get(simd) | second.unvisited[tile].get(simd);
            let shared = board.open[tile].get(simd) & !unvisited;
            if !any(shared) {
                continue;
            }
            for (entries, search) in self.entries.iter_mut().zip(searches) {
                entries.clear();
                for (level, &cells) in search.log.get(tile) {
                    if any(cells.get(simd) & shared) {
                        entries.push((level, cells));
                    }
                }
            }
            let min_sum = self.sum_levels(simd, work_limit)?;

            // Each prisoner's level at a door includes that door, so a door's
            // key is its sum minus 2. The sums are read in descending order,
            // and `doors_above` delays the doors by two steps.
            let doors = board.doors[tile].get(simd);
            let mut doors_above = [Cells::splat(simd, 0); 2];
            let sums = self
                .sums
                .iter()
                .rev()
                .map(|cells| cells.get(simd))
                .chain(doors_above);
            for (level, cells) in (0..min_sum + self.sums.len()).rev().zip(sums) {
                let source_cells = (cells & !doors) | doors_above[1];
                doors_above = [cells & doors, doors_above[0]];
                if any(source_cells) {
                    sources.push(level, tile, Tile::new(source_cells));
                }
            }
        }
        Ok(())
    }

    /// Fills `sums` from `entries`, and returns the smallest sum.
    #[inline(always)]
    fn sum_levels<S: Simd>(
        &mut self,
        simd: S,
        work_limit: &mut WorkLimit,
    ) -> Result<usize, WorkLimitExceeded> {
        let [first, second] = &self.entries;
        let sum = |one: usize, other: usize| first[one].0 + second[other].0;
        let min_sum = sum(first.len() - 1, second.len() - 1);
        let max_sum = sum(0, 0);
        work_limit.spend((first.len() * second.len() + max_sum - min_sum) / PAIRS_PER_LEVEL)?;
        self.sums.clear();
        self.sums.resize(max_sum - min_sum + 1, Tile::default());
        for (level, cells) in first {
            for (other_level, other_cells) in second {
                self.sums[level + other_level - min_sum]
                    .insert(cells.get(simd) & other_cells.get(simd));
            }
        }
        Ok(min_sum)
    }
}
