//! Screening edits, with short runs on the target and on the quick tests. The
//! target is a test that the unedited source fails.

mod score;

use std::sync::OnceLock;
use std::time::Duration;

use jailbreak_harness::{
    Content, Instrumentation, Lock, Result, Run, RunOptions, Solution, StartPolicy, Test, Verdict,
};
use jailbreak_repair::{Edit, ParsedSource};

pub(super) use self::score::Score;
use self::score::{FailedTest, QuickResult};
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

/// The quick tests for the edits of one source.
pub(super) struct Screen<'a, P: Fixable> {
    pub source: ParsedSource,
    /// The test that the source fails.
    pub target: P::Test,
    /// What it prints for that, if it runs to its end.
    wrong_output: Option<Content>,
    pub context: &'a Context<'a, P>,
    builder: &'a Builder<'a>,
    quick_tests: Vec<&'a P::Test>,
    unedited: Candidate,
    /// What every run is allowed besides what its test should need.
    slack: Duration,
    /// For a slow source, the time in which an edit must pass the target.
    target_time: Option<Duration>,
    /// It is worked out when it is first needed.
    baseline: OnceLock<Vec<QuickResult>>,
    baseline_turn: Lock<()>,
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
        let time = screen.time_for(&screen.target);
        let unedited = screen.run_for(&screen.unedited, &screen.target, time, StartPolicy::Cold)?;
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
            baseline: OnceLock::new(),
            baseline_turn: Lock::default(),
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
            .run_for(&self.target, time, self.context.request.cancel.into())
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
        self.run_for(candidate, test, self.time_for(test), StartPolicy::Warm)
    }

    fn time_for(&self, test: &P::Test) -> Duration {
        let ample = self.builder.time_for(test) + self.slack;
        ample.min(self.builder.time_limit())
    }

    fn run_for(
        &self,
        candidate: &Candidate,
        test: &P::Test,
        time: Duration,
        policy: StartPolicy,
    ) -> Result<Run> {
        let options = RunOptions::from(self.context.request.cancel).with_policy(policy);
        let run = candidate.run_for(test, time, options)?;
        // A program that sleeps uses its time without using the CPU.
        let used = if run.verdict == Verdict::TimeLimit {
            time
        } else {
            run.time
        };
        self.context.effort.charge(used.max(LEAST_CHARGE));
        Ok(run)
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
}

/// The unedited source, under the limits of a screen. Its runs are charged.
impl<P: Fixable> Solution<P::Test> for Screen<'_, P> {
    fn name(&self) -> &str {
        self.context.request.program.name()
    }

    fn execute(&self, test: &P::Test, options: RunOptions<'_>) -> Result<Run> {
        let program = self.unedited.program();
        let own_factor = self.time_for(test).div_duration_f64(program.limits.time);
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
