//! The measurements that depend on the results of all the cases.

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_report::saved::{FAILURES, SLOWEST, TimingRow, saved_input};

use super::job::Job;
use super::shared_journal::SharedJournal;
use super::{breakdown, slowest};

/// Finds each solver's slowest map, and times the programs by family and size.
/// It does nothing for a resumed run that has already done so.
///
/// The journal is not locked during a measurement, so that an interrupted run
/// can take it and close it.
pub(super) fn measure(job: &Job, journal: &SharedJournal) -> Result<()> {
    if journal.with(|journal| Ok(journal.is_followed_up))? {
        return Ok(());
    }
    let summary = journal.with(|journal| Ok(journal.summary.clone()))?;

    let slowest_maps = slowest::find(job, &summary)?;
    let parts = breakdown::measure(job, &summary, |row, input| {
        save_input(journal, FAILURES, row, input)
    })?;
    let manifest = journal.with(|journal| {
        journal.manifest.slowest = slowest_maps;
        Ok(journal.manifest.clone())
    })?;

    // A generated map can be made again from its row, so it is not saved.
    if !job.source.is_generated() {
        let rows = summary.slowest_maps(&manifest);
        slowest::for_each_map(&job.source, &rows, |row, map| {
            save_input(journal, SLOWEST, row, &TestFile::new(vec![map.clone()]))
        })?;
    }
    journal.with(|journal| journal.follow_up(parts))
}

fn save_input(
    journal: &SharedJournal,
    subfolder: &str,
    row: &TimingRow,
    input: &TestFile,
) -> Result<()> {
    let name = saved_input(subfolder, row);
    journal.with(|journal| journal.folder.write_test(name, input))?;
    Ok(())
}
