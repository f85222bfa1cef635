//! Finding each solver's slowest map, and each program's slowest file. The longest
//! times are mostly those of moments when the machine was slow, so they only give
//! candidates, which are timed again.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use jailbreak_builtin::InProcess;
use jailbreak_builtin::oracle::Reply;
use jailbreak_core::{Map, Solver};
use jailbreak_harness::{Program, Test};
use jailbreak_report::saved::TimingRow;
use jailbreak_report::summary::{KEPT_SLOWEST, Summary};

use super::job::Job;
use super::map_file::MapFile;
use super::workload::Workload;
use crate::input::source::CaseSource;
use crate::interrupt;

/// Each round goes through all its candidates, so that the processor does not
/// learn the branches of one. Then only the slowest one in so many remains.
const CANDIDATES_PER_SURVIVOR: usize = 4;

/// At most one case in so many is a candidate, which bounds the cost.
const CASES_PER_CANDIDATE: u64 = 10;

// A pause of the machine adds little to a long solve. So a slow solver needs only the
// candidates that fit this time, down to so many.
const RETIMING_TIME: Duration = Duration::from_millis(10);
const FEWEST_CANDIDATES: usize = 12;

/// A program may take seconds on a file, so it has few candidates.
const MOST_FILES: usize = 4;

/// Times each solver's longest solves again, and returns the slowest by the
/// least of their times.
pub(super) fn maps(job: &Job, source: &CaseSource, summary: &Summary) -> Result<Vec<TimingRow>> {
    let candidate_count = affordable(summary.cases).min(KEPT_SLOWEST);
    let mut slowest = Vec::new();
    for (solver, stats) in job.solvers.iter().zip(&summary.solutions) {
        let mut instance = (solver.make)();
        let mut candidates: Vec<TimingRow> = stats
            .slowest
            .iter()
            .take(candidate_count)
            .cloned()
            .collect();
        candidates.truncate(within_time(&candidates));
        slowest.extend(reliably_slowest(candidates, |rows| {
            time_maps(source, solver, &mut instance, rows)
        })?);
    }
    Ok(slowest)
}

/// How many of `candidates` can be solved in [`RETIMING_TIME`].
fn within_time(candidates: &[TimingRow]) -> usize {
    let mut total = Duration::ZERO;
    let fitting = candidates.iter().take_while(|row| {
        total += Duration::from_nanos(row.nanoseconds);
        total <= RETIMING_TIME
    });
    fitting.count().max(FEWEST_CANDIDATES)
}

/// The same for a program.
pub(super) fn file_of(
    program: &Program,
    job: &Job,
    summary: &Summary,
) -> Result<Option<TimingRow>> {
    let Some(stats) = summary.program(program.name()) else {
        return Ok(None);
    };
    let candidate_count = affordable(stats.slowest.len() as u64).min(MOST_FILES);
    let candidates = stats.slowest.iter().take(candidate_count).cloned();
    reliably_slowest(candidates.collect(), |rows| time_files(program, job, rows))
}

fn affordable(inputs: u64) -> usize {
    inputs.div_ceil(CASES_PER_CANDIDATE) as usize
}

/// The file that a program was given for `row`.
pub(super) fn make_file(job: &Job, row: &TimingRow) -> Result<Box<dyn Test>> {
    Ok(match &job.workload {
        Workload::Maps(source) => {
            let cases = row.case..row.case + row.maps;
            Box::new(MapFile::made_again(source, cases, row.unit)?.test)
        }
        Workload::Inputs(source) => source.input(row.case)?.test,
    })
}

/// Each of `rows`, with a new time for its file in nanoseconds.
fn time_files(program: &Program, job: &Job, rows: &[TimingRow]) -> Result<Vec<(TimingRow, u64)>> {
    let mut timed = Vec::new();
    for row in rows {
        let run = program.run(&*make_file(job, row)?, interrupt::CANCEL.into())?;
        // A run that fails must not lower the row's time.
        let time = if run.passed() {
            run.time.as_nanos() as u64
        } else {
            u64::MAX
        };
        timed.push((row.clone(), time));
    }
    Ok(timed)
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
    loop {
        let timed = time_again(&candidates)?;
        candidates.clear();
        for (mut row, nanoseconds) in timed {
            row.nanoseconds = row.nanoseconds.min(nanoseconds);
            candidates.push(row);
        }
        candidates.sort_by_key(|row| Reverse(row.nanoseconds));
        candidates.truncate(candidates.len().div_ceil(CANDIDATES_PER_SURVIVOR));
        if candidates.len() <= 1 {
            return Ok(candidates.pop());
        }
    }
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
