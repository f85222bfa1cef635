//! Writing the shards of a run out as one.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use jailbreak_fuzz::Stop;
use jailbreak_report::format::{FAILURES, Row, SLOWEST, TIMINGS, saved_input};
use jailbreak_report::merge::Merge;

use super::Finished;
use super::journal::{Journal, own_files};
use crate::folder::{Destination, Folder};
use crate::interrupt;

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
    let mut rows = Vec::new();
    while merge.next_case(&mut rows)? {
        if interrupt::is_raised() {
            return Err(Stop::Cancelled.into());
        }
        journal.add_case(&mut rows, |folder, row| copy_input(folder, FAILURES, row))?;
    }
    journal.summary.slowest_maps().try_for_each(|row| copy_input(&journal.folder, SLOWEST, row))
}
