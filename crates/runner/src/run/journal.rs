//! A run's folder while it is being written.
//!
//! `timings.csv` is the only record of progress. Rows go to it in order, a line each, so whatever stops a run leaves
//! a prefix of the whole file. `run.json` says `finished` only once the rows and the summary are on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_report::html;
use jailbreak_report::saved::{
    FAILURES, MANIFEST, Manifest, REPORT, Row, SLOWEST, SUMMARY, State, TIMINGS, TimingsReader,
    TimingsWriter, whole_lines,
};
use jailbreak_report::summary::Summary;

use super::CompletedRun;
use crate::output::{Contents, Folder};

pub const CONTENTS: Contents = Contents {
    other_files: saved_inputs,
    ..Contents::new("jailbreak-run-", &[MANIFEST, TIMINGS, SUMMARY, REPORT])
};

pub struct Journal {
    pub folder: Folder,
    pub manifest: Manifest,
    pub summary: Summary,
    file: File,
    writer: TimingsWriter<FailsOnce>,
    /// The first rows of a case, which an earlier process wrote before it died.
    partial_case: Vec<Row>,
}

/// After one failed write, it takes no more. A second try could repeat the bytes that the first did get out.
struct FailsOnce(Option<File>);

impl Write for FailsOnce {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.0.take().ok_or_else(|| io::Error::other("an earlier write failed"))?;
        file.write_all(bytes)?;
        self.0 = Some(file);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Journal {
    pub fn begin(folder: Folder, manifest: Manifest) -> Result<Self> {
        let mut journal = Self::open(folder, manifest)?;
        journal.truncate(0)?;
        Ok(journal)
    }

    /// Continues an earlier run, and returns the first case that it does not have whole.
    /// `planned` gives the number and the count of rows of each case that the run should have.
    pub fn resume(
        folder: Folder,
        manifest: Manifest,
        mut planned: impl Iterator<Item = (u64, usize)>,
    ) -> Result<(Self, u64)> {
        let mut journal = Self::open(folder, manifest)?;
        let path = journal.timings();
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let length = whole_lines(&file)?;
        let mut next = 1;
        if length > 0 {
            let (mut reader, mut rows) = (TimingsReader::open(&path, true)?, Vec::new());
            let edited = |how: String| {
                format!("cannot resume: {} was edited after the run wrote it: {how}", path.display())
            };
            if !reader.is_as_written() {
                bail!(edited("its columns or separators have changed".into()));
            }
            while reader.next_case(&mut rows)? {
                match planned
                    .next()
                    .filter(|&(case, _)| case == rows[0].case && journal.partial_case.is_empty())
                {
                    Some((case, count)) if rows.len() == count => {
                        journal.summary.add_case(&rows);
                        next = case + 1;
                    }
                    Some((_, count)) if rows.len() < count => {
                        journal.partial_case = std::mem::take(&mut rows);
                    }
                    _ => bail!(edited(format!(
                        "rows are missing or duplicated at or before case {}",
                        rows[0].case
                    ))),
                }
            }
        }
        journal.truncate(length)?;
        Ok((journal, next))
    }

    fn open(folder: Folder, mut manifest: Manifest) -> Result<Self> {
        manifest.state = State::Running;
        if !folder.current.join(MANIFEST).exists() {
            write_manifest(&folder, &manifest)?;
        }
        let path = folder.current.join(TIMINGS);
        let file = File::options()
            .append(true)
            .create(true)
            .open(&path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let writer = TimingsWriter::appending(FailsOnce(Some(file.try_clone()?)));
        Ok(Self { folder, manifest, summary: Summary::default(), file, writer, partial_case: Vec::new() })
    }

    /// Marks the run as under way, and cuts `timings.csv` to the bytes that are valid.
    fn truncate(&mut self, length: u64) -> Result<()> {
        write_manifest(&self.folder, &self.manifest)?;
        self.file.set_len(length).with_context(|| self.cannot_write())?;
        if length == 0 {
            self.writer.write_header().with_context(|| self.cannot_write())?;
        }
        self.flush()
    }

    fn timings(&self) -> PathBuf {
        self.folder.current.join(TIMINGS)
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.timings().display())
    }

    /// Adds the rows of one case. `save_failure` first gets those whose input should be kept.
    pub fn add_case(
        &mut self,
        rows: &mut [Row],
        mut save_failure: impl FnMut(&Folder, &Row) -> Result<()>,
    ) -> Result<()> {
        let partial_case = std::mem::take(&mut self.partial_case);
        rows[..partial_case.len()].clone_from_slice(&partial_case);
        let mut to_keep = rows.iter().filter(|row| row.status.is_finding() && self.summary.would_keep(row));
        to_keep.try_for_each(|row| save_failure(&self.folder, row))?;
        rows[partial_case.len()..]
            .iter()
            .try_for_each(|row| self.writer.write(row))
            .with_context(|| self.cannot_write())?;
        self.summary.add_case(rows);
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().with_context(|| self.cannot_write())
    }

    /// Writes the summary, the state and the report.
    pub fn close(mut self) -> Result<CompletedRun> {
        self.flush()?;
        self.file.sync_all().with_context(|| self.cannot_write())?;
        let Self { mut folder, mut manifest, summary, partial_case, .. } = self;
        manifest.rows = summary.rows + partial_case.len() as u64;
        manifest.state = if summary.cases == manifest.cases { State::Finished } else { State::Interrupted };
        let mut table = Vec::new();
        summary.write_csv(&mut table)?;
        folder.write(SUMMARY, &table)?;
        write_manifest(&folder, &manifest)?;
        folder.commit()?;
        folder.write(REPORT, html::page(&summary, &manifest, &folder.path).as_bytes())?;
        Ok(CompletedRun { folder: folder.path.clone(), manifest, summary })
    }
}

fn write_manifest(folder: &Folder, manifest: &Manifest) -> Result<()> {
    folder.write(MANIFEST, (serde_json::to_string_pretty(manifest)? + "\n").as_bytes()).map(drop)
}

/// The inputs that a run has saved in `folder`.
fn saved_inputs(folder: &Path) -> Vec<PathBuf> {
    let is_saved_input = |name: &str| {
        let number = name
            .strip_prefix("case-")
            .or_else(|| name.strip_prefix("file-"))
            .and_then(|rest| rest.split_once('.'));
        number
            .is_some_and(|(number, ending)| number.parse::<u64>().is_ok() && ["in", "ans"].contains(&ending))
    };
    let of_kind = |kind: &'static str| {
        let names =
            fs::read_dir(folder.join(kind)).into_iter().flatten().flatten().map(|entry| entry.file_name());
        names.filter(|name| name.to_str().is_some_and(is_saved_input)).map(|name| Path::new(kind).join(name))
    };
    [FAILURES, SLOWEST].into_iter().flat_map(of_kind).collect()
}
