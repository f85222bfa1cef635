//! Screening edits. An edit must first change what happens on the target, which is
//! the test that the unedited source fails. It must then do no worse on any quick
//! test. If it does not pass the target, it must do clearly better on those.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use jailbreak_harness::{
    Content, Instrumentation, Result, Run, RunOptions, Solution, Test, Verdict,
};
use jailbreak_repair::{Edit, ParsedSource};

use super::context::Context;
use super::fixable::Fixable;
use crate::builds::{Builder, Built, Candidate};
use crate::subject::Trial;

/// For a program that is too slow, the counterexample's cases are divided by
/// this to give the target.
const SLOW_TARGET_DIVISOR: usize = 10;

/// An edit must bring such a program down to this share of its time.
const SLOW_TARGET_SHARE: f64 = 0.6;

/// A program may be slow on any input, as one that fills a huge array is. So every
/// run is allowed so many times what the unedited source takes on the target,
/// besides what its test should need.
const SLACK: u32 = 3;

/// A run on the target that takes this much more than it should need has hung.
const LONGEST_FIXED_COST: Duration = Duration::from_secs(2);

/// A slow program gets only the quick tests that fit this time, but at least so many.
const QUICK_TESTS_TIME: Duration = Duration::from_secs(2);
const FEWEST_QUICK_TESTS: usize = 8;

/// No run is charged less than this, which is about the cost of starting it.
const LEAST_CHARGE: Duration = Duration::from_millis(2);

/// Nor is an edit charged less than this, so that even the quickest program gets a
/// bounded number of them.
const LEAST_CHARGE_FOR_EDIT: Duration = Duration::from_millis(20);

/// An edit that corrects one part in so many of the wrong cases has made progress.
const PROGRESS_PARTS: usize = 8;

/// An edit that leaves one part in so many of the wrong cases is nearly right.
const NEARLY_RIGHT_PARTS: usize = 10;

/// How an edit does on the quick tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Score {
    /// The cases that it gets wrong.
    pub wrong: usize,
    /// The same without the edit. It is not worked out if `wrong` is 0.
    pub wrong_before: usize,
    pub first_failed: Option<FailedTest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FailedTest {
    /// The target may show two mistakes at once.
    Target,
    /// The quick test with this index.
    Quick(usize),
}

impl Score {
    pub fn is_progress(self) -> bool {
        self.wrong <= self.wrong_before - self.wrong_before.div_ceil(PROGRESS_PARTS)
    }

    pub fn is_nearly_right(self) -> bool {
        self.wrong * NEARLY_RIGHT_PARTS <= self.wrong_before
    }
}

#[derive(Clone, Copy)]
struct Outcome {
    /// The number of wrong cases.
    wrong: usize,
    verdict: Verdict,
}

/// The quick tests for the edits of one source.
pub(super) struct Screen<'a, P: Fixable> {
    pub source: ParsedSource,
    /// The test that the source fails.
    pub target: P::Test,
    /// What it prints for that, if it runs to its end.
    wrong_output: Option<Content>,
    context: &'a Context<'a, P>,
    builder: &'a Builder<'a>,
    quick_tests: Vec<&'a P::Test>,
    unedited: Candidate,
    /// What every run is allowed besides what its test should need.
    slack: Duration,
    /// For a slow source, the time in which an edit must pass the target.
    target_time: Option<Duration>,
    /// What comes of each quick test with no edit, once that is needed.
    baseline: Mutex<Vec<Outcome>>,
}

impl<'a, P: Fixable> Screen<'a, P> {
    /// For a `source` that fails `target`. It uses the first of `instrumentations`
    /// that shows the failure, and returns that trial too. `None` if none does.
    pub fn for_failure(
        context: &'a Context<'a, P>,
        source: &ParsedSource,
        target: &P::Test,
        instrumentations: &[Instrumentation],
    ) -> Result<Option<(Self, Trial<P::Test>)>> {
        for &instrumentation in instrumentations {
            let Some(mut screen) = Self::new(context, source, target.clone(), instrumentation)?
            else {
                continue;
            };
            let run = screen.run_unedited()?;
            if run.verdict != Verdict::TimeLimit {
                screen.allow_for(run.time);
            }
            if !run.passed() {
                let test = target.clone();
                let failure = Trial { test, run };
                screen.aim_at(&failure);
                return Ok(Some((screen, failure)));
            }
        }
        Ok(None)
    }

