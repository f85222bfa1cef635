//! Finding each solver's slowest map. Its longest solves are mostly ones that the system interrupted.

use std::cmp::Reverse;

use anyhow::Result;
use jailbreak_core::Map;
use jailbreak_report::saved::{Row, SlowMap};
use jailbreak_report::summary::{KEPT_SLOWEST, Summary};

use super::Job;
use crate::interrupt;

/// Each round goes through all its candidates, so that the processor does not learn the branches of one.
const ROUNDS: usize = 3;

/// At most one case in so many is a candidate, which bounds the cost.
const CASES_FOR_EACH: u64 = 10;

impl Job {
    /// Times each solver's longest solves again, and returns the slowest by the least of their times.
    pub(super) fn time_slowest_again(&self, summary: &Summary) -> Result<Vec<SlowMap>> {
        let most = (summary.cases / CASES_FOR_EACH) as usize;
        let mut slowest = Vec::new();
        for (solver, stats) in self.solvers.iter().zip(&summary.solutions).filter(|_| most > 0) {
            let (mut instance, mut candidates) = ((solver.make)(), stats.slowest.clone());
            for round in 0..ROUNDS {
                // Each round keeps the slowest quarter.
                candidates.truncate(most.min(KEPT_SLOWEST).div_ceil(1 << (2 * round)));
                let mut again = Vec::new();
                self.for_each_map(&candidates, |row, map| {
                    let (result, time) = solver.time(&mut instance, map);
                    let nanoseconds =
                        result.map_or(u64::MAX, |_| time.as_nanos() as u64).min(row.nanoseconds);
                    again.push(Row { nanoseconds, ..row.clone() });
                    Ok(())
                })?;
                candidates = again;
                candidates.sort_by_key(|row| Reverse(row.nanoseconds));
            }
            slowest.extend(candidates.first().map(SlowMap::from));
        }
        Ok(slowest)
    }

    /// Visits `rows` with their maps, in order of case.
    pub(super) fn for_each_map(
        &self,
        rows: &[Row],
        mut visit: impl FnMut(&Row, &Map) -> Result<()>,
    ) -> Result<()> {
        let (mut rows, mut cursor) = (Vec::from_iter(rows), self.source.cursor());
        rows.sort_by_key(|row| row.case);
        rows.chunk_by(|a, b| a.case == b.case).try_for_each(|rows| {
            interrupt::CANCEL.check()?;
            let map = self.source.make(cursor(rows[0].case)?).map;
            rows.iter().try_for_each(|row| visit(row, &map))
        })
    }
}
