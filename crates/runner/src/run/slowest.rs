//! Finding each solver's slowest map. Its longest solves are mostly ones that
//! the system interrupted.

use std::cmp::Reverse;

use anyhow::Result;
use jailbreak_core::Map;
use jailbreak_report::saved::{Row, SlowMap};
use jailbreak_report::summary::{KEPT_SLOWEST, Summary};

use super::Job;
use crate::interrupt;

/// Each round goes through all its candidates, so that the processor does not
/// learn the branches of one.
const ROUNDS: usize = 3;

/// At most one case in so many is a candidate, which bounds the cost.
const CASES_FOR_EACH: u64 = 10;

impl Job {
    /// Times each solver's longest solves again, and returns the slowest by the
    /// least of their times.
    pub(super) fn time_slowest_again(&self, summary: &Summary) -> Result<Vec<SlowMap>> {
        let most = (summary.cases / CASES_FOR_EACH) as usize;
        let mut slowest = Vec::new();
        for (solver, stats) in self
            .solvers
            .iter()
            .zip(&summary.solutions)
            .filter(|_| most > 0)
        {
            let mut instance = (solver.make)();
            let time_again = |candidates: &[Row]| {
                let mut again = Vec::new();
                self.for_each_map(candidates, |row, map| {
                    let (result, time) = solver.time(&mut instance, map);
                    again.push((
                        row.clone(),
                        result.map_or(u64::MAX, |_| time.as_nanos() as u64),
                    ));
                    Ok(())
                })?;
                Ok(again)
            };
            let candidates = stats
                .slowest
                .iter()
                .take(most.min(KEPT_SLOWEST))
                .cloned()
                .collect();
            slowest.extend(
                reliably_slowest(candidates, time_again)?
                    .as_ref()
                    .map(SlowMap::from),
            );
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

/// The candidate whose least time is greatest. `time_again` gives each of some
/// rows with a new time for it.
fn reliably_slowest(
    mut candidates: Vec<Row>,
    mut time_again: impl FnMut(&[Row]) -> Result<Vec<(Row, u64)>>,
) -> Result<Option<Row>> {
    for _ in 0..ROUNDS {
        let with_least_time = |(row, time): (Row, u64)| Row {
            nanoseconds: row.nanoseconds.min(time),
            ..row
        };
        candidates = time_again(&candidates)?
            .into_iter()
            .map(with_least_time)
            .collect();
        candidates.sort_by_key(|row| Reverse(row.nanoseconds));
        // Each round keeps the slowest quarter.
        candidates.truncate(candidates.len().div_ceil(4));
    }
    Ok(candidates.into_iter().next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slowest_map_is_one_that_is_slow_every_time() {
        let true_time = |case: u64| if case == 7 { 40 } else { 1 };
        let row = |case, nanoseconds| Row {
            case,
            nanoseconds,
            ..Row::default()
        };
        // The system interrupted the solves of cases 20 and 3.
        let candidates = vec![row(20, 900), row(3, 80), row(7, 41), row(1, 2)];
        let time_again = |rows: &[Row]| {
            Ok(rows
                .iter()
                .map(|row| (row.clone(), true_time(row.case)))
                .collect())
        };
        let slowest = reliably_slowest(candidates, time_again).unwrap().unwrap();
        assert_eq!((slowest.case, slowest.nanoseconds), (7, 40));
    }
}
