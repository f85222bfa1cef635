//! Writing the shards of a run out as one.

use std::path::PathBuf;
use std::{fs, iter};

use anyhow::{Context, Result};
use jailbreak_report::merge::Merge;
use jailbreak_report::saved::{FAILURES, Row, SLOWEST, TIMINGS, read_breakdown, saved_input};

use super::journal::Journal;
use super::resume::SavedProgress;
use super::{CompletedRun, contents};
use crate::{interrupt, pipeline};
use jailbreak_files::{Destination, Folder, Writer};

/// Rows that a thread reads, and then writes, at a time.
const BATCH_ROWS: usize = 1024;

/// The rows of some cases in a row.
type RowBatch = Vec<Vec<Row>>;

/// On an error, it leaves no part of a run behind.
pub fn merge(shards: &[PathBuf], destination: &Destination) -> Result<CompletedRun> {
    shards
        .iter()
        .try_for_each(|shard| jailbreak_files::recover(shard))?;
    let mut merge = Merge::open(shards)?;
    let needed: Vec<PathBuf> = shards.iter().map(|shard| shard.join(TIMINGS)).collect();
    let mut journal = Journal::open(
        destination.claim(contents::of_writer(Writer::Merge), &needed)?,
        merge.manifest.clone(),
        SavedProgress::default(),
    )?;
    copy_rows(&mut merge, shards, &mut journal)?;
    journal.close()
}

fn copy_rows(merge: &mut Merge, shards: &[PathBuf], journal: &mut Journal) -> Result<()> {
    let copy_input = |folder: &Folder, kind: &str, row: &Row| {
        let input = saved_input(kind, row);
        for name in [input.with_extension("ans"), input] {
            if let Some(path) = shards
                .iter()
                .map(|shard| shard.join(&name))
                .find(|path| path.is_file())
            {
                let bytes =
                    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                folder.write(name, &bytes)?;
            }
        }
        Ok(())
    };
    // Reading takes as long as writing, so two threads take turns at each.
    let batches = iter::from_fn(|| next_batch(merge).transpose());
    pipeline::ordered(
        2,
        batches,
        || |batch| batch,
        |batch: Result<RowBatch>| {
            interrupt::CANCEL.check()?;
            batch?.iter_mut().try_for_each(|rows| {
                journal.add_case(rows, |folder, row| copy_input(folder, FAILURES, row))
            })
        },
    )?;
    let parts = shards
        .iter()
        .map(|shard| read_breakdown(shard))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    parts
        .iter()
        .filter(|row| row.status.is_finding())
        .try_for_each(|row| copy_input(&journal.folder, FAILURES, row))?;
    journal.follow_up(parts)?;
    journal
        .summary
        .slowest_maps(&journal.manifest)
        .iter()
        .try_for_each(|row| copy_input(&journal.folder, SLOWEST, row))
}

fn next_batch(merge: &mut Merge) -> Result<Option<RowBatch>> {
    let (mut batch, mut rows, mut count) = (RowBatch::new(), Vec::new(), 0);
    while count < BATCH_ROWS && merge.next_case(&mut rows)? {
        count += rows.len();
        batch.push(std::mem::take(&mut rows));
    }
    Ok((count > 0).then_some(batch))
}
