//! Timing the programs on one file. They take turns, so that each meets the
//! machine in the same state.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use jailbreak_harness::{Program, Run, Test, Verdict, control_time};
use jailbreak_report::saved::{TimingRow, Usage};

use super::job::Job;
use super::schedule::rotation;
use super::startup::StartupMeter;
use super::workload::Confirm;
use crate::interrupt;

/// Times some programs on any number of files, from any number of threads.
#[derive(Clone)]
pub(super) struct Turns<'a> {
    pub programs: Vec<&'a Program>,
    /// The numbers of the runs that each makes on a file.
    pub repeats: Range<u32>,
    pub startup: &'a StartupMeter,
}

impl<'a> Turns<'a> {
    /// All the job's programs and repeats.
    pub fn new(job: &'a Job, startup: &'a StartupMeter) -> Self {
        Self {
            programs: job.each_program().collect(),
            repeats: 1..job.repeat + 1,
            startup,
        }
    }

    /// The same, with only the programs for which `keep` holds.
    pub fn only(&self, keep: impl Fn(&Program) -> bool) -> Self {
        let mut fewer = self.clone();
        fewer.programs.retain(|program| keep(program));
        fewer
    }

    /// Gives a row for each repeat and program, in that order. The rows take all
    /// that describes the input from `template`.
    pub fn take(
        &self,
        test: &dyn Test,
        confirm: &Confirm<'_>,
        template: &TimingRow,
    ) -> Result<Vec<TimingRow>> {
        self.startup.before_file(&self.programs)?;
        // Families and sizes come round in cycles, and the order of the programs
        // must not follow them. The number of bits that are set has no cycle.
        let first_turn = (template.case / template.maps).count_ones();
        let mut rows = Vec::new();
        let mut control_before = control_time();
        for repeat in self.repeats.clone() {
            let first_row = rows.len();
            rows.resize(first_row + self.programs.len(), TimingRow::default());
            for index in rotation(self.programs.len(), u64::from(first_turn + repeat)) {
                let program = self.programs[index];
                let run = program.run(test, interrupt::CANCEL.into())?;
                let control_after = control_time();
                let control = (control_before + control_after) / 2;
                control_before = control_after;
                rows[first_row + index] = TimingRow {
                    solver: program.name().into(),
                    repeat,
                    ..row_for(run, control, template)
                };
            }
        }
        confirm_failures(confirm, &rows)?;
        Ok(rows)
    }
}

fn row_for(run: Run, control: Duration, template: &TimingRow) -> TimingRow {
    // Only a file of maps has cases, each with a number for its answer.
    let has_maps = template.expected.is_some();
    TimingRow {
        answer: has_maps.then(|| sum_of_answers(&run)).flatten(),
        nanoseconds: run.time.as_nanos() as u64,
        status: run.verdict,
        failing_case_index: run.case.filter(|_| has_maps),
        usage: Usage {
            memory_bytes: (run.memory > 0).then_some(run.memory),
            instructions: run.instructions,
            control_nanoseconds: Some(control.as_nanos() as u64),
        },
        detail: run.detail,
        ..template.clone()
    }
}

/// Fails if the test is to blame for any failure among `rows`.
fn confirm_failures(confirm: &Confirm<'_>, rows: &[TimingRow]) -> Result<()> {
    let mut confirmed: Vec<Verdict> = Vec::new();
    for row in rows {
        if row.status.is_failure() && !confirmed.contains(&row.status) {
            confirm(row.status)?;
            confirmed.push(row.status);
        }
    }
    Ok(())
}

/// `None` unless the program ran to its end and printed only numbers.
fn sum_of_answers(run: &Run) -> Option<i64> {
    if !run.finished() {
        return None;
    }
    run.tokens()
        .try_fold(0_i64, |sum, token| sum.checked_add(token.parse().ok()?))
}
