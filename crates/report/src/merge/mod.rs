//! Joining the shards of a run into one stream of cases.

mod problems;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::PathBuf;
use std::{iter, mem};

use crate::Error;
use crate::saved::{Manifest, SavedRun, TimingRow, cases_in};

/// Shards that are known to make one whole run.
pub struct Merge {
    /// The manifest of the whole run.
    pub manifest: Manifest,
    shards: Vec<OpenShard>,
    /// The shards that have cases left, with the lowest case on top.
    queue: BinaryHeap<Reverse<QueuedShard>>,
    /// The number that the next case must have.
    expected_case: u64,
}

struct OpenShard {
    run: SavedRun,
    /// The rows of its next case.
    next_rows: Vec<TimingRow>,
}

/// The order of the fields is the order of the queue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedShard {
    next_case: u64,
    /// An index into [`Merge::shards`].
    index: usize,
}

impl Merge {
    /// Opens the shards. The error lists every one that is missing, duplicated,
    /// unfinished or from another run.
    pub fn open(folders: &[PathBuf]) -> Result<Self, Error> {
        let runs = open_shards(folders)?;
        let manifest = joined_manifest(&runs[0], &runs[1..]);
        let mut merge = Self {
            expected_case: manifest.settings.case.unwrap_or(1),
            manifest,
            shards: Vec::new(),
            queue: BinaryHeap::new(),
        };
        for (index, run) in runs.into_iter().enumerate() {
            let next_rows = Vec::new();
            merge.shards.push(OpenShard { run, next_rows });
            merge.advance(index)?;
        }
        Ok(merge)
    }

    /// Replaces `rows` with those of the next case, and returns false if there
    /// is none.
    pub fn next_case(&mut self, rows: &mut Vec<TimingRow>) -> Result<bool, Error> {
        let Some(Reverse(QueuedShard { next_case, index })) = self.queue.pop() else {
            if self.expected_case <= self.last_case() {
                return Err(self.missing_case());
            }
            return Ok(false);
        };
        if next_case > self.expected_case {
            return Err(self.missing_case());
        }
        let shard = &mut self.shards[index];
        if next_case < self.expected_case {
            let cause = format!("case {next_case} is duplicated in another shard");
            return Err(Error::in_file(&shard.run.folder, cause));
        }
        mem::swap(rows, &mut shard.next_rows);
        self.expected_case = next_case.saturating_add(cases_in(rows));
        self.advance(index)?;
        Ok(true)
    }

    /// Reads the next case of a shard, and queues the shard if it has one.
    fn advance(&mut self, index: usize) -> Result<(), Error> {
        let shard = &mut self.shards[index];
        if shard.run.next_case(&mut shard.next_rows)? {
            let next_case = shard.next_rows[0].case;
            self.queue.push(Reverse(QueuedShard { next_case, index }));
        }
        Ok(())
    }

    fn last_case(&self) -> u64 {
        let settings = &self.manifest.settings;
        settings.case.unwrap_or(settings.count)
    }

    fn missing_case(&self) -> Error {
        let case = self.expected_case;
        Error(format!("cannot merge: no shard has case {case}"))
    }
}

/// Returns at least one shard, and only if they make one whole run.
fn open_shards(folders: &[PathBuf]) -> Result<Vec<SavedRun>, Error> {
    let mut runs = Vec::new();
    let mut problems = Vec::new();
    for folder in folders {
        match SavedRun::open(folder) {
            Ok(run) => runs.push(run),
            Err(error) => problems.push(error.to_string()),
        }
    }
    problems.extend(problems::find(&runs));
    if runs.is_empty() || !problems.is_empty() {
        let list = problems.join("\n  ");
        return Err(Error(format!("cannot merge:\n  {list}")));
    }
    Ok(runs)
}

fn joined_manifest(first: &SavedRun, others: &[SavedRun]) -> Manifest {
    let mut whole = Manifest {
        shard: None,
        timings_sha256: None,
        ..first.manifest.clone()
    };
    for other in others {
        let part = &other.manifest;
        whole.cases = whole.cases.saturating_add(part.cases);
        whole.rows = whole.rows.saturating_add(part.rows);
        whole.format = whole.format.max(part.format);
        // On a difference, the stricter one applies.
        whole.threshold = whole
            .threshold
            .into_iter()
            .chain(part.threshold)
            .reduce(f64::min);
        whole.seconds += part.seconds;
        whole.add_origins_of(part);
        whole.slowest.extend_from_slice(&part.slowest);
    }
    for (program, cost) in &mut whole.startup_nanoseconds {
        let shards = iter::once(first).chain(others);
        let costs = shards.map(|shard| shard.manifest.startup_of(program));
        *cost = (costs.sum::<f64>() / (1 + others.len()) as f64) as u64;
    }
    whole
}
