//! Taking a batch of edits through the screen, and any that pass through the
//! full test.

use jailbreak_harness::text::counted;
use jailbreak_harness::{Budget, Result};
use jailbreak_repair::Edit;
use rayon::prelude::*;

use super::context::{Context, MOST_PARTS};
use super::fixable::Fixable;
use super::minimize::without_needless_replacements;
use super::outcome::Passed;
use super::partial::PartialFix;
use super::screen::{Score, Screen};
use super::verify::{Verification, Verifier};
use crate::builds::Candidate;

/// Each thread screens this many edits between two looks at the clock.
const EDITS_PER_THREAD: usize = 4;

/// An edit to the original source that has passed the full test.
pub(super) struct VerifiedFix {
    pub edit: Edit,
    pub passed: Passed,
}

pub(super) enum BatchResult<T> {
    Fixed(VerifiedFix),
    /// The batch or the time has run out. These edits helped.
    NotFixed(Vec<PartialFix<T>>),
}

/// What came of an edit that the screen did not reject.
enum EditResult<T> {
    Fixed(VerifiedFix),
    StillFails(T),
    /// It could not be tested in full.
    Untested,
}

/// What all the attempts of one search have learned.
pub(super) struct Attempts<'a, P: Fixable> {
    /// The number of edits that have been screened.
    pub tried: usize,
    /// The first edit that made every answer right, but not in time.
    pub too_slow: Option<Edit>,
    context: &'a Context<'a, P>,
    verifier: Verifier<'a, P>,
    /// The first counterexample, and then each test that has failed an edit in
    /// the full test.
    counterexamples: Vec<P::Test>,
}

impl<'a, P: Fixable> Attempts<'a, P> {
    pub fn new(context: &'a Context<'a, P>, counterexample: P::Test) -> Self {
        Self {
            tried: 0,
            too_slow: None,
            context,
            verifier: Verifier::new(context.request),
            counterexamples: vec![counterexample],
        }
    }

    /// Tries `batch`, which edits the source of `screen`. That source is the
    /// original with the edit `base`, if there is one.
    pub fn try_batch(
        &mut self,
        screen: &Screen<'_, P>,
        base: Option<&Edit>,
        batch: &[Edit],
        budget: Budget<'_>,
    ) -> Result<BatchResult<P::Test>> {
        let mut partial_fixes = Vec::new();
        let built = screen.build(batch, budget)?;
        for chunk in built.chunks(EDITS_PER_THREAD * rayon::current_num_threads()) {
            if budget.is_spent() {
                break;
            }
            let scores = self.score_all(screen, chunk)?;
            for ((edit, candidate), score) in chunk.iter().zip(scores) {
                let Some(score) = score else {
                    continue;
                };
                let Some(edit) = combined(base, edit) else {
                    continue;
                };
                match self.test_further(screen, &edit, candidate, score, budget)? {
                    EditResult::Fixed(fix) => return Ok(BatchResult::Fixed(fix)),
                    EditResult::StillFails(failed_test) if edit.parts < MOST_PARTS => {
                        partial_fixes.push(PartialFix {
                            edit,
                            score,
                            failed_test,
                        });
                    }
                    EditResult::StillFails(_) | EditResult::Untested => {}
                }
            }
        }
        Ok(BatchResult::NotFixed(partial_fixes))
    }

    fn score_all(
        &mut self,
        screen: &Screen<'_, P>,
        built: &[(&Edit, Candidate)],
    ) -> Result<Vec<Option<Score>>> {
        let tried = counted(self.tried, "edit");
        (self.context.request.status)(format!("looking for a fix: {tried} tried"));
        self.tried += built.len();
        built
            .par_iter()
            .with_max_len(1)
            .map(|(_, candidate)| screen.score(candidate))
            .collect()
    }

    /// Gives the full test to an edit that has passed every quick test and
    /// every later counterexample.
    fn test_further(
        &mut self,
        screen: &Screen<'_, P>,
        edit: &Edit,
        candidate: &Candidate,
        score: Score,
        budget: Budget<'_>,
    ) -> Result<EditResult<P::Test>> {
        // The screen has covered the first one.
        let later_counterexamples = &self.counterexamples[1..];
        if let Some(test) = screen.failed_test(candidate, score, later_counterexamples)? {
            return Ok(EditResult::StillFails(test));
        }
        if budget.is_spent() {
            return Ok(EditResult::Untested);
        }
        self.test_in_full(edit)
    }

    /// Drops any needless replacement from `edit`, and verifies what is left.
    fn test_in_full(&mut self, edit: &Edit) -> Result<EditResult<P::Test>> {
        let Context { file, original, .. } = self.context;
        loop {
            let minimal = without_needless_replacements(self.context, edit, &self.counterexamples)?;
            let bytes = original.apply(&minimal);
            let is_reduced = bytes != original.apply(edit);
            let patched = file.with_bytes(bytes);
            match self.verifier.verify(patched, &self.counterexamples)? {
                Verification::Passed(passed) => {
                    let edit = minimal;
                    return Ok(EditResult::Fixed(VerifiedFix { edit, passed }));
                }
                Verification::Inconclusive => return Ok(EditResult::Untested),
                Verification::TooSlow(test) => {
                    self.too_slow.get_or_insert(minimal);
                    return Ok(EditResult::StillFails(test));
                }
                Verification::Failed(test) => {
                    let is_new = self.remember(&test);
                    if is_new && is_reduced {
                        // The new test may need a replacement that was dropped,
                        // so minimize again.
                        continue;
                    }
                    return Ok(EditResult::StillFails(test));
                }
            }
        }
    }

    /// Adds `test` to the counterexamples, and returns whether it is new.
    fn remember(&mut self, test: &P::Test) -> bool {
        let is_new = !self.counterexamples.contains(test);
        if is_new {
            self.counterexamples.push(test.clone());
        }
        is_new
    }
}

/// `base` and then `edit`, as one edit to the original source. `None` if they
/// overlap, or are too many for a patch.
pub(super) fn combined(base: Option<&Edit>, edit: &Edit) -> Option<Edit> {
    let whole = match base {
        Some(base) => base.then(edit)?,
        None => edit.clone(),
    };
    (whole.parts <= MOST_PARTS).then_some(whole)
}
