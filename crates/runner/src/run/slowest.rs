//! Finding each solver's slowest map. Its longest solves are mostly ones that the system interrupted.

use anyhow::Result;
use jailbreak_core::Map;
use jailbreak_report::saved::{Row, SlowMap, Unit};
use jailbreak_report::summary::Summary;

use super::Job;
use crate::interrupt;

/// Each round goes through all the candidates, so that the processor does not learn the branches of one.
const ROUNDS: usize = 3;

/// At most one case in so many is a candidate, which bounds the cost.
const CASES_FOR_EACH: u64 = 10;

impl Job {
    /// Times each solver's longest solves again, and returns the slowest by the least of their times.
    pub(super) fn time_slowest_again(&self, summary: &Summary) -> Result<Vec<SlowMap>> {
        let solvers = summary.solutions.iter().filter(|each| each.unit == Unit::Map);
        let most = (summary.cases / CASES_FOR_EACH) as usize;
        let mut candidates: Vec<Row> =
            solvers.flat_map(|solver| solver.slowest.iter().take(most)).cloned().collect();
        candidates.sort_by_key(|row| row.case);
        let mut instances: Vec<_> =
            self.solvers.iter().filter(|_| most > 0).map(|solver| (solver, (solver.make)())).collect();
        for _ in 0..ROUNDS {
            let mut times = Vec::new();
            self.for_each_map(&candidates, |row, map| {
                let own = instances.iter_mut().find(|(solver, _)| solver.name == row.solver);
                let again = own.map(|(solver, instance)| solver.time(instance, map));
                times.push(
                    again
                        .filter(|(result, _)| result.is_ok())
                        .map_or(u64::MAX, |(_, time)| time.as_nanos() as u64),
                );
                Ok(())
            })?;
            candidates
                .iter_mut()
                .zip(times)
                .for_each(|(row, time)| row.nanoseconds = row.nanoseconds.min(time));
        }
        let slowest =
            |name| candidates.iter().filter(|row| row.solver == name).max_by_key(|row| row.nanoseconds);
        Ok(self.solvers.iter().filter_map(|solver| slowest(solver.name.clone())).map(SlowMap::from).collect())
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
