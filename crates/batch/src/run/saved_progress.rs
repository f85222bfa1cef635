//! Reading how far an earlier run got, and checking that nobody has edited its
//! `timings.csv`.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::mem;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use jailbreak_harness::Verdict;
use jailbreak_report::saved::{
    Format, MANIFEST, Manifest, TimingRow, TimingsReader, TimingsWriter, cases_in, whole_lines,
};
use jailbreak_report::summary::Summary;
use sha2::{Digest, Sha256};

use super::job::Job;
use super::schedule;

/// The start of every message about an edit.
const EDITED: &str = "it was edited after the run wrote it";

/// What is already in `timings.csv`.
#[derive(Default)]
pub(super) struct SavedProgress {
    /// The number of bytes up to the end of the last whole row.
    pub length: u64,
    /// It has been given those bytes.
    pub hasher: Sha256,
    /// The summary of the cases that have all their rows.
    pub summary: Summary,
    /// The number of the last such case, or 0.
    pub last_whole_case: u64,
    /// The rows of the case after it, if that has only some.
    pub partial_case: Vec<TimingRow>,
}

impl SavedProgress {
    /// Reads the table at `path`, whose rows must be those that `job` plans.
    /// The `earlier` run's manifest loses its digest if that covers rows which
    /// the table no longer has.
    pub fn read(path: &Path, job: &Job, earlier: &mut Manifest) -> Result<Self> {
        let mut progress = Self::default();
        if path.exists() {
            progress.hash_lines(path, earlier)?;
        }
        if progress.length == 0 {
            earlier.timings_sha256 = None;
        } else {
            progress.read_cases(path, job)?;
        }
        Ok(progress)
    }

    /// Hashes the whole lines, and checks the header and the digest that the
    /// run recorded.
    fn hash_lines(&mut self, path: &Path, earlier: &mut Manifest) -> Result<()> {
        let file = File::open(path)?;
        check_header(&file, earlier.format)?;
        self.length = whole_lines(&file)?;

        // The recorded digest covers the header and so many rows.
        let mut lines = 0;
        for line in BufReader::new(file.take(self.length)).split(b'\n') {
            self.hasher.update(line?);
            self.hasher.update(b"\n");
            if lines == earlier.rows
                && let Some(recorded) = &earlier.timings_sha256
            {
                ensure!(
                    hex::encode(self.hasher.clone().finalize()) == *recorded,
                    "{EDITED}: its digest is not the one in {MANIFEST}"
                );
            }
            lines += 1;
        }
        if lines <= earlier.rows {
            // The rows that are missing from the end will be measured again.
            earlier.timings_sha256 = None;
        }
        Ok(())
    }

    /// A run that was killed has no digest of its last rows, so they must at
    /// least be the rows that were planned.
    fn read_cases(&mut self, path: &Path, job: &Job) -> Result<()> {
        let mut planned_cases = schedule::cases_with_rows(job);
        let mut reader = TimingsReader::open_unfinished(path)?;
        let mut rows = Vec::new();
        while reader.next_case(&mut rows)? {
            let case = rows[0].case;
            let Some((planned_case, position)) = planned_cases.next() else {
                return Err(unplanned_rows(case));
            };
            // Only the last case may lack some of its rows.
            if case != planned_case || !self.partial_case.is_empty() {
                return Err(unplanned_rows(case));
            }
            let mut planned_rows = schedule::rows_of_case(job, position);
            for row in &rows {
                if planned_rows.next() != Some((&row.solver, row.repeat)) {
                    return Err(unplanned_rows(case));
                }
            }
            ensure!(
                rows.iter().all(is_consistent),
                "{EDITED}: an answer of case {case} does not match its status"
            );

            if planned_rows.next().is_some() {
                self.partial_case = mem::take(&mut rows);
            } else {
                self.summary.add_case(&rows);
                self.last_whole_case = case + cases_in(&rows) - 1;
            }
        }
        Ok(())
    }
}

/// Fails unless `file` starts with the header, or ends part of the way through
/// it.
fn check_header(file: &File, format: Format) -> Result<()> {
    let mut writer = TimingsWriter::appending(Vec::new(), format);
    writer.write_header()?;
    writer.flush()?;
    let header = writer.get_ref();

    let mut start = Vec::new();
    file.take(header.len() as u64).read_to_end(&mut start)?;
    ensure!(
        header.starts_with(&start),
        "{EDITED}: its encoding, columns or separators have changed"
    );
    Ok(())
}

fn unplanned_rows(case: u64) -> anyhow::Error {
    anyhow!("{EDITED}: rows are missing or duplicated at or before case {case}")
}

/// Whether `row` has the expected answer, if it claims to have passed.
fn is_consistent(row: &TimingRow) -> bool {
    row.status != Verdict::Pass || row.answer == row.expected
}
