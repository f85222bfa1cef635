//! A run's folder, opened for reading.

use std::path::{Path, PathBuf};

use jailbreak_harness::text::grouped;

use super::{BREAKDOWN, MANIFEST, Manifest, State, TIMINGS, TimingRow, TimingsReader};
use crate::Error;

/// The rows of a run, and its `run.json`. `M` is [`Manifest`], or an `Option`
/// of it where a bare table will do.
pub struct SavedRun<M = Manifest> {
    pub folder: PathBuf,
    pub manifest: M,
    reader: TimingsReader,
    /// How many rows the run wrote, if it recorded that.
    written: Option<u64>,
}

impl SavedRun {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        if !folder.join(MANIFEST).is_file() {
            let cause = if folder.is_dir() {
                "it has no run.json"
            } else {
                "there is no such folder"
            };
            return Err(Error::in_file(
                folder,
                format!("this is not a saved run: {cause}"),
            ));
        }
        let manifest = Manifest::load(&folder.join(MANIFEST))?;
        let written = (manifest.state != State::Running).then_some(manifest.rows);
        let reader = TimingsReader::open(&folder.join(TIMINGS), written.is_none())?;
        Ok(Self {
            folder: folder.into(),
            manifest,
            reader,
            written,
        })
    }
}

impl SavedRun<Option<Manifest>> {
    /// Opens a run's folder, or a table. A `run.json` describes the table
    /// beside it only if that is `timings.csv`.
    pub fn open_folder_or_table(path: &Path) -> Result<Self, Error> {
        let table = if path.is_dir() {
            path.join(TIMINGS)
        } else {
            path.into()
        };
        let folder = table.parent().unwrap_or(path).to_owned();
        if table.ends_with(TIMINGS) && (folder.join(MANIFEST).exists() || !table.exists()) {
            let SavedRun {
                manifest,
                reader,
                written,
                ..
            } = SavedRun::open(&folder)?;
            return Ok(Self {
                folder,
                manifest: Some(manifest),
                reader,
                written,
            });
        }
        Ok(Self {
            folder,
            manifest: None,
            reader: TimingsReader::open(&table, false)?,
            written: None,
        })
    }
}

impl<M> SavedRun<M> {
    /// [`TimingsReader::next_case`], which at the end also checks that no row
    /// was lost or added.
    pub fn next_case(&mut self, rows: &mut Vec<TimingRow>) -> Result<bool, Error> {
        let has_more = self.reader.next_case(rows)?;
        if let Some(written) = self
            .written
            .filter(|&written| !has_more && written != self.reader.rows)
        {
            let [found, written] = [self.reader.rows, written].map(grouped);
            let cause = format!(
                "it has {found} rows, but the run wrote {written}; a spreadsheet may have cut it short"
            );
            return Err(Error::in_file(&self.folder.join(TIMINGS), cause));
        }
        Ok(has_more)
    }
}

/// The rows of the `breakdown.csv` in `folder`, if there is one. There are few,
/// however long the run.
pub fn read_breakdown(folder: &Path) -> Result<Vec<TimingRow>, Error> {
    let (path, mut all, mut rows) = (folder.join(BREAKDOWN), Vec::new(), Vec::new());
    if path.exists() {
        let mut reader = TimingsReader::open(&path, false)?;
        while reader.next_case(&mut rows)? {
            all.append(&mut rows);
        }
    }
    Ok(all)
}
