//! A run's folder, opened for reading.

use std::path::{Path, PathBuf};

use jailbreak_harness::text::grouped;

use super::layout::{BREAKDOWN, MANIFEST, TIMINGS};
use super::manifest::{Manifest, State};
use super::row::TimingRow;
use super::timings_reader::TimingsReader;
use crate::Error;

/// The rows of a run, and its `run.json`. `M` is [`Manifest`], or an `Option`
/// of it where a bare table will do.
pub struct SavedRun<M = Manifest> {
    pub folder: PathBuf,
    pub manifest: M,
    reader: TimingsReader,
    /// How many rows the run wrote, if it recorded that.
    rows_written: Option<u64>,
    /// Whether the other files in `folder` belong with the table.
    is_whole_folder: bool,
}

impl SavedRun {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let manifest = load_manifest(folder)?;
        let table = folder.join(TIMINGS);
        let has_stopped = manifest.state != State::Running;
        let reader = if has_stopped {
            TimingsReader::open(&table)?
        } else {
            TimingsReader::open_unfinished(&table)?
        };
        Ok(Self {
            folder: folder.into(),
            rows_written: has_stopped.then_some(manifest.rows),
            manifest,
            reader,
            is_whole_folder: true,
        })
    }
}

fn load_manifest(folder: &Path) -> Result<Manifest, Error> {
    let path = folder.join(MANIFEST);
    if path.is_file() {
        return Manifest::load(&path);
    }
    let cause = if folder.is_dir() {
        "this is not a saved run: it has no run.json"
    } else {
        "this is not a saved run: there is no such folder"
    };
    Err(Error::in_file(folder, cause))
}

/// A run's folder, or a bare table.
pub type AnyRun = SavedRun<Option<Manifest>>;

impl AnyRun {
    /// The rows of its `breakdown.csv`. A table under another name has none.
    pub fn breakdown(&self) -> Result<Vec<TimingRow>, Error> {
        if self.is_whole_folder {
            read_breakdown(&self.folder)
        } else {
            Ok(Vec::new())
        }
    }

    /// Opens a run's folder, or a table. A `run.json` describes the table
    /// beside it only if that is `timings.csv`.
    pub fn open_folder_or_table(path: &Path) -> Result<Self, Error> {
        let table = if path.is_dir() {
            path.join(TIMINGS)
        } else {
            path.into()
        };
        let folder = table.parent().unwrap_or(path);
        let stands_alone = table.exists() && !folder.join(MANIFEST).exists();
        if stands_alone || !table.ends_with(TIMINGS) {
            return Ok(Self {
                folder: folder.into(),
                manifest: None,
                reader: TimingsReader::open(&table)?,
                rows_written: None,
                is_whole_folder: table.ends_with(TIMINGS),
            });
        }
        let run = SavedRun::open(folder)?;
        Ok(Self {
            folder: run.folder,
            manifest: Some(run.manifest),
            reader: run.reader,
            rows_written: run.rows_written,
            is_whole_folder: true,
        })
    }
}

impl<M> SavedRun<M> {
    /// [`TimingsReader::next_case`], which at the end also checks that no row
    /// was lost or added.
    pub fn next_case(&mut self, rows: &mut Vec<TimingRow>) -> Result<bool, Error> {
        let has_case = self.reader.next_case(rows)?;
        if !has_case {
            self.check_row_count()?;
        }
        Ok(has_case)
    }

    fn check_row_count(&self) -> Result<(), Error> {
        if let Some(written) = self.rows_written
            && written != self.reader.rows
        {
            let cause = format!(
                "it has {} rows, but the run wrote {}; a spreadsheet may have \
                 cut it short",
                grouped(self.reader.rows),
                grouped(written)
            );
            return Err(Error::in_file(&self.folder.join(TIMINGS), cause));
        }
        Ok(())
    }
}

/// The rows of the `breakdown.csv` in `folder`, if there is one. There are few,
/// however long the run.
pub fn read_breakdown(folder: &Path) -> Result<Vec<TimingRow>, Error> {
    let path = folder.join(BREAKDOWN);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let mut reader = TimingsReader::open(&path)?;
    let mut all_rows = Vec::new();
    let mut case_rows = Vec::new();
    while reader.next_case(&mut case_rows)? {
        all_rows.append(&mut case_rows);
    }
    Ok(all_rows)
}
