//! The tests that a patched file must pass, in its ordinary build, before the
//! patch is offered: every counterexample so far, a fresh search that also runs
//! with sanitizers, and the problem's dataset.

use std::sync::Arc;
use std::time::Duration;

use jailbreak_harness::{Error, Program, Result, SanitizerBuild, SourceFile, Test, Verdict};

use super::fixable::{Fixable, LanguageSpeed};
use super::outcome::Passed;
use super::request::{FixRequest, timed_out_on_large_test};
use crate::plan::TestPlan;
use crate::stress::{Sanitizers, Stress, Tested};
use crate::subject::Trial;

/// The fresh search tries one file of each kind, and goes on until this is up.
const SEARCH_TIME: Duration = Duration::from_secs(1);

pub(super) enum Verification<T> {
    Passed(Passed),
    Failed(T),
    /// No answer was wrong, but this test ran out of time.
    TooSlow(T),
    /// It does not compile, its build with sanitizers does not run, or a part of the
    /// problem went wrong.
    Inconclusive,
}

pub(super) struct Verifier<'a, P: Fixable> {
    request: &'a FixRequest<'a, P>,
    /// Whether the unpatched program fails by exceeding the time limit.
    was_out_of_time: bool,
    /// It is made when the first patch needs it.
    dataset: Option<TestPlan<P::Test>>,
}

impl<'a, P: Fixable> Verifier<'a, P> {
    /// `failure` is the verdict of the unpatched program.
    pub fn new(request: &'a FixRequest<'a, P>, failure: Verdict) -> Self {
        Self {
            request,
            was_out_of_time: failure == Verdict::TimeLimit,
            dataset: None,
        }
    }

    pub fn verify(
        &mut self,
        patched: SourceFile,
        counterexamples: &[P::Test],
    ) -> Result<Verification<P::Test>> {
        match self.build_and_test(Arc::new(patched), counterexamples) {
            Err(error) if error.is_compile_error() => Ok(Verification::Inconclusive),
            // That does not undo the failure which has been found already.
            Err(Error::Problem(_)) => Ok(Verification::Inconclusive),
            other => other,
        }
    }

    fn build_and_test(
        &mut self,
        patched: Arc<SourceFile>,
        counterexamples: &[P::Test],
    ) -> Result<Verification<P::Test>> {
        let request = self.request;
        // A patch is built once, so neither build is given a cache.
        let sanitizers = if request.sanitized.is_some() {
            SanitizerBuild::start(patched.clone(), None)?
        } else {
            None
        };
        let mut program = Program::from_source(patched, None, request.cancel)?;
        program.limits = request.program.limits;

        let fresh = self.search_afresh(&program, sanitizers.as_ref(), counterexamples)?;
        // After a time limit the dataset still runs, to look for a wrong
        // answer.
        let slow_in_search = match (fresh.search.finding, &fresh.sanitizers) {
            (Some(finding), _) if self.is_only_slow(&finding.failure) => Some(finding.failure.test),
            (Some(finding), _) => return Ok(Verification::Failed(finding.failure.test)),
            (None, Sanitizers::DidNotStart(_)) => return Ok(Verification::Inconclusive),
            (None, _) => None,
        };
        let dataset = run_plan(request, request.problem, &program, None, self.dataset()?)?.search;
        let slow_in_dataset = match dataset.finding {
            Some(finding) if self.is_only_slow(&finding.failure) => Some(finding.failure.test),
            Some(finding) => return Ok(Verification::Failed(finding.failure.test)),
            None => None,
        };
        if let Some(test) = slow_in_search.or(slow_in_dataset) {
            return Ok(Verification::TooSlow(test));
        }

        Ok(Verification::Passed(Passed {
            dataset: dataset.passed.cases,
            fresh_search: fresh.search.passed.cases,
            with_sanitizers: match fresh.sanitizers {
                Sanitizers::Ran(cases) => Some(cases),
                _ => None,
            },
        }))
    }

    /// Whether `failure` shows a slow program, and not one that hangs. Where one number
    /// can ask for much work, a small input does not tell those apart. It then counts as
    /// a hang only if that is what the patch was to correct.
    fn is_only_slow(&self, failure: &Trial<P::Test>) -> bool {
        let could_be_slow = !P::SIZE_BOUNDS_WORK && !self.was_out_of_time;
        timed_out_on_large_test(failure)
            || (failure.run.verdict == Verdict::TimeLimit && could_be_slow)
    }

    fn search_afresh(
        &self,
        program: &Program,
        sanitizers: Option<&SanitizerBuild>,
        counterexamples: &[P::Test],
    ) -> Result<Tested<P::Test>> {
        let speed = if program.has_slow_language() {
            LanguageSpeed::Slow
        } else {
            LanguageSpeed::Fast
        };
        let widened = self.request.problem.for_fresh_search(speed);
        let problem = widened.as_ref().unwrap_or(self.request.problem);
        let plan = TestPlan {
            // Any seed will do but the one that found the failure.
            seed: Some(self.request.seed ^ u64::MAX),
            ..TestPlan::earlier_counterexamples(counterexamples.to_vec())
        };
        run_plan(self.request, problem, program, sanitizers, &plan)
    }

    fn dataset(&mut self) -> Result<&TestPlan<P::Test>> {
        let plan = match self.dataset.take() {
            Some(plan) => plan,
            None => dataset_plan(self.request)?,
        };
        Ok(self.dataset.insert(plan))
    }
}

fn dataset_plan<P: Fixable>(request: &FixRequest<'_, P>) -> Result<TestPlan<P::Test>> {
    let mut tests = request.problem.dataset(request.cancel)?;
    // The smallest come first, so that a wrong answer is found before a time
    // limit ends the test.
    tests.sort_by_cached_key(|test| test.file.size());
    Ok(TestPlan::given(tests))
}

fn run_plan<P: Fixable>(
    request: &FixRequest<'_, P>,
    problem: &P,
    program: &Program,
    sanitizers: Option<&SanitizerBuild>,
    plan: &TestPlan<P::Test>,
) -> Result<Tested<P::Test>> {
    let stress = Stress {
        problem,
        program,
        sanitizers,
        cancel: request.cancel,
        status: &|status| (request.status)(format!("checking a patch: {status}")),
    };
    stress.search(plan, SEARCH_TIME, &|_, _| {})
}
