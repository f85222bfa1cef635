//! Taking a batch of edits through the screen, and any that pass through the
//! full test.

use std::time::Duration;

use jailbreak_harness::text::counted;
use jailbreak_harness::{Instrumentation, Result, RunOptions, StartPolicy, parallel};
use jailbreak_repair::Edit;

use super::context::Context;
use super::fixable::Fixable;
use super::minimize::Minimizer;
use super::outcome::Passed;
use super::screen::{Score, Screen};
use super::verify::{Verification, Verifier};
use crate::builds::Candidate;
use crate::subject::Trial;

/// Each thread screens this many edits between two looks at the time.
const EDITS_PER_THREAD: usize = 4;

/// The full test is not charged, so its failures are counted instead.
const MOST_FULL_TESTS: usize = 12;

/// Edits that mend the same answers are mostly as slow as each other, and each run that
/// shows this is a long one. So a batch ends once so many have been too slow.
const MOST_TOO_SLOW: usize = 2;

/// An edit of the original that corrects one failure, and a test that it still fails.
pub(super) struct PartialFix<T> {
    pub edit: Edit,
    pub score: Score,
    pub failed_test: T,
}

pub(super) enum BatchResult<T> {
    /// This edit of the original has passed the full test.
    Fixed(Edit, Passed),
    /// The batch or the time has run out.
    NotFixed(Progress<T>),
}

/// What the edits of a batch have achieved, short of a patch.
pub(super) struct Progress<T> {
    /// The first that is only slow, or else the first that left the fewest wrong cases.
    pub best: Option<PartialFix<T>>,
    /// The first that made every answer right, but not in time.
    pub too_slow: Option<Edit>,
    /// How many have failed a test that an edit was too slow for.
    slow_failures: usize,
}

/// What all the attempts of one search have learned.
pub(super) struct Attempts<'a, P: Fixable> {
    /// The number of edits that have been screened.
    pub tried: usize,
    context: &'a Context<'a, P>,
    time: Duration,
    verifier: Verifier<'a, P>,
    full_tests: usize,
    /// The first counterexample, and then each test that an edited program has failed.
    counterexamples: Vec<P::Test>,
    /// Those of them on which an edit with right answers ran out of time.
    slow_tests: Vec<P::Test>,
}

