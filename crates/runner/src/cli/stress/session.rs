//! One stress test from start to finish: build, try the earlier
//! counterexamples, search, explain and save.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_fuzz::fix::{FixOutcome, FixRequest, find_patch};
use jailbreak_fuzz::history::History;
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::stress::{Explanation, Stress, Tested};
use jailbreak_fuzz::{Status, Trial};
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cache, Cancel, ChosenLimits, Error, Program, SanitizerBuild, SourceFile};
use jailbreak_judge::Language;

use super::maps::coverage::SearchCoverage;
use super::result::{Failure, SpeedTest, StressResult};
use super::saving::{SHRUNK, StressFiles, UNSHRUNK};

/// An earlier counterexample has been shrunk already, so it needs little time.
const SHRINK_TIME_AGAIN: Duration = Duration::from_millis(200);

/// The result of one search, and what the files that passed cover.
struct Searched {
    tested: Tested<TestFile>,
    coverage: SearchCoverage,
}

pub struct StressTest<'a> {
    pub problem: &'a Jailbreak,
    pub invocation: Invocation,
    pub language: Option<&'static Language>,
    pub limits: ChosenLimits,
    pub cache: Option<Cache>,
    pub uses_sanitizers: bool,
    pub search_time: Duration,
    /// `None` leaves it to the default for the language.
    pub shrink_time: Option<Duration>,
    /// How long to look for a patch, if at all.
    pub fix_time: Option<Duration>,
    pub seed: u64,
    pub cancel: Cancel<'a>,
    pub status: Status<'a>,
    /// Is given each note for the user.
    pub note: &'a dyn Fn(String),
}

impl StressTest<'_> {
    pub fn run(&self, plan: &TestPlan<TestFile>, files: &mut StressFiles) -> Result<StressResult> {
        let (program, sanitizers) = self.build()?;
        let stress = Stress {
            problem: self.problem,
            program: &program,
            sanitizers: sanitizers.as_ref(),
            cancel: self.cancel,
            status: self.status,
        };

        let mut shrink_time = self.shrink_time;
        let Searched { tested, coverage } = match self.fail_again(&stress, plan)? {
            Some(searched) => {
                shrink_time.get_or_insert(SHRINK_TIME_AGAIN);
                searched
            }
            None => search(&stress, plan, self.search_time)?,
        };
        let failure = match &tested.search.finding {
            Some(finding) => {
                Some(self.investigate(&stress, &finding.failure, shrink_time, files)?)
            }
            None => None,
        };
        files.close()?;
        Ok(StressResult {
            program,
            tested,
            coverage,
            speed: self.speed_test(plan),
            failure,
        })
    }

    fn speed_test(&self, plan: &TestPlan<TestFile>) -> SpeedTest {
        if plan.seed.is_none() {
            SpeedTest::ReplacedByInput
        } else if self.problem.scope().tests_speed() {
            SpeedTest::Included
        } else {
            SpeedTest::OutOfScope
        }
    }

    /// `None` if the cache is off.
    fn history(&self) -> Option<History<'_, Jailbreak>> {
        let cache = self.cache.clone()?;
        Some(History::new(self.problem, &self.invocation, cache))
    }

    /// Builds the program with and without sanitizers. Both builds are of one
    /// snapshot of the source, and run at the same time.
    fn build(&self) -> Result<(Program, Option<SanitizerBuild>)> {
        (self.status)(format!("compiling {}", self.invocation.name()));
        let source = match &self.invocation {
            Invocation::File(path) => SourceFile::read(path, self.language)?.map(Arc::new),
            Invocation::Command(_) => None,
        };
        let sanitizers = match &source {
            Some(source) if self.uses_sanitizers => {
                SanitizerBuild::start(source.clone(), self.cache.clone())?
            }
            _ => None,
        };
        let cache = self.cache.as_ref();
        let mut program = match source {
            Some(source) => Program::from_source(source, cache, self.cancel)?,
            None => Program::build(self.invocation.clone(), cache, self.cancel)?,
        };
        program.choose_limits(self.limits);
        program.probes_stack = true;
        Ok((program, sanitizers))
    }

    /// Before a search, this tries the earlier counterexamples that are within
    /// its scope. It returns the result if one of them still fails.
    fn fail_again(
        &self,
        stress: &Stress<'_, Jailbreak>,
        plan: &TestPlan<TestFile>,
    ) -> Result<Option<Searched>> {
        let Some(history) = self.history().filter(|_| plan.seed.is_some()) else {
            return Ok(None);
        };
        let mut earlier = history.counterexamples(self.cancel)?;
        earlier.retain(|test| self.problem.scope().covers(test));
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
    fn investigate(
        &self,
        stress: &Stress<'_, Jailbreak>,
        failure: &Trial<TestFile>,
        shrink_time: Option<Duration>,
        files: &mut StressFiles,
    ) -> Result<Failure> {
        let unshrunk = files.save(UNSHRUNK, &failure.test)?;
        let explanation = stress
            .explain(failure, shrink_time)
            .inspect_err(|_| self.note_stopped(&unshrunk))?;

        let counterexample = &explanation.counterexample.failure.test;
        let shrunk = files.save(SHRUNK, counterexample)?;
        if let Some(history) = self.history() {
            history.add(counterexample);
        }

        let fix = self
            .search_for_fix(stress.program, &explanation)
            .inspect_err(|_| self.note_stopped(&unshrunk))?;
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

    /// `None` if the user did not ask for a fix.
    fn search_for_fix(
        &self,
        program: &Program,
        explanation: &Explanation<Jailbreak>,
    ) -> Result<Option<FixOutcome>, Error> {
        let Some(time) = self.fix_time else {
            return Ok(None);
        };
        let request = FixRequest {
            problem: self.problem,
            program,
            uses_sanitizers: self.uses_sanitizers,
            seed: self.seed,
            cancel: self.cancel,
            status: self.status,
        };
        find_patch(&request, explanation, time).map(Some)
    }

    fn note_stopped(&self, failing_input: &Path) {
        let path = failing_input.display();
        (self.note)(format!("stopped before the end, but {path} fails"));
    }
}

fn search(
    stress: &Stress<'_, Jailbreak>,
    plan: &TestPlan<TestFile>,
    time: Duration,
) -> Result<Searched> {
    let total = Mutex::new(SearchCoverage::default());
    let tested = stress.search(plan, time, &|passed, _| {
        let own = SearchCoverage::measure(passed);
        total
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .add(&own);
    })?;
    let coverage = total.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Searched { tested, coverage })
}
