//! Joining the shards of a run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::PathBuf;

use crate::Error;
use crate::saved::{Manifest, SavedRun, Shard, State, TimingRow};

/// Shards that are known to make one whole run.
pub struct Merge {
    pub manifest: Manifest,
    shards: Vec<SavedRun>,
    /// The next case of each shard.
    heads: Vec<Vec<TimingRow>>,
    /// Shards by the number of that case.
    order: BinaryHeap<Reverse<(u64, usize)>>,
    next_case: u64,
}

impl Merge {
    /// Opens the shards. The error lists every one that is missing, duplicated,
    /// unfinished or from another run.
    pub fn open(folders: &[PathBuf]) -> Result<Self, Error> {
        let (mut shards, mut problems) = (Vec::new(), Vec::new());
        for folder in folders {
            match SavedRun::open(folder) {
                Ok(shard) => shards.push(shard),
                Err(error) => problems.push(error.0),
            }
        }
        problems.extend(mismatches(&shards));
        let (Some(first), true) = (shards.first(), problems.is_empty()) else {
            return Err(Error(format!("cannot merge:\n  {}", problems.join("\n  "))));
        };

        let mut manifest = Manifest {
            shard: None,
            timings_sha256: None,
            ..first.manifest.clone()
        };
        for part in shards[1..].iter().map(|shard| &shard.manifest) {
            manifest.cases = manifest.cases.saturating_add(part.cases);
            manifest.rows = manifest.rows.saturating_add(part.rows);
            manifest.seconds += part.seconds;
            manifest.add_origins_of(part);
            manifest.slowest.extend_from_slice(&part.slowest);
        }
        let next_case = manifest.settings.case.unwrap_or(1);
        let heads = vec![Vec::new(); shards.len()];
        let mut merge = Self {
            manifest,
            shards,
            heads,
            order: BinaryHeap::new(),
            next_case,
        };
        (0..merge.shards.len()).try_for_each(|shard| merge.advance(shard))?;
        Ok(merge)
    }

    /// Replaces `rows` with those of the next case, and returns false if there
    /// is none.
    pub fn next_case(&mut self, rows: &mut Vec<TimingRow>) -> Result<bool, Error> {
        let expected = self.next_case;
        let missing = || Error(format!("cannot merge: no shard has case {expected}"));
        let Some(Reverse((case, shard))) = self.order.pop() else {
            let last = self
                .manifest
                .settings
                .case
                .unwrap_or(self.manifest.settings.count);
            return if expected > last {
                Ok(false)
            } else {
                Err(missing())
            };
        };
        if case < expected {
            return Err(Error::in_file(
                &self.shards[shard].folder,
                format!("case {case} is duplicated in another shard"),
            ));
        } else if case > expected {
            return Err(missing());
        }
        self.next_case += 1;
        std::mem::swap(rows, &mut self.heads[shard]);
        self.advance(shard)?;
        Ok(true)
    }

    fn advance(&mut self, shard: usize) -> Result<(), Error> {
        if self.shards[shard].next_case(&mut self.heads[shard])? {
            self.order.push(Reverse((self.heads[shard][0].case, shard)));
        }
        Ok(())
    }
}

fn part(run: &SavedRun) -> Shard {
    run.manifest.shard.unwrap_or(Shard::WHOLE)
}

fn mismatches(shards: &[SavedRun]) -> Vec<String> {
    let is_same_run = |a: &SavedRun, b: &SavedRun| {
        part(a).of == part(b).of && a.manifest.settings == b.manifest.settings
    };
    // The run is the one that most of the folders belong to, so that the error
    // names the others.
    let Some(model) = shards
        .iter()
        .rev()
        .max_by_key(|a| shards.iter().filter(|b| is_same_run(a, b)).count())
    else {
        return Vec::new();
    };
    let of = part(model).of;
    let (mut problems, mut seen) = (Vec::new(), std::collections::BTreeMap::new());
    for shard in shards {
        let (folder, its_part) = (shard.folder.display(), part(shard));
        if !is_same_run(shard, model) {
            let mut differences = shard
                .manifest
                .settings
                .differences(&model.manifest.settings);
            differences.extend(
                (its_part.of != of)
                    .then(|| format!("it is one of {} parts, not {of}", its_part.of)),
            );
            problems.push(format!(
                "{folder} is from another run: {}",
                differences.join("; ")
            ));
        } else if let Some(earlier) = seen.insert(its_part.index, &shard.folder) {
            problems.push(format!(
                "shard {its_part} is duplicated: it is in {} and in {folder}",
                earlier.display()
            ));
        } else if shard.manifest.state != State::Finished {
            problems.push(format!(
                "shard {its_part} in {folder} is unfinished; run its command again with --resume"
            ));
        }
    }
    let mut missing = (1..=of).filter(|index| !seen.contains_key(index));
    problems.extend(
        missing
            .by_ref()
            .take(100)
            .map(|index| format!("shard {index}/{of} is missing")),
    );
    problems.extend(
        missing
            .next()
            .map(|_| format!("{} shards are missing in all", of as usize - seen.len())),
    );
    problems
}
