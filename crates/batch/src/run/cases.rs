//! Measuring the maps on all the threads, and recording them in order.

use std::ops::Range;

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_files::Folder;
use jailbreak_report::saved::{FAILURES, TimingRow, Unit, saved_input};

use super::job::Job;
use super::journal::Journal;
use super::schedule;
use super::shared_journal::SharedJournal;
use super::turns::Turns;
use super::worker::{MeasuredGroup, PendingGroup, Worker};
use crate::input::source::{CaseCursor, CaseSource};
use crate::{interrupt, pipeline};

/// Measures the cases from `first_case` on. It stops early, with no error, at
/// an interrupt.
pub(super) fn measure_from(
    job: &Job,
    source: &CaseSource,
    turns: &Turns<'_>,
    first_case: u64,
    journal: &SharedJournal,
) -> Result<()> {
    let mut cursor = source.cursor();
    let groups = schedule::groups(job)
        .filter(|group| group.end > first_case)
        .take_while(|_| !interrupt::is_raised())
        .map(move |group| fetch_group(&mut cursor, &group, first_case));
    pipeline::ordered(
        job.threads,
        groups,
        || {
            let mut worker = Worker::new(job, source, turns);
            move |group: Result<PendingGroup>| worker.measure(group?)
        },
        |measured| journal.with(|journal| record(journal, measured?)),
    )
}

/// The cases of `group` from `first_case` on.
fn fetch_group(
    cursor: &mut CaseCursor<'_>,
    group: &Range<u64>,
    first_case: u64,
) -> Result<PendingGroup> {
    let numbers = group.start.max(first_case)..group.end;
    let cases = numbers.map(|number| cursor.fetch(number));
    Ok(PendingGroup {
        cases: cases.collect::<Result<_>>()?,
        is_whole: first_case <= group.start,
    })
}

fn record(journal: &mut Journal, group: MeasuredGroup) -> Result<()> {
    let cases = group.rows.into_iter().enumerate();
    for (index, mut rows) in cases.filter(|(_, rows)| !rows.is_empty()) {
        journal.add_case(&mut rows, |folder, row| {
            save_failure(folder, row, &group.input, index)
        })?;
    }
    journal.flush()
}

/// Saves the input on which `row` failed. For a solver, that is the map at
/// `index` in the group's `file`. For a program, it is the whole file.
fn save_failure(folder: &Folder, row: &TimingRow, file: &TestFile, index: usize) -> Result<()> {
    let name = saved_input(FAILURES, row);
    if row.unit == Unit::Map {
        let one_case = TestFile {
            maps: vec![file.maps[index].clone()],
            answers: vec![file.answers[index]],
        };
        folder.write_test(name, &one_case)?;
    } else {
        folder.write_test(name, file)?;
    }
    Ok(())
}