    /// For a `source` that is too slow on `slow_test`. An edit must be clearly
    /// faster on a part of that.
    pub fn for_slowness(
        context: &'a Context<'a, P>,
        source: &ParsedSource,
        slow_test: &P::Test,
    ) -> Result<Option<Self>> {
        let cases = slow_test.cases().div_ceil(SLOW_TARGET_DIVISOR);
        let target = context.request.problem.with_cases(slow_test, cases);
        let Some(mut screen) = Self::new(context, source, target, Instrumentation::None)? else {
            return Ok(None);
        };
        let unedited = screen.run(&screen.unedited, &screen.target)?;
        screen.target_time = Some(unedited.time.mul_f64(SLOW_TARGET_SHARE));
        Ok(Some(screen))
    }

    /// `None` if `source` does not compile with this instrumentation.
    fn new(
        context: &'a Context<'a, P>,
        source: &ParsedSource,
        target: P::Test,
        instrumentation: Instrumentation,
    ) -> Result<Option<Self>> {
        let builder = context.builder(instrumentation);
        let is_original = source.bytes() == context.original.bytes();
        let unedited = match context.existing_build(instrumentation) {
            Some(build) if is_original => Some(builder.reuse(build)),
            _ => builder.build_alone(source.bytes().into(), context.request.cancel)?,
        };
        let quick_tests = Vec::from_iter(context.quick_tests()?);
        Ok(unedited.map(|unedited| Self {
            source: source.clone(),
            target,
            wrong_output: None,
            context,
            builder,
            quick_tests,
            unedited,
            slack: Duration::ZERO,
            target_time: None,
            baseline: Mutex::default(),
        }))
    }

    /// Runs the source on the target, with time enough for a program that is slow on
    /// any input. It is not charged, since it tries no edit.
    fn run_unedited(&self) -> Result<Run> {
        let limit = self
            .context
            .request
            .program
            .limits
            .time
            .min(LONGEST_FIXED_COST);
        let time = self.builder.time_for(&self.target) + limit;
        self.unedited
            .run_for(&self.target, time, self.context.request.cancel)
    }

    /// Adapts to a source that may take this `time` on any input.
    fn allow_for(&mut self, time: Duration) {
        self.slack = time * SLACK;
        let affordable = QUICK_TESTS_TIME.div_duration_f64(time.max(LEAST_CHARGE)) as usize;
        let step = self
            .quick_tests
            .len()
            .div_ceil(affordable.max(FEWEST_QUICK_TESTS));
        self.quick_tests = self
            .quick_tests
            .iter()
            .copied()
            .step_by(step.max(1))
            .collect();
    }

    pub fn instrumentation(&self) -> Instrumentation {
        self.builder.instrumentation
    }

    /// Makes this `failure` of the source the target.
    pub fn aim_at(&mut self, failure: &Trial<P::Test>) {
        self.target = failure.test.clone();
        self.wrong_output = failure.run.finished().then(|| failure.run.output.clone());
    }

    pub fn test(&self, failed: FailedTest) -> &P::Test {
        match failed {
            FailedTest::Target => &self.target,
            FailedTest::Quick(index) => self.quick_tests[index],
        }
    }

    pub fn quick_tests(&self) -> &[&'a P::Test] {
        &self.quick_tests
    }

