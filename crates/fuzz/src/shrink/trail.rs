//! The inputs that shrinking has accepted so far.

use jailbreak_harness::{Test, Verdict};

use crate::subject::Trial;

/// To bound memory, the steps that are kept have at most this size in all,
/// unless the first and the last alone exceed it.
const KEPT_SIZE: usize = 30_000_000;

/// Failures with one verdict, in the order in which they were accepted. The
/// earlier ones are kept in case the later ones turn out not to fail reliably.
pub(super) struct Trail<T> {
    /// Never empty.
    steps: Vec<Trial<T>>,
    /// The size of all the steps together.
    size: usize,
}

impl<T: Test> Trail<T> {
    pub fn new(original: Trial<T>) -> Self {
        Self {
            size: original.test.size(),
            steps: vec![original],
        }
    }

    pub fn steps(&self) -> &[Trial<T>] {
        &self.steps
    }

    pub fn original(&self) -> &Trial<T> {
        &self.steps[0]
    }

    pub fn last(&self) -> &Trial<T> {
        &self.steps[self.steps.len() - 1]
    }

    pub fn verdict(&self) -> Verdict {
        self.original().run.verdict
    }

    /// Adds `step`. If the trail is too large, steps from its middle make room.
    pub fn push(&mut self, step: Trial<T>) {
        self.size += step.test.size();
        while self.size > KEPT_SIZE && self.steps.len() > 1 {
            let middle = self.steps.remove(self.steps.len() / 2);
            self.size -= middle.test.size();
        }
        self.steps.push(step);
    }
}
