//! Taking over the folder of an earlier run, once it is known to be this run
//! and to be as that left it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use jailbreak_harness::Verdict;
use jailbreak_report::saved::{
    MANIFEST, Manifest, REPORT, Row, SUMMARY, Shard, State, TIMINGS, TimingsReader, TimingsWriter,
    whole_lines,
};
use jailbreak_report::summary::Summary;
use sha2::{Digest, Sha256};

use super::{Job, contents};
use jailbreak_files::{Folder, Record};

/// What is already in `timings.csv`.
#[derive(Default)]
pub(super) struct SavedProgress {
    /// Bytes, up to the end of the last whole row.
    pub length: u64,
    pub hasher: Sha256,
    /// Of the whole cases.
    pub summary: Summary,
    pub last_whole_case: u64,
    pub partial_case: Vec<Row>,
}

impl Job {
    /// The earlier run's manifest and rows. `manifest` is what this job would
    /// write.
    pub(super) fn resume(
        &self,
        folder: &mut Folder,
        manifest: &Manifest,
    ) -> Result<(Manifest, SavedProgress)> {
        // A run with --force stays staged until it ends, so a staged run is
        // newer than the committed one.
        let staged = Manifest::load(&folder.current.join(MANIFEST)).ok();
        let staged = staged.filter(|staged| differences(manifest, staged).is_empty());
        let path = if staged.is_some() {
            folder.current.clone()
        } else {
            folder.path.clone()
        };
        let mut earlier = staged.map_or_else(|| Manifest::load(&path.join(MANIFEST)), Ok)?;
        let differences = differences(manifest, &earlier).join("; ");
        ensure!(
            differences.is_empty(),
            "cannot resume the run in {}, which had other settings: {differences}",
            folder.path.display()
        );
        let timings = path.join(TIMINGS);
        let done = self
            .read_done(&timings, &mut earlier)
            .with_context(|| format!("cannot resume from {}", timings.display()))?;
        if done.summary.cases < earlier.cases || earlier.state != State::Finished {
            earlier.add_origins_of(manifest);
        }
        if path == folder.path {
            take_over(folder)?;
            folder.write_in_place();
        }
        Ok((earlier, done))
    }

    fn read_done(&self, path: &Path, earlier: &mut Manifest) -> Result<SavedProgress> {
        let mut done = if path.exists() {
            hash(path, earlier)?
        } else {
            SavedProgress::default()
        };
        if done.length == 0 {
            earlier.timings_sha256 = None;
            return Ok(done);
        }
        // A run that was killed has no digest of its last rows, so they must at
        // least be the rows that were planned.
        let mut planned = self
            .groups()
            .flat_map(|group| group.clone().map(move |case| (case, case == group.start)));
        let (mut reader, mut rows) = (TimingsReader::open(path, true)?, Vec::new());
        while reader.next_case(&mut rows)? {
            let case = rows[0].case;
            let next = planned
                .next()
                .filter(|&(planned, _)| planned == case && done.partial_case.is_empty());
            let mut expected = next
                .into_iter()
                .flat_map(|(_, starts_group)| self.rows_of_case(starts_group));
            if !rows
                .iter()
                .all(|row| expected.next() == Some((&row.solver, row.repeat)))
            {
                bail!("{EDITED}: rows are missing or duplicated at or before case {case}");
            }
            let is_consistent =
                |row: &Row| row.status != Verdict::Pass || row.answer == row.expected;
            ensure!(
                rows.iter().all(is_consistent),
                "{EDITED}: an answer of case {case} does not match its status"
            );
            if expected.next().is_some() {
                done.partial_case = std::mem::take(&mut rows);
            } else {
                done.summary.add_case(&rows);
                done.last_whole_case = case;
            }
        }
        Ok(done)
    }
}

/// Fails now, and not at the end, if finishing the run would overwrite an
/// edited file.
fn take_over(folder: &Folder) -> Result<()> {
    let record = Record::load(&folder.path);
    if record.writer_of(MANIFEST.as_ref()).is_none() {
        // Release 0.1.0 kept no record.
        return folder.record(&contents::files_in(&folder.path));
    }
    [SUMMARY, REPORT]
        .iter()
        .try_for_each(|name| record.refuse_edited(&folder.path, name.as_ref()))
}

const EDITED: &str = "it was edited after the run wrote it";

/// Hashes the whole lines, and checks the header and the digest that the run
/// recorded.
fn hash(path: &Path, earlier: &mut Manifest) -> Result<SavedProgress> {
    let mut header = TimingsWriter::appending(Vec::new());
    header.write_header().and_then(|()| header.flush())?;
    let file = File::open(path)?;
    let mut start = Vec::new();
    (&file)
        .take(header.get_ref().len() as u64)
        .read_to_end(&mut start)?;
    ensure!(
        header.get_ref().starts_with(&start),
        "{EDITED}: its encoding, columns or separators have changed"
    );

    let (length, mut hasher, mut lines) = (whole_lines(&file)?, Sha256::new(), 0);
    for line in BufReader::new(file.take(length)).split(b'\n') {
        hasher.update(line?);
        hasher.update(b"\n");
        if let Some(recorded) = earlier
            .timings_sha256
            .as_ref()
            .filter(|_| lines == earlier.rows)
        {
            ensure!(
                hex::encode(hasher.clone().finalize()) == *recorded,
                "{EDITED}: its digest is not the one in {MANIFEST}"
            );
        }
        lines += 1;
    }
    // The rows that are missing from the end will be measured again.
    earlier.timings_sha256.take_if(|_| lines <= earlier.rows);
    Ok(SavedProgress {
        length,
        hasher,
        ..SavedProgress::default()
    })
}

fn differences(new: &Manifest, old: &Manifest) -> Vec<String> {
    let part = |shard: Option<Shard>| shard.map_or("the whole".into(), |shard| shard.to_string());
    let shard = (new.shard != old.shard)
        .then(|| format!("shard is {}, not {}", part(new.shard), part(old.shard)));
    new.settings
        .differences(&old.settings)
        .into_iter()
        .chain(shard)
        .collect()
}
