//! The inputs that shrinking has accepted so far.

use jailbreak_harness::{Test, Verdict};

use crate::subject::Trial;

/// To bound memory, the steps that are kept have about this size in all.
const KEPT_SIZE: usize = 30_000_000;

/// Failures with one verdict, from the original to the smallest. The earlier
/// ones are kept in case the later ones turn out not to fail reliably.
pub(super) struct Trail<T> {
    /// Never empty.
    steps: Vec<Trial<T>>,
}

impl<T: Test> Trail<T> {
    pub fn new(original: Trial<T>) -> Self {
        Self {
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

    /// Adds `step`. If the trail is too large, its middle step makes room.
    pub fn push(&mut self, step: Trial<T>) {
        let length = self.steps.len();
        if length > 1 && length * step.test.size() > KEPT_SIZE {
            self.steps.remove(length / 2);
        }
        self.steps.push(step);
    }
}
