//! One stress test from start to finish: build, try the earlier
//! counterexamples, search, explain and save.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use jailbreak_fuzz::fix::{Fix, Outcome};
use jailbreak_fuzz::stress::history::History;
use jailbreak_fuzz::stress::plan::TestPlan;
use jailbreak_fuzz::stress::search::Finding;
use jailbreak_fuzz::stress::{Explanation, Stress, Tested};
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cache, Cancel, ChosenLimits, Error, Program, SanitizerBuild, SourceFile};
use jailbreak_judge::Language;

use super::result::{Failure, StressResult};
use super::saving::{SHRUNK, StressFiles, UNSHRUNK};

/// An earlier counterexample has been shrunk already, so it needs little time.
const SHRINK_TIME_AGAIN: Duration = Duration::from_millis(200);

pub struct StressTest<'a> {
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
    /// Is told what the test is doing now.
    pub status: &'a (dyn Fn(String) + Sync),
    /// Is given each note for the user.
    pub note: &'a dyn Fn(String),
}

impl StressTest<'_> {
    pub fn run(&self, plan: TestPlan, files: &mut StressFiles) -> Result<StressResult> {
        let (program, sanitizers) = self.build()?;
        let history = self
            .cache
            .clone()
            .map(|cache| History::of(&self.invocation, cache));
        let history = history.as_ref();
        let stress = Stress {
            program: &program,
            sanitizers: sanitizers.as_ref(),
            plan: &plan,
            cancel: self.cancel,
            status: self.status,
        };

        let mut shrink_time = self.shrink_time;
        let tested = match self.fail_again(&stress, history)? {
            Some(tested) => {
                shrink_time.get_or_insert(SHRINK_TIME_AGAIN);
                tested
            }
            None => stress.search(self.search_time)?,
        };
        let failure = match &tested.search.finding {
            Some(finding) => {
                Some(self.investigate(&stress, finding, shrink_time, history, files)?)
            }
            None => None,
        };
        files.close()?;
        Ok(StressResult {
            program,
            plan,
            tested,
            failure,
        })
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

    /// Tries the counterexamples of earlier tests, and returns the result if
    /// one of them still fails.
    fn fail_again(&self, stress: &Stress<'_>, history: Option<&History>) -> Result<Option<Tested>> {
        let earlier = stress
            .plan
            .of_earlier(|| history.map(History::counterexamples).unwrap_or_default());
        let Some(plan) = &earlier else {
            return Ok(None);
        };
        let tested = Stress { plan, ..*stress }.search(Duration::ZERO)?;
        let Some(finding) = &tested.search.finding else {
            return Ok(None);
        };
        let verdict = finding.run.verdict;
        (self.note)(format!("an earlier counterexample still fails: {verdict}"));
        Ok(Some(tested))
    }

    /// Shrinks and explains `finding`, and looks for a patch. Each file is
    /// saved as soon as it is known, so that an interruption does not lose it.
    fn investigate(
        &self,
        stress: &Stress<'_>,
        finding: &Finding,
        shrink_time: Option<Duration>,
        history: Option<&History>,
        files: &mut StressFiles,
    ) -> Result<Failure> {
        let unshrunk = files.save(UNSHRUNK, &finding.input)?;
        let explanation = stress
            .explain(finding, shrink_time)
            .inspect_err(|_| self.note_stopped(&unshrunk))?;

        let counterexample = &explanation.counterexample.input;
        let shrunk = files.save(SHRUNK, counterexample)?;
        if let Some(history) = history {
            history.add(counterexample);
        }

        let fix = self
            .search_for_fix(stress.program, &explanation)
            .inspect_err(|_| self.note_stopped(&unshrunk))?;
        let patch = match &fix {
            Some(Outcome::Fixed(patch, _)) => Some(files.save_patch(&patch.diff)?),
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
        explanation: &Explanation,
    ) -> Result<Option<Outcome>, Error> {
        let Some(time) = self.fix_time else {
            return Ok(None);
        };
        let fix = Fix {
            program,
            uses_sanitizers: self.uses_sanitizers,
            seed: self.seed,
            cancel: self.cancel,
            status: self.status,
        };
        fix.search(explanation, time).map(Some)
    }

    fn note_stopped(&self, failing_input: &Path) {
        let path = failing_input.display();
        (self.note)(format!("stopped before the end, but {path} fails"));
    }
}
