//! Timing the programs on one file. They take turns, so that each meets the
//! machine in the same state.

use anyhow::Result;
use jailbreak_harness::{Program, Run, Test, Verdict, control_time};
use jailbreak_report::saved::{TimingRow, Usage};

use super::schedule::rotation;
use super::workload::Confirm;
use crate::interrupt;

/// Runs each program on `test`, and gives a row for each repeat and program.
/// The rows take all that describes the input from `template`.
pub(super) fn take_turns(
    programs: &[&Program],
    repeats: u32,
    test: &dyn Test,
    confirm: &Confirm<'_>,
    template: &TimingRow,
) -> Result<Vec<TimingRow>> {
    // Families and sizes come round in cycles, and the order of the programs
    // must not follow them. The number of bits that are set has no cycle.
    let first_turn = (template.case / template.maps).count_ones();
    let mut rows = vec![TimingRow::default(); programs.len() * repeats as usize];
    let mut control_before = control_time();
    for repeat in 0..repeats {
        for index in rotation(programs.len(), u64::from(first_turn + repeat)) {
            let program = programs[index];
            let run = program.run(test, interrupt::CANCEL.into())?;
            let control_after = control_time();
            let control = (control_before + control_after) / 2;
            control_before = control_after;

            let usage = Usage {
                memory_bytes: (run.memory > 0).then_some(run.memory),
                instructions: run.instructions,
                control_nanoseconds: Some(control.as_nanos() as u64),
            };
            rows[repeat as usize * programs.len() + index] = TimingRow {
                solver: program.name().into(),
                repeat: repeat + 1,
                answer: template.expected.and_then(|_| sum_of_answers(&run)),
                nanoseconds: run.time.as_nanos() as u64,
                status: run.verdict,
                failing_case_index: run.case.filter(|_| template.expected.is_some()),
                detail: run.detail,
                usage,
                ..template.clone()
            };
        }
    }
    confirm_failures(confirm, &rows)?;
    Ok(rows)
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
