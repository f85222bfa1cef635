//! Sparing a slow program most of the largest files.
//!
//! Such a file has many cases that are all alike, so its first few show what the whole
//! would cost. A slow program gets that *excerpt* first. It gets the whole file too if
//!
//! - the excerpt fails, or comes near its share of the time limit;
//! - of all the excerpts, this one takes the most time or the most memory; or
//! - the search has time to spare.

use std::cmp::Reverse;
use std::time::Duration;

use jailbreak_harness::{Described, Test};

use crate::subject::Trial;

/// An excerpt may use this much of its share of the time limit. The rest allows for
/// the later cases being slower.
pub(super) const SAFE_SHARE: f64 = 2.0 / 3.0;

/// A program is slow if it needs longer than this for a whole file.
pub(super) const SLOW: Duration = Duration::from_secs(2);

/// Peaks of memory that differ by less than this factor count as equal.
const MORE_MEMORY: f64 = 1.25;

/// A file of which only the excerpt has passed so far.
pub(super) struct Deferred<T> {
    /// Its place in the plan.
    pub number: usize,
    pub whole: Described<T>,
    pub excerpt: Trial<T>,
    /// What the whole should take.
    pub expected_time: Duration,
}

/// The excerpt's share of the whole.
pub(super) fn share(excerpt: &dyn Test, whole: &dyn Test) -> f64 {
    excerpt.size() as f64 / whole.size() as f64
}

/// The time for a whole file, if this `share` of it takes `time`, which includes
/// `startup`.
pub(super) fn expected_time(time: Duration, startup: Duration, share: f64) -> Duration {
    startup + time.saturating_sub(startup).div_f64(share)
}

/// Puts the files in the order in which to run them, and returns how many of them must
/// run however little time is left.
pub(super) fn prioritize<T>(files: &mut [Deferred<T>]) -> usize {
    files.sort_by_key(|file| Reverse(file.expected_time));
    let Some((slowest, others)) = files.split_first_mut() else {
        return 0;
    };
    let memory = |index: &usize| others[*index].excerpt.run.memory;
    let enough = (slowest.excerpt.run.memory as f64 * MORE_MEMORY) as u64;
    let largest = (0..others.len()).max_by_key(memory);
    match largest.filter(|index| memory(index) > enough) {
        Some(index) => {
            others[..=index].rotate_right(1);
            2
        }
        None => 1,
    }
}
