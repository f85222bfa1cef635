//! One stress test from start to finish: build, try the earlier
//! counterexamples, search, explain and save.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use jailbreak_files::input;
use jailbreak_fuzz::fix::{self, FixOutcome, FixRequest};
use jailbreak_fuzz::history::History;
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::Goal;
use jailbreak_fuzz::stress::{Explanation, Stress, Tested};
use jailbreak_fuzz::{Status, Trial};
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{
    Cancel, ChosenLimits, Described, Error, Lock, Program, SanitizerBuild, SourceFile, Test,
};

use super::flags::Flags;
use super::report::Report;
use super::result::{Failure, StressResult};
use super::saving::{SHRUNK, StressFiles, UNSHRUNK};
use super::stressable::{Coverage, Stressable};
use crate::cli::test_set::{Found, TestPaths};

/// An earlier counterexample has been shrunk already, so it needs little time.
const SHRINK_TIME_AGAIN: Duration = Duration::from_millis(200);

/// The result of one search, and what the files that passed cover.
struct Searched<P: Stressable> {
    tested: Tested<P::Test>,
    coverage: Covered<P::Coverage>,
}

/// For each build.
#[derive(Default)]
struct Covered<C> {
    ordinary: C,
    sanitized: C,
}

pub struct Session<'a> {
    pub flags: &'a Flags,
    /// Those of the package that `--input` is in, unless a flag replaces them.
    pub limits: ChosenLimits,
    pub cancel: Cancel<'a>,
    pub status: Status<'a>,
    /// Is given each note for the user.
    pub note: &'a dyn Fn(String),
}

