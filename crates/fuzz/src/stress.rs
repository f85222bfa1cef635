//! Stress testing: find a failure, shrink it, explain it.

pub mod diagnose;
pub mod history;
pub mod plan;
pub mod search;
pub mod shrink;

use std::time::Duration;

use jailbreak_harness::text::counted;
use jailbreak_harness::{
    Budget, Cancel, Instrumentation, LineEndings, Program, Result, Run, RunOptions, SanitizerBuild,
    Solution, Verdict,
};

use self::diagnose::{Diagnosis, add_sanitizer_report, diagnose};
use self::plan::TestPlan;
use self::search::{Finding, Search, SearchResult};
use self::shrink::{Counterexample, shrink};
use crate::coverage::Coverage;
use crate::faults::Symptom;

/// The share of the search time that a build with sanitizers gets.
const SANITIZER_SHARE: f64 = 0.2;

/// No experiment starts after this much CPU time. Only a slow program needs
/// more than a fraction of it.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(12);

pub struct Stress<'a> {
    pub program: &'a Program,
    /// The build with sanitizers, for a language that has one.
    pub sanitizers: Option<&'a SanitizerBuild>,
    pub plan: &'a TestPlan,
    pub cancel: Cancel<'a>,
    pub status: &'a (dyn Fn(String) + Sync),
}

/// The result of [`Stress::search`].
pub struct Tested {
    /// Of the ordinary build, except that the finding may be from either.
    pub search: SearchResult,
    pub sanitizers: Sanitizers,
    pub time: Duration,
    /// Line endings, other than the contest's, on which a program that passed
    /// fails. That does not make it wrong.
    pub line_ending_failures: Vec<LineEndings>,
}

/// What came of the build with sanitizers.
pub enum Sanitizers {
    /// The language has none, they were turned off, or the ordinary build had
    /// already failed.
    NotRun,
    /// The compiler has none. A build with library assertions alone passed this
    /// many cases.
    Unavailable(u64),
    /// It was built, but passed nothing. This is one of its runs.
    DidNotStart(Box<Run>),
    /// It passed this many cases.
    Ran(u64),
}

/// The result of [`Stress::explain`].
pub struct Explanation {
    pub counterexample: Counterexample,
    pub diagnosis: Diagnosis,
    /// What the sanitizers report on it, if the ordinary build is the one that
    /// fails and the two go together.
    pub sanitizer_report: Option<String>,
}

impl Stress<'_> {
    /// Searches for about `time`, with the ordinary build and then, if that
    /// passes, with sanitizers.
    pub fn search(&self, time: Duration) -> Result<Tested> {
        let (
            budget,
            Self {
                plan,
                cancel,
                status,
                ..
            },
        ) = (Budget::new(time), self);
        let search = |solution: &Program, has_sanitizers: bool, budget: Budget<'_>| {
            let doing = if has_sanitizers {
                "testing with sanitizers"
            } else {
                "testing"
            };
            status(doing.into());
            let progress = &|passed: &Coverage| {
                status(format!("{doing}: {} passed", counted(passed.cases, "map")))
            };
            Search {
                solution,
                has_sanitizers,
                plan,
                budget,
                cancel: *cancel,
                progress,
            }
            .run()
        };
        let share = if self.sanitizers.is_some() {
            SANITIZER_SHARE
        } else {
            0.0
        };
        let (mut plain, mut sanitizers) = (
            search(self.program, false, budget.share(1.0 - share))?,
            Sanitizers::NotRun,
        );
        if plain.finding.is_none() && self.sanitizers.is_some() {
            sanitizers = Sanitizers::Unavailable(0);
            if let Some(sanitized) = self.sanitized()? {
                let result = search(sanitized, true, budget.restart(time).share(share))?;
                sanitizers = match (
                    result.coverage.cases,
                    result.ignored,
                    sanitized.executable.instrumentation,
                ) {
                    (0, Some(run), _) if result.finding.is_none() => {
                        Sanitizers::DidNotStart(run.into())
                    }
                    (cases, _, Instrumentation::Sanitizers) => Sanitizers::Ran(cases),
                    (cases, ..) => Sanitizers::Unavailable(cases),
                };
                plain.finding = result.finding;
            }
        }
        let line_ending_failures = if plain.finding.is_none() {
            self.line_ending_failures()?
        } else {
            Vec::new()
        };
        Ok(Tested {
            search: plain,
            sanitizers,
            time: budget.elapsed(),
            line_ending_failures,
        })
    }

    /// Shrinks `finding` for `time`, or for a default that suits the language,
    /// and then looks for its cause.
    pub fn explain(&self, finding: &Finding, time: Option<Duration>) -> Result<Explanation> {
        let is_undefined = finding.run.verdict == Verdict::UndefinedBehaviour;
        let solution = if is_undefined {
            self.sanitized()?
        } else {
            None
        }
        .unwrap_or(self.program);
        let is_slow_language = self.program.executable.default_limits().time > 1;
        let time = time.unwrap_or(Duration::from_secs(if is_slow_language { 12 } else { 4 }));
        (self.status)(format!("{}; shrinking", finding.run.verdict));
        let counterexample = shrink(
            solution,
            &finding.input,
            &finding.run,
            Budget::new(time),
            self.cancel,
        )?;
        let Counterexample { input, run, .. } = &counterexample;

        (self.status)("looking for the cause".into());
        let (source, failure) = (
            self.program.executable.source().map(|source| &**source),
            (input, run),
        );
        let mut diagnosis = if counterexample.is_flaky() {
            Diagnosis::default()
        } else {
            diagnose(
                solution,
                source,
                failure,
                Budget::new(DIAGNOSIS_TIME),
                self.cancel,
            )?
        };
        let is_everyday = diagnosis
            .causes
            .first()
            .is_some_and(|cause| matches!(cause.symptom, Symptom::Input | Symptom::Output));
        let mut sanitizer_report = None;
        if matches!(run.verdict, Verdict::WrongAnswer | Verdict::Crash)
            && !is_everyday
            && let Some(sanitized) = self.sanitized()?
        {
            sanitizer_report =
                add_sanitizer_report(&mut diagnosis, sanitized, failure, self.cancel)?;
        }
        Ok(Explanation {
            counterexample,
            diagnosis,
            sanitizer_report,
        })
    }

    fn sanitized(&self) -> Result<Option<&Program>> {
        let Some(build) = self.sanitizers else {
            return Ok(None);
        };
        (self.status)("compiling with sanitizers".into());
        build.wait(self.cancel)
    }

    fn line_ending_failures(&self) -> Result<Vec<LineEndings>> {
        let mut failures = Vec::new();
        for line_endings in [LineEndings::Crlf, LineEndings::NoFinalNewline] {
            for input in self.plan.line_ending_probes() {
                if !self
                    .program
                    .run(
                        &input,
                        RunOptions {
                            line_endings,
                            ..self.cancel.into()
                        },
                    )?
                    .passed()
                {
                    failures.push(line_endings);
                    break;
                }
            }
        }
        Ok(failures)
    }
}
