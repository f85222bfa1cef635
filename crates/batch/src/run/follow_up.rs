//! The measurements that depend on the results of all the cases.

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_report::saved::{FAILURES, SLOWEST, SlowCase, TimingRow};
use jailbreak_report::summary::Summary;

use super::job::Job;
use super::shared_journal::SharedJournal;
use super::turns::Turns;
use super::workload::Workload;
use super::{breakdown, extra_rounds, slowest};
use crate::input::source::CaseSource;

/// Finds each solution's slowest input, times the programs by family and size, and
/// goes on timing them while a gate is undecided.
///
/// The journal is not locked during a measurement, so that an interrupted run
/// can take it and close it.
pub(super) fn measure(job: &Job, turns: &Turns<'_>, journal: &SharedJournal) -> Result<()> {
    let summary = journal.with(|journal| Ok(journal.summary.clone()))?;
    let right = turns.only(|program| {
        let stats = summary.program(program.name());
        stats.is_some_and(|stats| !stats.failed)
    });

    let mut slowest = Vec::new();
    let mut rows = Vec::new();
    if let Workload::Maps(source) = &job.workload {
        slowest = slowest_maps(job, source, &summary, journal)?;
        rows = breakdown::measure(job, source, &right, &summary, |row, input| {
            journal.save_input(FAILURES, row, input)
        })?;
    }
    journal.record_startup(turns.startup)?;
    extra_rounds::measure(job, &right, journal, &mut rows)?;

    for program in right.programs {
        if let Some(row) = slowest::file_of(program, job, &summary)? {
            journal.save_input(SLOWEST, &row, &*slowest::make_file(job, &row)?)?;
            slowest.push(row);
        }
    }
    journal.with(|journal| {
        journal.manifest.slowest = slowest.iter().map(SlowCase::from).collect();
        journal.follow_up(rows)
    })
}

/// A generated map can be made again from its row, so only others are saved.
fn slowest_maps(
    job: &Job,
    source: &CaseSource,
    summary: &Summary,
    journal: &SharedJournal,
) -> Result<Vec<TimingRow>> {
    let rows = slowest::maps(job, source, summary)?;
    if !source.is_generated() {
        slowest::for_each_map(source, &rows, |row, map| {
            journal.save_input(SLOWEST, row, &TestFile::new(vec![map.clone()]))
        })?;
    }
    Ok(rows)
}
