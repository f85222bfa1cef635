//! Why some folders do not make one whole run.

use std::collections::BTreeMap;
use std::path::Path;

use crate::saved::{SavedRun, Shard, State};

/// Beyond this many, missing shards are only counted.
const MOST_MISSING_LISTED: usize = 100;

/// A phrase for each shard that is from another run, duplicated, unfinished or
/// missing.
pub(super) fn find(runs: &[SavedRun]) -> Vec<String> {
    let Some(model) = most_typical(runs) else {
        return Vec::new();
    };
    let mut problems = Vec::new();
    let mut folders_by_index = BTreeMap::new();
    for run in runs {
        let shard = shard_of(run);
        let folder = run.folder.as_path();
        if !is_same_run(run, model) {
            problems.push(describe_other_run(run, model));
        } else if let Some(earlier) = folders_by_index.insert(shard.index, folder) {
            problems.push(format!(
                "shard {shard} is duplicated: it is in {} and in {}",
                earlier.display(),
                folder.display()
            ));
        } else if run.manifest.state != State::Finished {
            problems.push(format!(
                "shard {shard} in {} is unfinished; run its command again \
                 with --resume",
                folder.display()
            ));
        }
    }
    problems.extend(describe_missing(&folders_by_index, shard_of(model).count));
    problems
}

/// A shard of the run that most of the folders belong to, so that the error
/// names the others. On a tie, it is the first.
fn most_typical(runs: &[SavedRun]) -> Option<&SavedRun> {
    runs.iter().rev().max_by_key(|run| {
        let siblings = runs.iter().filter(|other| is_same_run(run, other));
        siblings.count()
    })
}

fn shard_of(run: &SavedRun) -> Shard {
    run.manifest.shard.unwrap_or(Shard::WHOLE)
}

fn is_same_run(a: &SavedRun, b: &SavedRun) -> bool {
    shard_of(a).count == shard_of(b).count && a.manifest.settings == b.manifest.settings
}

fn describe_other_run(run: &SavedRun, model: &SavedRun) -> String {
    let settings = &run.manifest.settings;
    let mut differences = settings.differences(&model.manifest.settings);
    let count = shard_of(run).count;
    let expected = shard_of(model).count;
    if count != expected {
        differences.push(format!("it is one of {count} parts, not {expected}"));
    }
    let folder = run.folder.display();
    format!("{folder} is from another run: {}", differences.join("; "))
}

/// `found` has the shards that are present, out of `count`.
fn describe_missing(found: &BTreeMap<u32, &Path>, count: u32) -> Vec<String> {
    let missing = (1..=count).filter(|index| !found.contains_key(index));
    let mut problems: Vec<String> = missing
        .take(MOST_MISSING_LISTED)
        .map(|index| format!("shard {index}/{count} is missing"))
        .collect();
    let total = count as usize - found.len();
    if total > MOST_MISSING_LISTED {
        problems.push(format!("{total} shards are missing in all"));
    }
    problems
}
