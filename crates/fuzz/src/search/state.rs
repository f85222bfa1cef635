//! What the threads of a search share.

use std::time::Duration;

use jailbreak_harness::{Budget, Test};

use super::excerpts::{self, Deferred};
use super::{Finding, SearchResult, Totals};
use crate::subject::Trial;

pub(super) struct SearchState<'a, T> {
    pub result: SearchResult<T>,
    /// How many files have yet to pass, however little time is left.
    pub required_left: usize,
    pub deferred: Vec<Deferred<T>>,
    /// Whether the program is slow on the first file that has an excerpt.
    pub is_slow: Option<bool>,
    /// The time of the quickest cold run that passed.
    quickest: Option<Duration>,
    /// The number of the earliest file that failed twice. Later files no longer
    /// matter.
    cutoff: Option<usize>,
    /// Starts at the first flaky failure.
    grace: Option<Budget<'a>>,
}

impl<'a, T: Test> SearchState<'a, T> {
    pub fn new(required: usize) -> Self {
        let result = SearchResult {
            finding: None,
            passed: Totals::default(),
            ignored: None,
        };
        Self {
            result,
            required_left: required,
            deferred: Vec::new(),
            is_slow: None,
            quickest: None,
            cutoff: None,
            grace: None,
        }
    }

    /// Whether no further file should start.
    pub fn is_decided(&self) -> bool {
        self.cutoff.is_some() || self.grace.is_some_and(Budget::is_spent)
    }

    pub fn is_past_cutoff(&self, number: usize) -> bool {
        self.cutoff.is_some_and(|cutoff| cutoff < number)
    }

    /// What the program takes on any file, as far as that is known.
    pub fn startup(&self) -> Duration {
        self.quickest.unwrap_or_default()
    }

    /// Whether a warm run that took `time` may be the slowest, had it been cold.
    pub fn may_be_slowest(&self, time: Duration) -> bool {
        self.startup() + time > self.result.passed.slowest
    }

    /// Whether the program is slow, given that a whole file takes this `time`.
    pub fn decide_speed(&mut self, time: Duration) -> bool {
        *self.is_slow.get_or_insert(time > excerpts::SLOW)
    }

    pub fn add_pass(&mut self, trial: &Trial<T>) -> Totals {
        let totals = &mut self.result.passed;
        totals.files += 1;
        totals.cases += trial.test.cases() as u64;
        if trial.run.is_cold() {
            let time = trial.run.time;
            self.quickest = Some(self.quickest.map_or(time, |least| least.min(time)));
            totals.slowest = totals.slowest.max(time);
            totals.memory = totals.memory.max(trial.run.memory);
        }
        *totals
    }

    pub fn add_reliable(&mut self, number: usize, finding: Finding<T>) {
        if !self.is_past_cutoff(number) {
            self.cutoff = Some(number);
            self.result.finding = Some(finding);
        }
    }

    pub fn add_flaky(&mut self, finding: Finding<T>, grace: Budget<'a>) {
        if self.result.finding.is_none() {
            self.grace = Some(grace);
            self.result.finding = Some(finding);
        }
    }
}