impl<'a, P: Fixable> Attempts<'a, P> {
    pub fn new(
        context: &'a Context<'a, P>,
        counterexample: &Trial<P::Test>,
        time: Duration,
    ) -> Self {
        Self {
            tried: 0,
            context,
            time,
            verifier: Verifier::new(context.request, counterexample.run.verdict),
            full_tests: 0,
            counterexamples: vec![counterexample.test.clone()],
            slow_tests: Vec::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_out_of_time() || self.full_tests >= MOST_FULL_TESTS
    }

    pub fn is_out_of_time(&self) -> bool {
        self.context.effort.exceeds(self.time)
    }

    /// Tries `batch`, which edits the source of `screen`. That source is the original
    /// with the edit `base`.
    pub fn try_batch(
        &mut self,
        screen: &Screen<'_, P>,
        base: &Edit,
        batch: &[Edit],
    ) -> Result<BatchResult<P::Test>> {
        let mut progress = Progress {
            best: None,
            too_slow: None,
            slow_failures: 0,
        };
        self.show_progress();
        let built = screen.build(batch)?;
        for chunk in built.chunks(EDITS_PER_THREAD * rayon::current_num_threads()) {
            if self.is_over() {
                break;
            }
            let scores = self.score_all(screen, chunk)?;
            for ((edit, candidate), score) in chunk.iter().zip(scores) {
                let (Some(score), Some(edit)) = (score, base.then(edit)) else {
                    continue;
                };
                match self.test_further(screen, edit, candidate, score)? {
                    (edit, Verification::Passed(passed)) => {
                        return Ok(BatchResult::Fixed(edit, passed));
                    }
                    (edit, other) => self.record(edit, score, other, &mut progress),
                }
                if progress.slow_failures == MOST_TOO_SLOW {
                    return Ok(BatchResult::NotFixed(progress));
                }
            }
        }
        Ok(BatchResult::NotFixed(progress))
    }

    /// Adds an `edit` that is not a patch to `progress`.
    fn record(
        &mut self,
        edit: Edit,
        score: Score,
        verification: Verification<P::Test>,
        progress: &mut Progress<P::Test>,
    ) {
        let failed_test = match verification {
            Verification::Passed(_) | Verification::Inconclusive => return,
            Verification::Failed(test) => test,
            Verification::TooSlow(test) => {
                progress.too_slow.get_or_insert_with(|| edit.clone());
                self.slow_tests.push(test.clone());
                test
            }
        };
        let is_slow = self.is_slow_test(&failed_test);
        progress.slow_failures += usize::from(is_slow);
        // An edit that is only slow has passed more than one that has a wrong answer.
        let is_first_slow = is_slow && progress.slow_failures == 1;
        let best = progress.best.as_ref();
        if is_first_slow || best.is_none_or(|best| score.wrong < best.score.wrong) {
            progress.best = Some(PartialFix {
                edit,
                score,
                failed_test,
            });
        }
    }

    fn show_progress(&self) {
        let tried = counted(self.tried, "edit");
        (self.context.request.status)(format!("looking for a fix: {tried} tried"));
    }

    fn score_all(
        &mut self,
        screen: &Screen<'_, P>,
        built: &[(&Edit, Candidate)],
    ) -> Result<Vec<Option<Score>>> {
        self.show_progress();
        self.tried += built.len();
        parallel::try_map(built, |(_, candidate)| screen.score(candidate))
    }

    /// Gives the full test to an `edit` that has passed every quick test and every
    /// counterexample. It also returns what is left of the edit.
    fn test_further(
        &mut self,
        screen: &Screen<'_, P>,
        edit: Edit,
        candidate: &Candidate,
        score: Score,
    ) -> Result<(Edit, Verification<P::Test>)> {
        let failed = if let Some(failed) = score.first_failed {
            Some(screen.test(failed))
        } else {
            // A slow program's first counterexample needs the ordinary build.
            screen.first_failed(candidate, &self.counterexamples[1..])?
        };
        match failed {
            Some(test) => Ok((edit, Verification::Failed(test.clone()))),
            None => self.test_in_full(screen, edit),
        }
    }

    /// Drops any needless piece from `edit`, and verifies what is left.
    fn test_in_full(
        &mut self,
        screen: &Screen<'_, P>,
        edit: Edit,
    ) -> Result<(Edit, Verification<P::Test>)> {
        let Context { file, original, .. } = self.context;
        let mut instrumentation = screen.instrumentation();
        while self.full_tests < MOST_FULL_TESTS {
            self.full_tests += 1;
            let minimal = self.minimize(&edit, instrumentation)?;
            // A dropped piece may have been what kept an access within bounds.
            instrumentation = self.context.strictest_instrumentation();
            let patched = file.with_bytes(original.apply(&minimal));
            let verification = self.verifier.verify(patched, &self.counterexamples)?;
            let (Verification::Failed(test) | Verification::TooSlow(test)) = &verification else {
                return Ok((minimal, verification));
            };
            let is_new = self.remember(test);
            let is_reduced = minimal.piece_count() < edit.piece_count();
            // A new wrong answer may need a piece that was dropped, and is then worth
            // another round.
            match verification {
                Verification::Failed(_) if is_new && is_reduced => {}
                Verification::Failed(_) => return Ok((edit, verification)),
                _ => return Ok((minimal, verification)),
            }
        }
        Ok((edit, Verification::Inconclusive))
    }

    fn minimize(&self, edit: &Edit, instrumentation: Instrumentation) -> Result<Edit> {
        let context = self.context;
        let builder = context.builder(instrumentation);
        let tests = [&self.counterexamples, context.quick_tests()?].concat();
        let cancel = context.request.cancel;
        let options = RunOptions::from(cancel).with_policy(StartPolicy::Warm);
        let minimizer = Minimizer {
            source: &context.original,
            builder,
            cancel,
            is_good: &|candidate| {
                for test in &tests {
                    let time = builder.time_for(test) + context.request.program.limits.time;
                    if !candidate.run_for(test, time, options)?.passed() {
                        return Ok(false);
                    }
                }
                Ok(true)
            },
        };
        minimizer.minimize(edit)
    }

    /// Whether an edit with right answers has run out of time on `test`.
    pub fn is_slow_test(&self, test: &P::Test) -> bool {
        self.slow_tests.contains(test)
    }

    /// Adds `test` to the counterexamples, and returns whether it is new.
    pub fn remember(&mut self, test: &P::Test) -> bool {
        let is_new = !self.counterexamples.contains(test);
        if is_new {
            self.counterexamples.push(test.clone());
        }
        is_new
    }
}
