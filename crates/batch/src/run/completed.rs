//! What a run gives back.

use std::path::PathBuf;

use jailbreak_pages::replay;
use jailbreak_report::RunResults;
use jailbreak_report::saved::{FAILURES, RunFolder, SLOWEST, TimingRow, Unit, saved_input};

use crate::shell::runnable;

/// The failures that are shown. The page and the tables have more.
const FAILURES_SHOWN: usize = 5;

/// A run whose files are all written. It may have been interrupted.
pub struct CompletedRun {
    pub folder: PathBuf,
    pub results: RunResults,
}

/// A row whose input is in the run's folder.
pub struct SavedRow {
    pub row: TimingRow,
    pub path: PathBuf,
}

impl CompletedRun {
    pub fn first_failures(&self) -> Vec<SavedRow> {
        let rows = self.results.summary.first_failures(FAILURES_SHOWN);
        rows.into_iter()
            .map(|row| self.saved(FAILURES, row.clone()))
            .collect()
    }

    /// Each right program's slowest file.
    pub fn slowest_files(&self) -> Vec<SavedRow> {
        let RunResults {
            summary, manifest, ..
        } = &self.results;
        let rows = summary.slowest_inputs(manifest).into_iter();
        rows.filter(|row| row.unit == Unit::File)
            .map(|row| self.saved(SLOWEST, row))
            .collect()
    }

    /// The command that gives `row` again, if its input is to be had.
    pub fn replay(&self, row: &TimingRow) -> Option<String> {
        replay::command(&self.results.manifest, RunFolder::at(&self.folder), row).map(runnable)
    }

    fn saved(&self, subfolder: &str, row: TimingRow) -> SavedRow {
        let path = self.folder.join(saved_input(subfolder, &row));
        SavedRow { row, path }
    }
}
