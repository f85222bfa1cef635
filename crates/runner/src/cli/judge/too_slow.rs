//! Whether the programs that are too slow are so by a safe margin.

use std::time::Duration;

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_harness::table::Runs;
use jailbreak_harness::{Program, RunOptions, Solution, Verdict, parallel};
use jailbreak_pages::verdicts::{ProgramResult, SAFETY_FACTOR, VerdictTable};

use super::entrants::BuiltEntrant;
use super::exam::Exam;

/// Fills in `is_safely_slow` for each program whose only failure is the time
/// limit. `table` has a row for each of `built`, and a file for each test
/// of `exam`.
pub fn mark_safely_slow(
    table: &mut VerdictTable,
    built: &[BuiltEntrant<'_>],
    exam: &Exam<'_>,
) -> Result<()> {
    let Some(limit) = table.suggested_time_limit() else {
        return Ok(());
    };
    let safe_time = limit.mul_f64(SAFETY_FACTOR);
    let rows = table.programs.iter_mut().zip(built);
    parallel::try_for_each(rows, |(judged, built)| {
        if let ProgramResult::Ran(runs) = &judged.outcome
            && let Ok(program) = &built.program
            && runs.fails_only_with(Verdict::TimeLimit)
        {
            let is_slower = takes_longer_than(safe_time, program, runs, exam)?;
            judged.is_safely_slow = Some(is_slower);
        }
        Ok(())
    })
}

/// Whether a program that was stopped at its own limit would take longer than
/// `time` on some file. If need be, it runs again on the files that it failed.
fn takes_longer_than(
    time: Duration,
    program: &Program,
    runs: &Runs,
    exam: &Exam<'_>,
) -> Result<bool> {
    if runs.slowest() > time {
        return Ok(true);
    }
    let options = RunOptions {
        time_factor: time.div_duration_f64(program.limits.time),
        ..interrupt::CANCEL.into()
    };
    for (index, _) in runs.failures() {
        let test = exam.load(index)?;
        // The output does not matter, and a checker might fail on it.
        let bytes = test.bytes.as_ref();
        let run = program.execute(&test.test, RunOptions { bytes, ..options })?;
        if run.verdict == Verdict::TimeLimit {
            return Ok(true);
        }
    }
    Ok(false)
}
