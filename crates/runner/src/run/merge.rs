//! Writing the shards of a run out as one.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{fs, thread};

use anyhow::Result;
use jailbreak_fuzz::Stop;
use jailbreak_report::format::{FAILURES, Row, SLOWEST, TIMINGS, saved_input};
use jailbreak_report::merge::Merge;

use super::Finished;
use super::journal::{Journal, own_files};
use crate::folder::{Destination, Folder};
use crate::interrupt;

/// Rows that the reading thread hands over at a time.
const BATCH_ROWS: usize = 1024;

/// The rows of some cases in a row.
type Batch = Vec<Vec<Row>>;

/// On an error, it leaves no part of a run behind.
pub fn merge(shards: &[PathBuf], destination: &Destination) -> Result<Finished> {
    jailbreak_judge::allow_many_open_files();
    let mut merge = Merge::open(shards)?;
    let needed: Vec<PathBuf> = shards.iter().map(|shard| shard.join(TIMINGS)).collect();
    let mut journal = Journal::begin(Journal::claim(destination, "", &needed)?, merge.manifest.clone())?;
    match copy_rows(&mut merge, shards, &mut journal) {
        Ok(()) => journal.close(),
        Err(error) => journal.folder.remove(own_files(&journal.folder), &[]).and(Err(error)),
    }
}

fn copy_rows(merge: &mut Merge, shards: &[PathBuf], journal: &mut Journal) -> Result<()> {
    let copy_input = |folder: &Folder, kind: &str, row: &Row| {
        let input = saved_input(kind, row);
        for name in [input.with_extension("ans"), input] {
            if let Some(bytes) = shards.iter().find_map(|shard| fs::read(shard.join(&name)).ok()) {
                folder.write(name, &bytes)?;
            }
        }
        Ok(())
    };
    // Reading takes as long as writing, so the two overlap.
    thread::scope(|scope| -> Result<()> {
        let ((send, batches), (give_back, used)) = (mpsc::sync_channel(2), mpsc::channel());
        let reader = scope.spawn(move || read_batches(merge, &send, &used));
        for mut batch in batches {
            if interrupt::is_raised() {
                return Err(Stop::Cancelled.into());
            }
            for rows in &mut batch {
                journal.add_case(rows, |folder, row| copy_input(folder, FAILURES, row))?;
            }
            _ = give_back.send(batch);
        }
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    journal.summary.slowest_maps().try_for_each(|row| copy_input(&journal.folder, SLOWEST, row))
}

/// Ends when the cases do, or when no one is listening. It refills `used` batches, so that the names which rows share
/// are counted on this thread alone.
fn read_batches(merge: &mut Merge, send: &SyncSender<Batch>, used: &Receiver<Batch>) -> Result<()> {
    let mut has_more = true;
    while has_more {
        let mut spares = used.try_recv().unwrap_or_default();
        let (mut batch, mut count) = (Batch::new(), 0);
        while has_more && count < BATCH_ROWS {
            let mut rows = spares.pop().unwrap_or_default();
            has_more = merge.next_case(&mut rows)?;
            count += rows.len();
            batch.extend(has_more.then_some(rows));
        }
        has_more &= send.send(batch).is_ok();
    }
    Ok(())
}
