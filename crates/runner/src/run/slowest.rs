//! Finding each solver's slowest map. Its longest solves are mostly ones that
//! the system interrupted, so they are only candidates, and are timed again.

use std::cmp::Reverse;

use anyhow::Result;
use jailbreak_builtin::InProcess;
use jailbreak_builtin::oracle::Reply;
use jailbreak_core::{Map, Solver};
use jailbreak_report::saved::{SlowMap, TimingRow};
use jailbreak_report::summary::{KEPT_SLOWEST, Summary};

use super::job::Job;
use crate::input::source::CaseSource;
use crate::interrupt;

/// Each round goes through all its candidates, so that the processor does not
/// learn the branches of one.
const ROUNDS: usize = 3;

/// After each round, only the slowest one in so many remains a candidate.
const CANDIDATES_PER_SURVIVOR: usize = 4;

/// At most one case in so many is a candidate, which bounds the cost.
const CASES_PER_CANDIDATE: u64 = 10;

/// Times each solver's longest solves again, and returns the slowest by the
/// least of their times.
pub(super) fn find(job: &Job, summary: &Summary) -> Result<Vec<SlowMap>> {
    let affordable = (summary.cases / CASES_PER_CANDIDATE) as usize;
    if affordable == 0 {
        return Ok(Vec::new());
    }
    let candidate_count = affordable.min(KEPT_SLOWEST);

    let mut slowest = Vec::new();
    for (solver, stats) in job.solvers.iter().zip(&summary.solutions) {
        let mut instance = (solver.make)();
        let candidates = stats.slowest.iter().take(candidate_count).cloned();
        let found = reliably_slowest(candidates.collect(), |rows| {
            time_maps(&job.source, solver, &mut instance, rows)
        })?;
        if let Some(row) = found {
            slowest.push(SlowMap::from(&row));
        }
    }
    Ok(slowest)
}

/// Each of `rows`, with a new time for its map in nanoseconds.
fn time_maps(
    source: &CaseSource,
    solver: &InProcess,
    instance: &mut Box<dyn Solver>,
    rows: &[TimingRow],
) -> Result<Vec<(TimingRow, u64)>> {
    let mut timed = Vec::new();
    for_each_map(source, rows, |row, map| {
        let (reply, time) = solver.time(instance, map);
        let nanoseconds = match reply {
            // A solve that panics has no time, so it must not lower the row's.
            Reply::Panic(_) => u64::MAX,
            _ => time.as_nanos() as u64,
        };
        timed.push((row.clone(), nanoseconds));
        Ok(())
    })?;
    Ok(timed)
}

/// Visits `rows` with their maps, in order of case.
pub(super) fn for_each_map(
    source: &CaseSource,
    rows: &[TimingRow],
    mut visit: impl FnMut(&TimingRow, &Map) -> Result<()>,
) -> Result<()> {
    let mut rows: Vec<&TimingRow> = rows.iter().collect();
    rows.sort_by_key(|row| row.case);
    let mut cursor = source.cursor();
    for rows_of_case in rows.chunk_by(|a, b| a.case == b.case) {
        interrupt::CANCEL.check()?;
        let case = source.make(cursor.fetch(rows_of_case[0].case)?);
        for row in rows_of_case {
            visit(row, &case.map)?;
        }
    }
    Ok(())
}

/// The candidate whose least time is greatest. `time_again` gives each of some
/// rows with a new time for it.
fn reliably_slowest(
    mut candidates: Vec<TimingRow>,
    mut time_again: impl FnMut(&[TimingRow]) -> Result<Vec<(TimingRow, u64)>>,
) -> Result<Option<TimingRow>> {
    for _ in 0..ROUNDS {
        let timed = time_again(&candidates)?;
        candidates.clear();
        for (mut row, nanoseconds) in timed {
            row.nanoseconds = row.nanoseconds.min(nanoseconds);
            candidates.push(row);
        }
        candidates.sort_by_key(|row| Reverse(row.nanoseconds));
        candidates.truncate(candidates.len().div_ceil(CANDIDATES_PER_SURVIVOR));
    }
    Ok(candidates.into_iter().next())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(case: u64, nanoseconds: u64) -> TimingRow {
        TimingRow {
            case,
            nanoseconds,
            ..TimingRow::default()
        }
    }

    /// Only case 7 is really slow.
    fn with_true_time(row: &TimingRow) -> (TimingRow, u64) {
        let nanoseconds = if row.case == 7 { 40 } else { 1 };
        (row.clone(), nanoseconds)
    }

    #[test]
    fn the_slowest_map_is_one_that_is_slow_every_time() {
        // The system interrupted the solves of cases 20 and 3.
        let candidates = vec![row(20, 900), row(3, 80), row(7, 41), row(1, 2)];
        let slowest = reliably_slowest(candidates, |rows| {
            Ok(rows.iter().map(with_true_time).collect())
        });
        let slowest = slowest.unwrap().unwrap();
        assert_eq!(slowest.case, 7);
        assert_eq!(slowest.nanoseconds, 40);
    }
}
