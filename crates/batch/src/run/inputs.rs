//! Measuring the inputs of another problem on all the threads, and recording
//! them in order.

use std::collections::HashMap;

use anyhow::Result;
use jailbreak_harness::{Lock, Program, Test, Verdict};
use jailbreak_report::saved::{FAILURES, Name, TimingRow, Unit, saved_input};

use super::job::Job;
use super::journal::Journal;
use super::schedule;
use super::shared_journal::SharedJournal;
use super::turns::Turns;
use super::workload::{GeneratedInput, InputSource};
use crate::{interrupt, pipeline};

/// Inputs that were made for one size differ by less than this factor.
const SAME_SIZE: f64 = 0.75;

const NOT_RUN: &str = "not run, since it exceeded the time limit on an input of this size or less";

struct MeasuredInput {
    rows: Vec<TimingRow>,
    /// It is kept only if a program failed, since it may be large.
    failed_test: Option<Box<dyn Test + Send>>,
}

/// The least size on which each program has exceeded its time limit. Waiting for
/// that again on every large input would show nothing new.
#[derive(Default)]
struct TooSlow(Lock<HashMap<Name, u64>>);

/// Measures the cases from `first_case` on. It stops early, with no error, at
/// an interrupt.
pub(super) fn measure_from(
    job: &Job,
    source: &dyn InputSource,
    turns: &Turns<'_>,
    first_case: u64,
    journal: &SharedJournal,
) -> Result<()> {
    let too_slow = TooSlow::default();
    let cases = schedule::groups(job)
        .flatten()
        .filter(|&case| case >= first_case)
        .take_while(|_| !interrupt::is_raised());
    pipeline::ordered(
        job.threads,
        cases,
        || |case| measure(turns, &too_slow, case, source.input(case)?),
        |measured| journal.with(|journal| record(journal, measured?)),
    )
}

fn measure(
    turns: &Turns<'_>,
    too_slow: &TooSlow,
    case: u64,
    input: GeneratedInput,
) -> Result<MeasuredInput> {
    let template = template(case, &input, Unit::File);
    let able = turns.only(|program| too_slow.may_manage(program, input.size));
    let timed = able.take(&*input.test, &*input.confirm, &template)?;

    let mut timed = timed.into_iter().peekable();
    let mut rows = Vec::new();
    for repeat in turns.repeats.clone() {
        for program in &turns.programs {
            let row = timed.next_if(|row| *row.solver == *program.name());
            let row = row.unwrap_or_else(|| not_run(program.name(), repeat, &template));
            too_slow.learn_from(&row);
            rows.push(row);
        }
    }
    let has_failure = rows.iter().any(|row| row.status.is_finding());
    let failed_test = has_failure.then_some(input.test);
    Ok(MeasuredInput { rows, failed_test })
}

/// What all the rows for `input` have in common.
pub(super) fn template(case: u64, input: &GeneratedInput, unit: Unit) -> TimingRow {
    let check = input
        .test
        .has_answer()
        .then_some(TimingRow::REFERENCE_CHECK);
    TimingRow {
        case,
        source: TimingRow::GENERATED.into(),
        family: input.family.clone(),
        seed: input.seed,
        unit,
        checks: check.unwrap_or_default().into(),
        maps: 1,
        cells: input.size,
        ..TimingRow::default()
    }
}

fn not_run(program: &str, repeat: u32, template: &TimingRow) -> TimingRow {
    TimingRow {
        solver: program.into(),
        repeat,
        status: Verdict::Declined,
        detail: NOT_RUN.into(),
        ..template.clone()
    }
}

fn record(journal: &mut Journal, mut measured: MeasuredInput) -> Result<()> {
    journal.add_case(&mut measured.rows, |folder, row| {
        if let Some(test) = &measured.failed_test {
            folder.write_test(saved_input(FAILURES, row), &**test)?;
        }
        Ok(())
    })?;
    journal.flush()
}

impl TooSlow {
    fn may_manage(&self, program: &Program, size: u64) -> bool {
        let too_large = self.0.lock().get(program.name()).copied();
        too_large.is_none_or(|too_large| (size as f64) < SAME_SIZE * too_large as f64)
    }

    fn learn_from(&self, row: &TimingRow) {
        if row.status == Verdict::TimeLimit {
            let mut sizes = self.0.lock();
            let least = sizes.entry(row.solver.clone()).or_insert(row.cells);
            *least = row.cells.min(*least);
        }
    }
}
