//! A run's folder while it is being written.
//!
//! `timings.csv` is the only record of progress. Rows go to it in order, a line
//! each, so whatever stops a run leaves a prefix of the whole file. `run.json`
//! says `finished` only once the rows and the summary are on disk.

use std::mem;

use anyhow::{Context, Result};
use jailbreak_files::Folder;
use jailbreak_harness::Error;
use jailbreak_pages::html;
use jailbreak_report::RunResults;
use jailbreak_report::saved::{
    BREAKDOWN, Format, MANIFEST, Manifest, RATIOS, REPORT, RunFolder, SUMMARY, State, TIMINGS,
    TimingRow, TimingsWriter, read_breakdown,
};
use jailbreak_report::summary::Summary;
use sha2::Sha256;

use super::completed::CompletedRun;
use super::saved_progress::SavedProgress;
use super::timings_file::TimingsFile;

/// The files of a run that is under way, and the summary of its rows so far.
pub(super) struct Journal {
    pub folder: Folder,
    pub manifest: Manifest,
    pub summary: Summary,
    /// Whether the measurements that follow the last case are done.
    pub is_followed_up: bool,
    writer: TimingsWriter<TimingsFile>,
    /// The first rows of a case, which an earlier process wrote before it died.
    partial_case: Vec<TimingRow>,
}

impl Journal {
    /// Marks the run as under way, and goes on after what is `saved`. Anything
    /// else in `timings.csv` is cut off.
    pub fn open(folder: Folder, mut manifest: Manifest, saved: SavedProgress) -> Result<Self> {
        let is_followed_up =
            manifest.state == State::Finished && saved.summary.cases == manifest.cases;
        manifest.state = State::Running;
        if folder.is_in_place() {
            folder.adopt(&[MANIFEST.into(), TIMINGS.into()])?;
        }
        write_manifest(&folder, &manifest)?;
        let writer = open_timings(&folder, manifest.format, saved.length, saved.hasher)
            .with_context(|| cannot_write_timings(&folder))?;

        let mut journal = Self {
            folder,
            manifest,
            summary: saved.summary,
            is_followed_up,
            writer,
            partial_case: saved.partial_case,
        };
        if is_followed_up {
            let parts = read_breakdown(&journal.folder.current)?;
            journal.summary.add_breakdown(&parts);
        }
        Ok(journal)
    }

    /// Adds the rows of one case. `save_failure` first gets those whose input
    /// should be kept, so that no such row is on disk without its input.
    pub fn add_case(
        &mut self,
        rows: &mut [TimingRow],
        mut save_failure: impl FnMut(&Folder, &TimingRow) -> Result<()>,
    ) -> Result<()> {
        // Rows that are already in the file replace their new measurements.
        let written = mem::take(&mut self.partial_case);
        rows[..written.len()].clone_from_slice(&written);

        for row in rows.iter() {
            if row.status.is_finding() && self.summary.would_keep(row) {
                save_failure(&self.folder, row)?;
            }
        }
        for row in &rows[written.len()..] {
            self.writer
                .write(row)
                .with_context(|| cannot_write_timings(&self.folder))?;
        }
        self.summary.add_case(rows);
        Ok(())
    }

    /// Records the last measurements: `parts` are the rows of `breakdown.csv`.
    pub fn follow_up(&mut self, mut parts: Vec<TimingRow>) -> Result<()> {
        if !parts.is_empty() {
            parts.sort_by_key(|row| row.case);
            write_breakdown(&self.folder, self.manifest.format, &parts)?;
            self.summary.add_breakdown(&parts);
        }
        self.is_followed_up = true;
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer
            .flush()
            .with_context(|| cannot_write_timings(&self.folder))
    }

    /// Writes the summary, the report and the final state.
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
        let timings = writer.get_ref();
        timings
            .sync()
            .with_context(|| cannot_write_timings(&folder))?;

        manifest.timings_sha256 = Some(timings.digest());
        manifest.rows = summary.rows + partial_case.len() as u64;
        manifest.state = if is_followed_up {
            State::Finished
        } else {
            State::Interrupted
        };
        if manifest.state == State::Interrupted && manifest.rows == 0 && !folder.is_in_place() {
            // There is nothing to replace the old results with, so the staged
            // run is dropped.
            folder.write_in_place();
            return Err(Error::Cancelled.into());
        }

        let results = RunResults::new(manifest, summary);
        write_results(&folder, &results)?;
        write_manifest(&folder, &results.manifest)?;
        publish(&mut folder, timings.digest())?;
        Ok(CompletedRun {
            folder: folder.path.clone(),
            results,
        })
    }
}

/// Opens `timings.csv` after its first `length` bytes, and writes the header if
/// that leaves it empty.
fn open_timings(
    folder: &Folder,
    format: Format,
    length: u64,
    hasher: Sha256,
) -> Result<TimingsWriter<TimingsFile>> {
    let file = TimingsFile::open(&folder.current.join(TIMINGS), length, hasher)?;
    let mut writer = TimingsWriter::appending(file, format);
    if length == 0 {
        writer.write_header()?;
        writer.flush()?;
    }
    Ok(writer)
}

fn cannot_write_timings(folder: &Folder) -> String {
    format!("cannot write {}", folder.path.join(TIMINGS).display())
}

fn write_manifest(folder: &Folder, manifest: &Manifest) -> Result<()> {
    let text = serde_json::to_string_pretty(manifest)? + "\n";
    folder.write(MANIFEST, text.as_bytes())?;
    Ok(())
}

fn write_breakdown(folder: &Folder, format: Format, parts: &[TimingRow]) -> Result<()> {
    let mut table = TimingsWriter::appending(Vec::new(), format);
    table.write_header()?;
    for row in parts {
        table.write(row)?;
    }
    table.flush()?;
    folder.write(BREAKDOWN, table.get_ref())?;
    Ok(())
}

/// Writes the files that are worked out from the rows.
fn write_results(folder: &Folder, results: &RunResults) -> Result<()> {
    let mut table = Vec::new();
    results.summary.write_csv(results.subject(), &mut table)?;
    folder.write(SUMMARY, &table)?;

    if let Some(speed) = &results.speed {
        let mut table = Vec::new();
        speed.write_csv(&mut table)?;
        folder.write(RATIOS, &table)?;
    }

    let location = RunFolder {
        path: &folder.path,
        files: &folder.current,
    };
    let page = html::page(results, location);
    folder.write(REPORT, page.as_bytes())?;
    Ok(())
}

/// Leaves all the run's files in place, each with its digest in the record.
fn publish(folder: &mut Folder, timings_digest: String) -> Result<()> {
    if folder.is_in_place() {
        return folder.record_digest(TIMINGS, timings_digest);
    }
    folder.commit()?;
    // This removes the staging folder, which holds the replaced files.
    folder.write_in_place();
    Ok(())
}
