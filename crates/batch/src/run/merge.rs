//! Writing the shards of a run out as one.

use std::path::{Path, PathBuf};
use std::{convert, fs, iter, mem};

use anyhow::{Context, Result};
use jailbreak_files::{Destination, Folder, Writer};
use jailbreak_report::merge::Merge;
use jailbreak_report::saved::{FAILURES, SLOWEST, TIMINGS, TimingRow, read_breakdown, saved_input};

use super::completed::CompletedRun;
use super::contents;
use super::journal::Journal;
use super::saved_progress::SavedProgress;
use crate::{interrupt, pipeline};

/// Reading takes as long as writing, so two threads take turns at each.
const THREADS: usize = 2;

/// How many rows a thread reads, and then writes, at a time.
const BATCH_ROWS: usize = 1024;

/// The rows of each of some consecutive cases.
type RowBatch = Vec<Vec<TimingRow>>;

/// Joins the runs in the folders `shards`. On an error, it leaves no part of a
/// run behind.
pub fn merge(shards: &[PathBuf], destination: &Destination) -> Result<CompletedRun> {
    for shard in shards {
        jailbreak_files::recover(shard)?;
    }
    let mut merge = Merge::open(shards)?;
    let inputs: Vec<PathBuf> = shards.iter().map(|shard| shard.join(TIMINGS)).collect();
    let folder = destination.claim(contents::written_by(Writer::Merge), &inputs)?;
    let mut journal = Journal::open(folder, merge.manifest.clone(), SavedProgress::default())?;

    copy_cases(&mut merge, shards, &mut journal)?;
    copy_breakdown(shards, &mut journal)?;
    for row in &journal.summary.slowest_inputs(&journal.manifest) {
        copy_test(shards, &saved_input(SLOWEST, row), &journal.folder)?;
    }
    journal.close()
}

/// Copies the rows of `timings.csv`, and the inputs of the first failures.
fn copy_cases(merge: &mut Merge, shards: &[PathBuf], journal: &mut Journal) -> Result<()> {
    let batches = iter::from_fn(|| next_batch(merge).transpose());
    pipeline::ordered(
        THREADS,
        batches,
        || convert::identity,
        |batch| {
            interrupt::CANCEL.check()?;
            for rows in &mut batch? {
                journal.add_case(rows, |folder, row| {
                    copy_test(shards, &saved_input(FAILURES, row), folder)
                })?;
            }
            Ok(())
        },
    )
}

fn next_batch(merge: &mut Merge) -> Result<Option<RowBatch>> {
    let mut batch = RowBatch::new();
    let mut row_count = 0;
    let mut rows = Vec::new();
    while row_count < BATCH_ROWS && merge.next_case(&mut rows)? {
        row_count += rows.len();
        batch.push(mem::take(&mut rows));
    }
    Ok((row_count > 0).then_some(batch))
}

/// Copies the rows of `breakdown.csv`, and the inputs of its failures.
fn copy_breakdown(shards: &[PathBuf], journal: &mut Journal) -> Result<()> {
    let mut parts = Vec::new();
    for shard in shards {
        parts.extend(read_breakdown(shard)?);
    }
    for row in parts.iter().filter(|row| row.status.is_finding()) {
        copy_test(shards, &saved_input(FAILURES, row), &journal.folder)?;
    }
    journal.follow_up(parts)
}

/// Copies a saved `input` and its answers, each from the first shard that has
/// it.
fn copy_test(shards: &[PathBuf], input: &Path, folder: &Folder) -> Result<()> {
    for name in [&input.with_extension("ans"), input] {
        let mut paths = shards.iter().map(|shard| shard.join(name));
        if let Some(path) = paths.find(|path| path.is_file()) {
            let bytes =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            folder.write(name, &bytes)?;
        }
    }
    Ok(())
}
