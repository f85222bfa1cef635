//! Measuring the inputs of another problem on all the threads, and recording
//! them in order.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use jailbreak_harness::{Program, Test, Verdict};
use jailbreak_report::saved::{FAILURES, TimingRow, Unit, saved_input};

use super::job::Job;
use super::journal::Journal;
use super::schedule;
use super::shared_journal::SharedJournal;
use super::turns::take_turns;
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

/// A program, and how much it is known not to manage. Waiting for its time limit
/// again on every large input would show nothing new.
struct Contender<'a> {
    program: &'a Program,
    least_size_too_slow: AtomicU64,
}

/// Measures the cases from `first_case` on. It stops early, with no error, at
/// an interrupt.
pub(super) fn measure_from(
    job: &Job,
    source: &dyn InputSource,
    first_case: u64,
    journal: &SharedJournal,
) -> Result<()> {
    let contenders: Vec<_> = job.each_program().map(Contender::new).collect();
    let cases = schedule::groups(job)
        .flatten()
        .filter(|&case| case >= first_case)
        .take_while(|_| !interrupt::is_raised());
    pipeline::ordered(
        job.threads,
        cases,
        || |case| measure(&contenders, job.repeat, case, source.input(case)?),
        |measured| journal.with(|journal| record(journal, measured?)),
    )
}

fn measure(
    contenders: &[Contender<'_>],
    repeats: u32,
    case: u64,
    input: GeneratedInput,
) -> Result<MeasuredInput> {
    let template = template(case, &input);
    let able = contenders.iter().filter(|each| each.may_manage(input.size));
    let programs: Vec<&Program> = able.map(|each| each.program).collect();
    let timed = take_turns(&programs, repeats, &*input.test, &*input.confirm, &template)?;

    let mut timed = timed.into_iter().peekable();
    let mut rows = Vec::new();
    for repeat in 1..=repeats {
        for contender in contenders {
            let name = contender.program.name();
            let row = timed.next_if(|row| *row.solver == *name);
            let row = row.unwrap_or_else(|| not_run(name, repeat, &template));
            contender.learn_from(&row);
            rows.push(row);
        }
    }
    let has_failure = rows.iter().any(|row| row.status.is_finding());
    let failed_test = has_failure.then_some(input.test);
    Ok(MeasuredInput { rows, failed_test })
}

/// What all the rows for `input` have in common.
fn template(case: u64, input: &GeneratedInput) -> TimingRow {
    let check = input
        .test
        .has_answer()
        .then_some(TimingRow::REFERENCE_CHECK);
    TimingRow {
        case,
        source: TimingRow::GENERATED.into(),
        family: input.family.clone(),
        seed: Some(input.seed),
        unit: Unit::File,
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

impl<'a> Contender<'a> {
    fn new(program: &'a Program) -> Self {
        Self {
            program,
            least_size_too_slow: u64::MAX.into(),
        }
    }

    fn may_manage(&self, size: u64) -> bool {
        let too_slow = self.least_size_too_slow.load(Ordering::Relaxed);
        (size as f64) < SAME_SIZE * too_slow as f64
    }

    fn learn_from(&self, row: &TimingRow) {
        if row.status == Verdict::TimeLimit {
            self.least_size_too_slow
                .fetch_min(row.cells, Ordering::Relaxed);
        }
    }
}
