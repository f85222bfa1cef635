//! A run's folder while it is being written.
//!
//! `timings.csv` is the only record of progress. Rows go to it in order, a line
//! each, so whatever stops a run leaves a prefix of the whole file. `run.json`
//! says `finished` only once the rows and the summary are on disk.

use std::fs::File;
use std::io::{self, Seek, Write};

use anyhow::{Context, Result};
use jailbreak_harness::Error;
use jailbreak_report::html;
use jailbreak_report::saved::{
    BREAKDOWN, MANIFEST, Manifest, REPORT, Row, RunFolder, SUMMARY, State, TIMINGS, TimingsWriter,
    read_breakdown,
};
use jailbreak_report::summary::Summary;
use sha2::{Digest, Sha256};

use super::CompletedRun;
use super::resume::SavedProgress;
use jailbreak_files::Folder;

pub struct Journal {
    pub folder: Folder,
    pub manifest: Manifest,
    pub summary: Summary,
    /// Whether the measurements that follow the last case are done.
    pub is_followed_up: bool,
    writer: TimingsWriter<TimingsFile>,
    /// The first rows of a case, which an earlier process wrote before it died.
    partial_case: Vec<Row>,
}

struct TimingsFile {
    /// `None` after a failed write. A second try could repeat the bytes that
    /// the first did get out.
    file: Option<File>,
    /// Of all that is in it.
    hasher: Sha256,
}

impl Write for TimingsFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self
            .file
            .take()
            .ok_or_else(|| io::Error::other("an earlier write failed"))?;
        file.write_all(bytes)?;
        self.hasher.update(bytes);
        self.file = Some(file);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Journal {
    /// Marks the run as under way, and goes on after `done`. Anything else in
    /// `timings.csv` is cut off.
    pub fn open(folder: Folder, mut manifest: Manifest, done: SavedProgress) -> Result<Self> {
        let SavedProgress {
            length,
            hasher,
            summary,
            partial_case,
            ..
        } = done;
        let is_followed_up = manifest.state == State::Finished && summary.cases == manifest.cases;
        manifest.state = State::Running;
        if folder.is_in_place() {
            folder.adopt(&[MANIFEST.into(), TIMINGS.into()])?;
        }
        write_manifest(&folder, &manifest)?;
        // Windows does not let a file that is opened for appending be
        // truncated.
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.current.join(TIMINGS));
        let file = file
            .and_then(|mut file| {
                file.set_len(length)
                    .and_then(|()| file.seek(io::SeekFrom::End(0)))
                    .map(|_| file)
            })
            .with_context(|| cannot_write(&folder))?;
        let mut writer = TimingsWriter::appending(TimingsFile {
            file: Some(file),
            hasher,
        });
        if length == 0 {
            writer
                .write_header()
                .and_then(|()| writer.flush())
                .with_context(|| cannot_write(&folder))?;
        }
        let mut journal = Self {
            folder,
            manifest,
            summary,
            is_followed_up,
            writer,
            partial_case,
        };
        if is_followed_up {
            journal
                .summary
                .add_parts(&read_breakdown(&journal.folder.current)?);
        }
        Ok(journal)
    }

    /// Adds the rows of one case. `save_failure` first gets those whose input
    /// should be kept.
    pub fn add_case(
        &mut self,
        rows: &mut [Row],
        mut save_failure: impl FnMut(&Folder, &Row) -> Result<()>,
    ) -> Result<()> {
        let partial_case = std::mem::take(&mut self.partial_case);
        rows[..partial_case.len()].clone_from_slice(&partial_case);
        let mut to_keep = rows
            .iter()
            .filter(|row| row.status.is_finding() && self.summary.would_keep(row));
        to_keep.try_for_each(|row| save_failure(&self.folder, row))?;
        rows[partial_case.len()..]
            .iter()
            .try_for_each(|row| self.writer.write(row))
            .with_context(|| cannot_write(&self.folder))?;
        self.summary.add_case(rows);
        Ok(())
    }

    /// Records the last measurements: `parts` are the rows of `breakdown.csv`.
    pub fn follow_up(&mut self, mut parts: Vec<Row>) -> Result<()> {
        if !parts.is_empty() {
            parts.sort_by_key(|row| row.case);
            let mut table = TimingsWriter::appending(Vec::new());
            table.write_header()?;
            parts
                .iter()
                .try_for_each(|row| table.write(row))
                .and_then(|()| table.flush())?;
            self.folder.write(BREAKDOWN, table.get_ref())?;
            self.summary.add_parts(&parts);
        }
        self.is_followed_up = true;
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer
            .flush()
            .with_context(|| cannot_write(&self.folder))
    }

    /// Writes the summary, the state and the report.
    pub fn close(mut self) -> Result<CompletedRun> {
        self.flush()?;
        let Self {
            mut folder,
            mut manifest,
            summary,
            is_followed_up,
            partial_case,
            writer,
        } = self;
        let TimingsFile { file, hasher } = writer.get_ref();
        file.iter()
            .try_for_each(File::sync_all)
            .with_context(|| cannot_write(&folder))?;
        let timings_digest = hex::encode(hasher.clone().finalize());
        manifest.timings_sha256 = Some(timings_digest.clone());
        manifest.rows = summary.rows + partial_case.len() as u64;
        manifest.state = if is_followed_up {
            State::Finished
        } else {
            State::Interrupted
        };
        if manifest.state == State::Interrupted && manifest.rows == 0 && !folder.is_in_place() {
            // There is nothing to replace the old results with.
            folder.write_in_place();
            return Err(Error::Cancelled.into());
        }
        let mut table = Vec::new();
        summary.write_csv(&mut table)?;
        folder.write(SUMMARY, &table)?;
        let page = html::page(
            &summary,
            &manifest,
            RunFolder {
                path: &folder.path,
                files: &folder.current,
            },
        );
        folder.write(REPORT, page.as_bytes())?;
        write_manifest(&folder, &manifest)?;
        if folder.is_in_place() {
            folder.record_digest(TIMINGS, timings_digest)?;
        } else {
            folder.commit()?;
            folder.write_in_place();
        }
        Ok(CompletedRun {
            folder: folder.path.clone(),
            manifest,
            summary,
        })
    }
}

fn cannot_write(folder: &Folder) -> String {
    format!("cannot write {}", folder.path.join(TIMINGS).display())
}

fn write_manifest(folder: &Folder, manifest: &Manifest) -> Result<()> {
    folder
        .write(
            MANIFEST,
            (serde_json::to_string_pretty(manifest)? + "\n").as_bytes(),
        )
        .map(drop)
}
