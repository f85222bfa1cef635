//! What the two prisoners pay to meet on each cell, from the logs of their
//! searches.

use fearless_simd::prelude::*;

use super::super::bits;
use super::super::merged::{Budget, OverBudget};
use super::board::Board;
use super::lists::Lists;
use super::search::Search;
use super::tile::{Cells, Tile, any};

/// Pairs of log entries that take about as long as one level of a search.
const PAIRS_A_LEVEL: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Meetings {
    /// For each prisoner, the levels and cells in one tile that the other
    /// prisoner reached too, highest level first.
    entries: [Vec<(usize, Tile)>; 2],
    /// The cells of that tile by the sum of their two levels, from the least
    /// sum.
    sums: Vec<Tile>,
}

impl Meetings {
    /// Adds each cell that both `searches` walked to `starts`, under the doors
    /// that they passed before it.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        searches: &[Search; 2],
        starts: &mut Lists,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        let [first, second] = searches;
        for tile in bits(first.visited & second.visited).map(|tile| tile as usize) {
            let unseen = first.unseen[tile].get(simd) | second.unseen[tile].get(simd);
            let shared = board.open[tile].get(simd) & !unseen;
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
            let least = self.add_up(simd, budget)?;

            // A door's own level counts it, once for each prisoner.
            let doors = board.doors[tile].get(simd);
            let mut doors_above = [Cells::splat(simd, 0); 2];
            let sums = self
                .sums
                .iter()
                .rev()
                .map(|cells| cells.get(simd))
                .chain(doors_above);
            for (level, cells) in (0..least + self.sums.len()).rev().zip(sums) {
                let starting = (cells & !doors) | doors_above[1];
                doors_above = [cells & doors, doors_above[0]];
                if any(starting) {
                    starts.push(level, tile, Tile::new(starting));
                }
            }
        }
        Ok(())
    }

    /// Fills `sums` from `entries`, and returns the least sum.
    #[inline(always)]
    fn add_up<S: Simd>(&mut self, simd: S, budget: &mut Budget) -> Result<usize, OverBudget> {
        let [first, second] = &self.entries;
        let sum = |one: usize, other: usize| first[one].0 + second[other].0;
        let (least, most) = (sum(first.len() - 1, second.len() - 1), sum(0, 0));
        budget.spend((first.len() * second.len() + most - least) / PAIRS_A_LEVEL)?;
        self.sums.clear();
        self.sums.resize(most - least + 1, Tile::default());
        for (level, cells) in first {
            for (other_level, other_cells) in second {
                self.sums[level + other_level - least]
                    .insert(cells.get(simd) & other_cells.get(simd));
            }
        }
        Ok(least)
    }
}
