//! The measurements that depend on the results of all the cases.

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_harness::{Program, Test};
use jailbreak_report::saved::{FAILURES, SLOWEST, SlowCase, TimingRow, saved_input};
use jailbreak_report::summary::Summary;

use super::job::Job;
use super::shared_journal::SharedJournal;
use super::workload::Workload;
use super::{breakdown, slowest};
use crate::input::source::CaseSource;

/// Finds each solution's slowest input, and times the programs by family and
/// size. It does nothing for a resumed run that has already done so.
///
/// The journal is not locked during a measurement, so that an interrupted run
/// can take it and close it.
pub(super) fn measure(job: &Job, journal: &SharedJournal) -> Result<()> {
    if journal.with(|journal| Ok(journal.is_followed_up))? {
        return Ok(());
    }
    let summary = journal.with(|journal| Ok(journal.summary.clone()))?;
    let right_programs: Vec<&Program> = job
        .each_program()
        .filter(|program| {
            summary
                .program(program.name())
                .is_some_and(|stats| !stats.failed)
        })
        .collect();

    let mut slowest = Vec::new();
    let mut parts = Vec::new();
    if let Workload::Maps(source) = &job.workload {
        slowest = slowest_maps(job, source, &summary, journal)?;
        parts = breakdown::measure(job, source, &right_programs, &summary, |row, input| {
            save_input(journal, FAILURES, row, input)
        })?;
    }
    for program in right_programs {
        if let Some(row) = slowest::file_of(program, job, &summary)? {
            let file = slowest::make_file(job, &row)?;
            save_input(journal, SLOWEST, &row, &*file)?;
            slowest.push(row);
        }
    }
    journal.with(|journal| {
        journal.manifest.slowest = slowest.iter().map(SlowCase::from).collect();
        journal.follow_up(parts)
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
            save_input(journal, SLOWEST, row, &TestFile::new(vec![map.clone()]))
        })?;
    }
    Ok(rows)
}

fn save_input(
    journal: &SharedJournal,
    subfolder: &str,
    row: &TimingRow,
    input: &dyn Test,
) -> Result<()> {
    let name = saved_input(subfolder, row);
    journal.with(|journal| journal.folder.write_test(name, input))?;
    Ok(())
}
