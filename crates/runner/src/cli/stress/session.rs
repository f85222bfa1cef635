//! One stress test from start to finish: build, try the earlier
//! counterexamples, search, explain and save.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use jailbreak_fuzz::fix::{Fix, Outcome};
use jailbreak_fuzz::stress::history::History;
use jailbreak_fuzz::stress::plan::TestPlan;
use jailbreak_fuzz::stress::{Explanation, Sanitizers, Stress, Tested};
use jailbreak_harness::replay::{Invocation, Replay};
use jailbreak_harness::text::visible;
use jailbreak_harness::{
    Cache, Cancel, ChosenLimits, Program, SanitizerBuild, SourceFile, Verdict,
};
use jailbreak_judge::Language;

use super::saving::{SHRUNK, StressFiles, UNSHRUNK};

/// An earlier counterexample has been shrunk already.
const SHRINK_TIME_AGAIN: Duration = Duration::from_millis(200);

pub struct StressTest<'a> {
    pub invocation: Invocation,
    pub language: Option<&'static Language>,
    pub limits: ChosenLimits,
    pub cache: Option<Cache>,
    pub uses_sanitizers: bool,
    pub time: Duration,
    pub shrink_time: Option<Duration>,
    /// How long to look for a patch, if at all.
    pub fix_time: Option<Duration>,
    pub seed: u64,
    pub cancel: Cancel<'a>,
    pub status: &'a (dyn Fn(String) + Sync),
    pub note: &'a dyn Fn(String),
}

pub struct StressResult {
    pub program: Program,
    pub plan: TestPlan,
    pub tested: Tested,
    pub failure: Option<Failure>,
}

/// An explained failure, and where its files are.
pub struct Failure {
    pub explanation: Explanation,
    pub shrunk: PathBuf,
    pub unshrunk: PathBuf,
    /// What came of the search for a patch, if there was one.
    pub fix: Option<Outcome>,
    pub patch: Option<PathBuf>,
}

impl StressTest<'_> {
    pub fn run(&self, plan: TestPlan, files: &mut StressFiles) -> Result<StressResult> {
        let (program, sanitizers) = self.build()?;
        let history = self
            .cache
            .clone()
            .map(|cache| History::of(&self.invocation, cache));
        let earlier =
            plan.of_earlier(|| history.iter().flat_map(History::counterexamples).collect());
        let stress = |plan| Stress {
            program: &program,
            sanitizers: sanitizers.as_ref(),
            plan,
            cancel: self.cancel,
            status: self.status,
        };
        let (mut shrink_time, mut tested) = (self.shrink_time, None);
        if let Some(earlier) = &earlier {
            let retested = stress(earlier).search(Duration::ZERO)?;
            if let Some(finding) = &retested.search.finding {
                (self.note)(format!(
                    "an earlier counterexample still fails: {}",
                    finding.run.verdict
                ));
                (shrink_time, tested) = (shrink_time.or(Some(SHRINK_TIME_AGAIN)), Some(retested));
            }
        }
        let stress = stress(&plan);
        let (tested, mut failure) = (tested.map_or_else(|| stress.search(self.time), Ok)?, None);
        if let Some(finding) = &tested.search.finding {
            let unshrunk = files.save(UNSHRUNK, &finding.input)?;
            let stopped = |_: &_| {
                (self.note)(format!(
                    "stopped before the end, but {} fails",
                    unshrunk.display()
                ))
            };
            let explanation = stress.explain(finding, shrink_time).inspect_err(stopped)?;
            let shrunk = files.save(SHRUNK, &explanation.counterexample.input)?;
            if let Some(history) = &history {
                history.add(&explanation.counterexample.input);
            }
            let fix = Fix {
                program: &program,
                uses_sanitizers: self.uses_sanitizers,
                seed: self.seed,
                cancel: self.cancel,
                status: self.status,
            };
            let fix = self
                .fix_time
                .map(|time| fix.search(&explanation, time).inspect_err(stopped))
                .transpose()?;
            let patch = match &fix {
                Some(Outcome::Fixed(patch, _)) => Some(files.save_patch(&patch.diff)?),
                _ => None,
            };
            failure = Some(Failure {
                explanation,
                shrunk,
                unshrunk,
                fix,
                patch,
            });
        }
        files.close()?;
        Ok(StressResult {
            program,
            plan,
            tested,
            failure,
        })
    }

    /// Both builds are of one snapshot, and run at the same time.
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
        let mut program = match source {
            Some(source) => Program::from_source(source, self.cache.as_ref(), self.cancel)?,
            None => Program::build(self.invocation.clone(), self.cache.as_ref(), self.cancel)?,
        };
        program.choose_limits(self.limits);
        program.probes_stack = true;
        Ok((program, sanitizers))
    }
}

impl StressResult {
    /// Why a search that found nothing is no pass.
    pub fn doubt(&self) -> Option<String> {
        let Sanitizers::DidNotStart(run) = &self.tested.sanitizers else {
            return None;
        };
        let said = run
            .errors
            .lines()
            .next()
            .map(|line| format!("; it printed \"{}\"", visible(line)))
            .unwrap_or_default();
        Some(format!(
            "the build with sanitizers passed no file ({}: {}{said}); --no-sanitizers goes without it",
            run.verdict, run.detail
        ))
    }
}

impl Failure {
    pub fn replay(&self, program: &Program) -> Replay {
        let shrunk = &self.explanation.counterexample;
        // It ends at the first failure. A run near the time limit is too slow
        // to try as often.
        let repeat = if shrunk.run.verdict == Verdict::TimeLimit {
            "20"
        } else {
            "1000"
        };
        program
            .replay(&self.shrunk)
            .flag("repeat", shrunk.is_flaky().then_some(repeat))
    }
}
