//! A run's folder, opened for reading.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use jailbreak_harness::text::grouped;

use super::{MANIFEST, Manifest, Row, State, TIMINGS, TimingsReader, whole_lines};
use crate::Error;

/// A `run.json` and the rows beside it.
pub struct SavedRun {
    pub folder: PathBuf,
    pub manifest: Manifest,
    reader: TimingsReader,
}

impl SavedRun {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        if !folder.join(MANIFEST).is_file() {
            let cause = if folder.is_dir() { "it has no run.json" } else { "there is no such folder" };
            return Err(Error::in_file(folder, format!("this is not a saved run: {cause}")));
        }
        let manifest = Manifest::load(&folder.join(MANIFEST))?;
        let path = folder.join(TIMINGS);
        let unreadable = |error| Error::in_file(&path, error);
        let file = File::open(&path).map_err(unreadable)?;
        let length =
            if manifest.state == State::Running { whole_lines(&file).map_err(unreadable)? } else { u64::MAX };
        Ok(Self { folder: folder.into(), manifest, reader: TimingsReader::new(file.take(length), &path)? })
    }

    /// [`TimingsReader::next_case`], which at the end also checks that no row was lost or added.
    pub fn next_case(&mut self, rows: &mut Vec<Row>) -> Result<bool, Error> {
        let has_more = self.reader.next_case(rows)?;
        let (found, written) = (self.reader.rows, self.manifest.rows);
        if !has_more && self.manifest.state != State::Running && found != written {
            let cause = format!(
                "it has {} rows, but the run wrote {}; a spreadsheet may have cut it short",
                grouped(found),
                grouped(written)
            );
            return Err(Error::in_file(&self.folder.join(TIMINGS), cause));
        }
        Ok(has_more)
    }
}