    /// Those of `edits` that compile.
    pub fn build<'e>(&self, edits: &'e [Edit]) -> Result<Built<'e>> {
        let cancel = self.context.request.cancel;
        self.builder
            .build_edits(&self.source, &Vec::from_iter(edits), cancel)
    }

    pub fn run(&self, candidate: &Candidate, test: &P::Test) -> Result<Run> {
        self.run_for(candidate, test, self.builder.time_for(test) + self.slack)
    }

    fn run_for(&self, candidate: &Candidate, test: &P::Test, time: Duration) -> Result<Run> {
        let run = candidate.run_for(test, time, self.context.request.cancel)?;
        // A program that sleeps uses its time without using the CPU.
        let used = if run.verdict == Verdict::TimeLimit {
            time
        } else {
            run.time
        };
        self.context.effort.charge(used.max(LEAST_CHARGE));
        Ok(run)
    }

    /// `None` rejects the edit.
    pub fn score(&self, candidate: &Candidate) -> Result<Option<Score>> {
        let on_target = match self.target_time {
            Some(time) => self.run_for(candidate, &self.target, time)?,
            None => self.run(candidate, &self.target)?,
        };
        self.context
            .effort
            .charge(LEAST_CHARGE_FOR_EDIT.saturating_sub(on_target.time));
        if on_target.passed() {
            return self.score_on_quick_tests(candidate);
        }
        let has_changed =
            on_target.finished() && self.wrong_output.as_ref() != Some(&on_target.output);
        if !has_changed {
            return Ok(None);
        }
        let score = self.score_on_quick_tests(candidate)?;
        let progress = score.filter(|own| own.wrong > 0 && own.is_progress());
        Ok(progress.map(|own| Score {
            first_failed: Some(FailedTest::Target),
            ..own
        }))
    }

    /// `None` if it does worse than before on one of them.
    pub fn score_on_quick_tests(&self, candidate: &Candidate) -> Result<Option<Score>> {
        let mut score = Score::default();
        for (index, &test) in self.quick_tests.iter().enumerate() {
            let run = self.run(candidate, test)?;
            let has_timed_out = run.verdict == Verdict::TimeLimit;
            // It may be right but slow, and only the full test can tell.
            if has_timed_out && score.wrong == 0 && 2 * index >= self.quick_tests.len() {
                break;
            }
            let wrong = self.wrong_cases(&run, test)?;
            if wrong == 0 {
                continue;
            }
            let before = self.baseline()?;
            // It was slow before, besides being wrong.
            if has_timed_out
                && before[index].verdict == Verdict::TimeLimit
                && self.wrong_output.is_some()
            {
                continue;
            }
            if wrong > before[index].wrong {
                return Ok(None);
            }
            score.wrong += wrong;
            score.wrong_before = before.iter().map(|each| each.wrong).sum();
            score.first_failed.get_or_insert(FailedTest::Quick(index));
        }
        Ok(Some(score))
    }

    /// A quick test on which the source crashes, although it runs to its end on the target.
    /// Such a crash spoils whole files, and so hides what an edit has corrected.
    pub fn unrelated_crash(&self) -> Result<Option<&'a P::Test>> {
        if self.wrong_output.is_none() {
            return Ok(None);
        }
        let mut outcomes = self.baseline()?.into_iter();
        let index = outcomes
            .position(|each| matches!(each.verdict, Verdict::Crash | Verdict::UndefinedBehaviour));
        Ok(index.map(|index| self.quick_tests[index]))
    }

    /// The first of `tests` that `candidate` fails.
    pub fn first_failed<'t>(
        &self,
        candidate: &Candidate,
        tests: &'t [P::Test],
    ) -> Result<Option<&'t P::Test>> {
        for test in tests {
            if !self.run(candidate, test)?.passed() {
                return Ok(Some(test));
            }
        }
        Ok(None)
    }

    /// After a crash, the cases with no answer count as wrong.
    fn wrong_cases(&self, run: &Run, test: &P::Test) -> Result<usize> {
        if run.passed() {
            return Ok(0);
        }
        let mismatch = test.check(&run.output, self.context.request.cancel)?;
        Ok(mismatch.map_or(1, |mismatch| mismatch.wrong_cases))
    }

    fn baseline(&self) -> Result<Vec<Outcome>> {
        let mut known = self.baseline.lock().unwrap_or_else(PoisonError::into_inner);
        for &test in &self.quick_tests[known.len()..] {
            let run = self.run(&self.unedited, test)?;
            known.push(Outcome {
                wrong: self.wrong_cases(&run, test)?,
                verdict: run.verdict,
            });
        }
        Ok(known.clone())
    }
}

/// The unedited source, under the limits of a screen. Its runs are charged.
impl<P: Fixable> Solution<P::Test> for Screen<'_, P> {
    fn name(&self) -> &str {
        self.context.request.program.name()
    }

    fn execute(&self, test: &P::Test, options: RunOptions<'_>) -> Result<Run> {
        let program = self.unedited.program();
        let own_factor =
            (self.builder.time_for(test) + self.slack).div_duration_f64(program.limits.time);
        let run = program.run(
            test,
            options.with_time_factor(own_factor.min(options.time_factor)),
        )?;
        self.context.effort.charge(run.time.max(LEAST_CHARGE));
        Ok(run)
    }

    /// The output has been checked already.
    fn run(&self, test: &P::Test, options: RunOptions<'_>) -> Result<Run> {
        self.execute(test, options)
    }
}
