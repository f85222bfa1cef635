//! Looking for a smaller failing input among further generated ones. This is
//! for an input that no spec fits, so that an edited one might not be legal.

use std::cmp::Reverse;
use std::sync::Arc;

use jailbreak_harness::{Cancel, Result, Shrinker, parallel};

use crate::generator::Generators;
use crate::test::{CustomInput, CustomTest, Origin};

/// So many inputs are generated at once, and then tried from the smallest up.
const BATCH: usize = 16;

/// It ends after this many batches in a row have had no smaller failure.
const PATIENCE: usize = 32;

/// The seed of its search. Any will do that a user is unlikely to have chosen.
const SEED: u64 = u64::MAX;

pub(crate) struct Resampler {
    generators: Arc<Generators>,
    /// The bytes of the smallest failure so far.
    smallest: u64,
    /// Smaller inputs that have not been tried, the smallest last.
    waiting: Vec<CustomInput>,
    batches_made: usize,
    batches_left: usize,
}

impl Resampler {
    pub fn new(generators: Arc<Generators>, failing: &CustomInput) -> Self {
        // A sample or an earlier counterexample is small already, and the user
        // has asked about a given file.
        let is_final = matches!(
            failing.origin,
            Origin::Sample(_) | Origin::Remembered | Origin::Given(_)
        );
        let has_work = !is_final && !generators.all.is_empty();
        Self {
            generators,
            smallest: failing.text.len(),
            waiting: Vec::new(),
            batches_made: 0,
            batches_left: if has_work { PATIENCE } else { 0 },
        }
    }

    fn make_batch(&mut self, cancel: Cancel<'_>) -> Result<()> {
        let first = self.batches_made * BATCH;
        self.batches_made += 1;
        self.batches_left -= 1;
        self.waiting = parallel::try_map(first..first + BATCH, |number| {
            self.generators.input(SEED, number, cancel)
        })?;
        self.waiting
            .retain(|input| input.text.len() < self.smallest);
        self.waiting.sort_by_key(|input| Reverse(input.text.len()));
        Ok(())
    }
}

impl Shrinker<CustomInput, CustomTest> for Resampler {
    fn propose(&mut self, cancel: Cancel<'_>) -> Result<Option<CustomInput>> {
        while self.waiting.is_empty() && self.batches_left > 0 {
            self.make_batch(cancel)?;
        }
        Ok(self.waiting.pop())
    }

    fn accept(&mut self, test: &CustomTest, _failing_case: Option<usize>) {
        self.smallest = test.input.text.len();
        self.waiting.clear();
        self.batches_left = PATIENCE;
    }
}
