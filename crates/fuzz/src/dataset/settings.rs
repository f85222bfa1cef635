//! What a dataset is to be.

use std::time::Duration;

use jailbreak_harness::{Limits, Solution};
use jailbreak_package::write::{ScoredGroup, Submission};
use jailbreak_package::{Format, Markup, Rules};

use super::publishable::Publishable;
use crate::Status;

/// The most files that `--minimize` leaves in a set or a group.
pub const MINIMIZED_FILES: usize = 8;

pub struct Dataset<'a, P: Publishable> {
    /// The problem as a whole, and under the constraints of each group.
    pub rules: &'a Rules<P>,
    pub seed: u64,
    /// Variants of each random test.
    pub rounds: u32,
    pub minimize: bool,
    pub format: Format,
    /// Those of a package.
    pub limits: Limits,
    /// Programs that some test must fail.
    pub wrong: Vec<&'a dyn Solution<P::Test>>,
    /// Programs that must pass.
    pub right: Vec<&'a dyn Solution<P::Test>>,
    /// For each wrong program and then each right one, what a package should
    /// hold of it.
    pub submissions: Vec<Option<&'a Submission>>,
    /// How long to search for a test that fails a wrong program.
    pub search_time: Duration,
    pub status: Status<'a>,
}

impl<'a, P: Publishable> Dataset<'a, P> {
    pub fn problem(&self) -> &'a P {
        &self.rules.constraints
    }

    pub fn scored_groups(&self, markup: Markup) -> Vec<ScoredGroup<'a>> {
        let groups = self.rules.groups.iter();
        groups.map(|group| P::scored(group, markup)).collect()
    }
}