impl Session<'_> {
    /// The plan to try the files of `--input`, each of which `read` makes a
    /// test of.
    pub fn plan_for_given<T: Test + Clone>(
        &self,
        given: &Found,
        files: &mut StressFiles,
        read: impl Fn(&TestPaths) -> Result<T>,
    ) -> Result<TestPlan<T>> {
        let mut tests = Vec::new();
        for paths in &given.tests {
            let test = read(paths)?;
            files.add_given(&paths.input, &test);
            tests.push(Described::new(test, input::name(&paths.input)));
        }
        Ok(TestPlan {
            rounds: self.flags.repeat.into(),
            ..TestPlan::given(tests)
        })
    }

    pub fn run<P: Stressable>(
        &self,
        problem: &P,
        plan: &TestPlan<P::Test>,
        files: &mut StressFiles,
    ) -> Result<Report> {
        let (program, sanitizers) = self.build(problem)?;
        let stress = Stress {
            problem,
            program: &program,
            sanitizers: sanitizers.as_ref(),
            cancel: self.cancel,
            status: self.status,
        };

        let mut shrink_time = self.flags.shrink_time;
        let Searched { tested, coverage } = match self.fail_again(&stress, plan)? {
            Some(searched) => {
                shrink_time.get_or_insert(SHRINK_TIME_AGAIN);
                searched
            }
            None => search(&stress, plan, self.flags.time)?,
        };
        let failure = match &tested.search.finding {
            Some(finding) => {
                Some(self.investigate(&stress, &finding.failure, shrink_time, files)?)
            }
            None => None,
        };
        files.close()?;
        Report::new(&StressResult {
            flags: self.flags,
            problem,
            program,
            tested,
            coverage: coverage.ordinary,
            sanitized_coverage: coverage.sanitized,
            has_searched: plan.seed.is_some(),
            failure,
        })
    }

    /// `None` if the cache is off.
    fn history<'p, P: Stressable>(&self, problem: &'p P) -> Option<History<'p, P>> {
        let cache = self.flags.limits.cache()?;
        Some(History::new(
            problem,
            &self.flags.program.invocation(),
            cache,
        ))
    }

    /// Builds the program with and without sanitizers. Both builds are of one
    /// snapshot of the source, and run at the same time.
    fn build(&self, problem: &impl Stressable) -> Result<(Program, Option<SanitizerBuild>)> {
        let invocation = self.flags.program.invocation();
        let cache = self.flags.limits.cache();
        (self.status)(format!("compiling {}", invocation.name()));
        let source = match &invocation {
            Invocation::File(path) => SourceFile::read(path, self.flags.language())?.map(Arc::new),
            Invocation::Command(_) => None,
        };
        let sanitizers = match &source {
            Some(source) if !self.flags.no_sanitizers => {
                SanitizerBuild::start(source.clone(), cache.clone())?
            }
            _ => None,
        };
        let mut program = match source {
            Some(source) => Program::from_source(source, cache.as_ref(), self.cancel)?,
            None => Program::build(invocation, cache.as_ref(), self.cancel)?,
        };
        program.choose_limits(problem.limits(&program).or(self.limits));
        program.probes_stack = true;
        Ok((program, sanitizers))
    }

    /// Before a search, this tries the earlier counterexamples that are within
    /// its scope. It returns the result if one of them still fails.
    fn fail_again<P: Stressable>(
        &self,
        stress: &Stress<'_, P>,
        plan: &TestPlan<P::Test>,
    ) -> Result<Option<Searched<P>>> {
        let Some(history) = self.history(stress.problem).filter(|_| plan.seed.is_some()) else {
            return Ok(None);
        };
        let mut earlier = history.counterexamples(self.cancel)?;
        earlier.retain(|test| stress.problem.could_generate(test));
        if earlier.is_empty() {
            return Ok(None);
        }
        let plan = TestPlan::earlier_counterexamples(earlier);
        let searched = search(stress, &plan, Duration::ZERO)?;
        let Some(finding) = &searched.tested.search.finding else {
            return Ok(None);
        };
        let verdict = finding.failure.run.verdict;
        (self.note)(format!("an earlier counterexample still fails: {verdict}"));
        Ok(Some(searched))
    }

    /// Shrinks and explains `failure`, and looks for a patch. Each file is
    /// saved as soon as it is known, so that an interruption does not lose it.
    fn investigate<P: Stressable>(
        &self,
        stress: &Stress<'_, P>,
        failure: &Trial<P::Test>,
        shrink_time: Option<Duration>,
        files: &mut StressFiles,
    ) -> Result<Failure<P>> {
        let unshrunk = files.save(UNSHRUNK, &failure.test)?;
        let mut explanation = stress
            .explain(failure, shrink_time)
            .inspect_err(|error| self.note_stopped(error, &unshrunk))?;

        let counterexample = &explanation.counterexample.failure.test;
        let shrunk = files.save(SHRUNK, counterexample)?;
        if let Some(history) = self.history(stress.problem)
            && stress.problem.is_worth_remembering(counterexample)
        {
            history.add(counterexample);
        }

        let fix = self
            .try_edits(stress, &mut explanation)
            .inspect_err(|error| self.note_stopped(error, &unshrunk))?;
        let patch = match &fix {
            Some(FixOutcome::Fixed(patch, _)) => Some(files.save_patch(&patch.diff)?),
            _ => None,
        };
        Ok(Failure {
            explanation,
            shrunk,
            unshrunk,
            fix,
            patch,
        })
    }

    /// Adds what edits of the source show to `explanation`. `None` if the user did not
    /// ask for a fix.
    fn try_edits<P: Stressable>(
        &self,
        stress: &Stress<'_, P>,
        explanation: &mut Explanation<P>,
    ) -> Result<Option<FixOutcome>, Error> {
        let request = FixRequest {
            problem: stress.problem,
            program: stress.program,
            sanitized: stress.sanitized()?,
            seed: self.flags.seed.get(),
            cancel: self.cancel,
            status: self.status,
        };
        if self.flags.fix {
            return fix::find_patch(&request, explanation, self.flags.fix_time).map(Some);
        }
        fix::examine(&request, explanation)?;
        Ok(None)
    }

    /// Once a part of the problem has gone wrong, the failure may be its doing.
    fn note_stopped(&self, error: &Error, failing_input: &Path) {
        if !matches!(error, Error::Problem(_)) {
            let path = failing_input.display();
            (self.note)(format!("stopped before the end, but {path} fails"));
        }
    }
}

fn search<P: Stressable>(
    stress: &Stress<'_, P>,
    plan: &TestPlan<P::Test>,
    time: Duration,
) -> Result<Searched<P>> {
    let total = Lock::new(Covered::<P::Coverage>::default());
    let tested = stress.search(plan, time, &|passed, goal| {
        let own = P::Coverage::measure(passed);
        let mut total = total.lock();
        match goal {
            Goal::AnyFailure => total.ordinary.add(&own),
            Goal::UndefinedBehaviour => total.sanitized.add(&own),
        }
    })?;
    let coverage = total.into_inner();
    Ok(Searched { tested, coverage })
}
