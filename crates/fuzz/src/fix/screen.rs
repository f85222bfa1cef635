//! Screening edits. An edit must first pass the target, which is the test that
//! the unedited source fails. The problem's quick tests then reject nearly all
//! the rest.

use std::sync::OnceLock;
use std::time::Duration;

use jailbreak_harness::{Budget, Instrumentation, Result, Test};
use jailbreak_repair::{Edit, ParsedSource};

use super::context::Context;
use super::fixable::Fixable;
use crate::builds::{Builder, Built, Candidate};

/// For a program that is too slow, the counterexample's cases are divided by
/// this to give the target.
const SLOW_TARGET_DIVISOR: usize = 10;

/// An edit must bring such a program down to this share of its time.
const SLOW_TARGET_SHARE: f64 = 0.6;

/// An edit that fails only among the last so many quick tests is nearly right.
const LAST_TESTS: usize = 2;

/// How far an edit got, after it passed the target. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// The quick tests that it has not passed, counting the one that it failed.
    tests_left: usize,
    /// Its wrong cases in that test, as a percentage of those without the edit.
    percent_wrong: usize,
}

impl Score {
    const PERFECT: Self = Self {
        tests_left: 0,
        percent_wrong: 0,
    };

    /// Whether it passed most of the quick tests, so that what remains is
    /// probably another fault.
    pub fn is_nearly_right(self) -> bool {
        self.tests_left <= LAST_TESTS
    }
}

/// The quick tests for the edits of one source.
pub(super) struct Screen<'a, P: Fixable> {
    context: &'a Context<'a, P>,
    source: &'a ParsedSource,
    builder: Builder<'a>,
    /// The test that the source fails, and the time in which an edit must pass.
    target: P::Test,
    target_time: Duration,
    unedited: Candidate,
    /// The wrong cases of each quick test with no edit, once they are needed.
    wrong_unedited: Vec<OnceLock<usize>>,
}

impl<'a, P: Fixable> Screen<'a, P> {
    /// For a `source` that fails `target`. It uses the build that is quickest
    /// to make, of those that show the failure. `None` if none does.
    pub fn for_failure(
        context: &'a Context<'a, P>,
        source: &'a ParsedSource,
        target: &P::Test,
    ) -> Result<Option<Self>> {
        let instrumentations: &[Instrumentation] = if context.can_instrument() {
            // The instrumented builds are not optimised, so they compile
            // sooner.
            &[
                Instrumentation::Assertions,
                Instrumentation::Sanitizers,
                Instrumentation::None,
            ]
        } else {
            &[Instrumentation::None]
        };
        for &instrumentation in instrumentations {
            if let Some(screen) = Self::new(context, source, target.clone(), instrumentation)?
                && !screen.passes_target(&screen.unedited)?
            {
                return Ok(Some(screen));
            }
        }
        Ok(None)
    }

    /// For a `source` that is too slow on `slow_test`. An edit must be clearly
    /// faster on a part of that.
    pub fn for_slowness(
        context: &'a Context<'a, P>,
        source: &'a ParsedSource,
        slow_test: &P::Test,
    ) -> Result<Option<Self>> {
        let cases = slow_test.cases().div_ceil(SLOW_TARGET_DIVISOR);
        let target = context.request.problem.with_cases(slow_test, cases);
        let Some(mut screen) = Self::new(context, source, target, Instrumentation::None)? else {
            return Ok(None);
        };
        let cancel = context.request.cancel;
        let unedited = screen
            .builder
            .run(&screen.unedited, &screen.target, cancel)?;
        screen.target_time = unedited.time.mul_f64(SLOW_TARGET_SHARE);
        Ok(Some(screen))
    }

    /// `None` if `source` does not compile with this instrumentation.
    fn new(
        context: &'a Context<'a, P>,
        source: &'a ParsedSource,
        target: P::Test,
        instrumentation: Instrumentation,
    ) -> Result<Option<Self>> {
        let builder = context.builder(instrumentation);
        let unedited = builder.build_alone(source.bytes().into(), context.request.cancel)?;
        Ok(unedited.map(|unedited| Self {
            context,
            source,
            builder,
            target_time: builder.time_for(&target),
            target,
            unedited,
            wrong_unedited: vec![OnceLock::new(); context.quick_tests.len()],
        }))
    }

    /// Those of `edits` that compile. None do if `budget` is spent first.
    pub fn build<'e>(&self, edits: &'e [Edit], budget: Budget<'_>) -> Result<Built<'e>> {
        let edits = Vec::from_iter(edits);
        let built = self.context.request.cancel.until(
            || budget.is_spent(),
            |cancel| self.builder.build_edits(self.source, &edits, cancel),
        )?;
        Ok(built.unwrap_or_default())
    }

    /// `None` rejects the edit: it fails the target, or it does worse than
    /// before on the first quick test that it fails.
    pub fn score(&self, candidate: &Candidate) -> Result<Option<Score>> {
        if !self.passes_target(candidate)? {
            return Ok(None);
        }
        let tests = &self.context.quick_tests;
        for (index, test) in tests.iter().enumerate() {
            let wrong = self.wrong_cases(candidate, test)?;
            if wrong == 0 {
                continue;
            }
            let wrong_before = self.wrong_cases_unedited(index)?;
            return Ok((wrong <= wrong_before).then(|| Score {
                tests_left: tests.len() - index,
                percent_wrong: 100 * wrong / wrong_before,
            }));
        }
        Ok(Some(Score::PERFECT))
    }

    /// The quick test that `candidate` failed, going by its `score`, or else
    /// the first of `more_tests` that it fails.
    pub fn failed_test(
        &self,
        candidate: &Candidate,
        score: Score,
        more_tests: &[P::Test],
    ) -> Result<Option<P::Test>> {
        if score != Score::PERFECT {
            let quick_tests = &self.context.quick_tests;
            let failed = &quick_tests[quick_tests.len() - score.tests_left];
            return Ok(Some(failed.clone()));
        }
        let cancel = self.context.request.cancel;
        let failed = self.builder.first_failed(candidate, more_tests, cancel)?;
        Ok(failed.cloned())
    }

    fn passes_target(&self, candidate: &Candidate) -> Result<bool> {
        let cancel = self.context.request.cancel;
        let run = candidate.run_for(&self.target, self.target_time, cancel)?;
        Ok(run.passed())
    }

    /// After a crash, the cases with no answer count as wrong.
    fn wrong_cases(&self, candidate: &Candidate, test: &P::Test) -> Result<usize> {
        let cancel = self.context.request.cancel;
        let run = self.builder.run(candidate, test, cancel)?;
        if run.passed() {
            return Ok(0);
        }
        let mismatch = test.check(&run.output, cancel)?;
        Ok(mismatch.map_or(1, |mismatch| mismatch.wrong_cases))
    }

    fn wrong_cases_unedited(&self, quick_test: usize) -> Result<usize> {
        let known = &self.wrong_unedited[quick_test];
        if let Some(&wrong) = known.get() {
            return Ok(wrong);
        }
        let wrong = self.wrong_cases(&self.unedited, &self.context.quick_tests[quick_test])?;
        Ok(*known.get_or_init(|| wrong))
    }
}
