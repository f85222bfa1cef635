//! Stress testing a program, with its ordinary build and its build with
//! sanitizers: find a failure, shrink it, explain it.

use std::time::Duration;

use jailbreak_harness::text::counted;
use jailbreak_harness::{
    Budget, Cancel, ErrorKind, ErrorReport, Instrumentation, LineEndings, Program, Result, Run,
    RunOptions, SanitizerBuild, Verdict,
};

use crate::Status;
use crate::diagnose::{CauseKind, Diagnosable, Diagnosis, add_sanitizer_finding, diagnose};
use crate::plan::TestPlan;
use crate::search::{Goal, Search, SearchResult};
use crate::shrink::{Counterexample, shrink};
use crate::subject::{Subject, Trial};

/// The share of the search time that a build with sanitizers gets.
const SANITIZER_SHARE: f64 = 0.2;

const SHRINK_TIME: Duration = Duration::from_secs(4);
const SLOW_LANGUAGE_SHRINK_TIME: Duration = Duration::from_secs(12);

// A program that is slow on every input, as one that fills a huge array is, gets
// the time of so many runs to shrink in, up to a limit.
const SHRINK_RUNS: u32 = 50;
const LONGEST_SHRINK_TIME: Duration = Duration::from_secs(60);

/// No experiment starts after this much CPU time. Only a slow program needs
/// more than a fraction of it.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(12);

pub struct Stress<'a, P> {
    pub problem: &'a P,
    pub program: &'a Program,
    /// The build with sanitizers, for a language that has one.
    pub sanitizers: Option<&'a SanitizerBuild>,
    pub cancel: Cancel<'a>,
    pub status: Status<'a>,
}

/// The result of [`Stress::search`].
pub struct Tested<T> {
    /// Of the ordinary build, except that the finding may be from either.
    pub search: SearchResult<T>,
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
pub struct Explanation<P: Diagnosable> {
    pub counterexample: Counterexample<P::Test>,
    pub diagnosis: Diagnosis<P>,
}

impl<P: Diagnosable> Explanation<P> {
    /// What a sanitizer or an assertion reports on the counterexample.
    pub fn undefined_behaviour(&self) -> Option<&ErrorReport> {
        let own = self.counterexample.failure.run.report.as_ref();
        let finding = self
            .diagnosis
            .finding
            .as_ref()
            .map(|finding| &finding.report);
        own.filter(|report| report.kind == ErrorKind::UndefinedBehaviour)
            .or(finding)
    }
}

impl<'a, P: Diagnosable> Stress<'a, P> {
    /// Searches for about `time`, with the ordinary build and then, if that
    /// passes, with sanitizers. `on_pass` is given each run that passes, and the
    /// goal of its build.
    pub fn search(
        &self,
        plan: &TestPlan<P::Test>,
        time: Duration,
        on_pass: &(dyn Fn(&Trial<P::Test>, Goal) + Sync),
    ) -> Result<Tested<P::Test>> {
        let budget = Budget::new(time);
        let ordinary_budget = match self.sanitizers {
            Some(_) => budget.share(1.0 - SANITIZER_SHARE),
            None => budget,
        };
        let goal = Goal::AnyFailure;
        let mut search = self.search_with(self.program, goal, plan, ordinary_budget, on_pass)?;

        let mut sanitizers = Sanitizers::NotRun;
        if search.finding.is_none() && self.sanitizers.is_some() {
            sanitizers = Sanitizers::Unavailable(0);
            if let Some(sanitized) = self.sanitized()? {
                let goal = Goal::UndefinedBehaviour;
                let budget = Budget::new(time).share(SANITIZER_SHARE);
                let plan = plan.for_sanitizers(goal.size_limit());
                let result = self.search_with(sanitized, goal, &plan, budget, on_pass)?;
                sanitizers = Sanitizers::after(&result, sanitized);
                search.finding = result.finding;
            }
        }

        let line_ending_failures = match plan.seed {
            Some(seed) if search.finding.is_none() => self.line_ending_failures(seed)?,
            _ => Vec::new(),
        };
        Ok(Tested {
            search,
            sanitizers,
            time: budget.elapsed(),
            line_ending_failures,
        })
    }

    fn search_with(
        &self,
        build: &'a Program,
        goal: Goal,
        plan: &TestPlan<P::Test>,
        budget: Budget<'_>,
        on_pass: &(dyn Fn(&Trial<P::Test>, Goal) + Sync),
    ) -> Result<SearchResult<P::Test>> {
        let status = self.status;
        let noun = self.problem.terms().case;
        let doing = match goal {
            Goal::AnyFailure => "testing",
            Goal::UndefinedBehaviour => "testing with sanitizers",
        };
        let time_after = match (goal, self.sanitizers) {
            (Goal::AnyFailure, Some(_)) => budget
                .length
                .mul_f64(SANITIZER_SHARE / (1.0 - SANITIZER_SHARE)),
            _ => Duration::ZERO,
        };
        status(doing.into());
        let search = Search {
            subject: self.subject(build),
            plan,
            budget,
            goal,
            on_pass: &|trial, progress| {
                on_pass(trial, goal);
                let passed = counted(progress.passed.cases, noun);
                let time_left = plan.seed.map(|_| budget.remaining() + time_after);
                let left = describe_rest(progress.required_left, time_left.unwrap_or_default());
                status(format!("{doing}: {passed} passed{left}"));
            },
        };
        search.run()
    }

    /// Shrinks `failure` for `time`, or for a default that suits the program,
    /// and then looks for its cause.
    pub fn explain(
        &self,
        failure: &Trial<P::Test>,
        time: Option<Duration>,
    ) -> Result<Explanation<P>> {
        let verdict = failure.run.verdict;
        let subject = self.subject(self.build_that_gives(verdict)?);

        (self.status)(format!("{verdict}; shrinking"));
        let budget = Budget::new(time.unwrap_or(self.default_shrink_time(&failure.run)));
        let counterexample = shrink(subject, failure.clone(), budget)?;

        (self.status)("looking for the cause".into());
        let shrunk = &counterexample.failure;
        // An experiment shows nothing if the outcome varies by itself.
        let mut diagnosis = if counterexample.is_flaky() {
            Diagnosis::default()
        } else {
            let source = self.program.executable.source().map(|source| &**source);
            diagnose(subject, source, shrunk, Budget::new(DIAGNOSIS_TIME))?
        };
        self.consult_sanitizers(shrunk, &mut diagnosis)?;
        Ok(Explanation {
            counterexample,
            diagnosis,
        })
    }

    /// Adds what the sanitizers find, if undefined behaviour could be the
    /// cause.
    fn consult_sanitizers(
        &self,
        failure: &Trial<P::Test>,
        diagnosis: &mut Diagnosis<P>,
    ) -> Result<()> {
        let could_be_undefined =
            matches!(failure.run.verdict, Verdict::WrongAnswer | Verdict::Crash);
        let is_explained = diagnosis
            .first_kind()
            .is_some_and(CauseKind::is_in_input_or_output);
        if could_be_undefined
            && !is_explained
            && let Some(sanitized) = self.sanitized()?
        {
            add_sanitizer_finding(self.subject(sanitized), failure, diagnosis)?;
        }
        Ok(())
    }

    fn default_shrink_time(&self, failing: &Run) -> Duration {
        let for_language = if self.program.has_slow_language() {
            SLOW_LANGUAGE_SHRINK_TIME
        } else {
            SHRINK_TIME
        };
        let usual = for_language * self.problem.shrink_time_factor();
        // For this verdict, proposals run under a far shorter limit.
        if failing.verdict == Verdict::TimeLimit {
            return usual;
        }
        let for_runs = failing.time * SHRINK_RUNS;
        usual.max(for_runs.min(LONGEST_SHRINK_TIME))
    }

    fn subject(&self, build: &'a Program) -> Subject<'a, P> {
        Subject {
            problem: self.problem,
            solution: build,
            cancel: self.cancel,
        }
    }

    fn build_that_gives(&self, verdict: Verdict) -> Result<&'a Program> {
        if verdict == Verdict::UndefinedBehaviour
            && let Some(sanitized) = self.sanitized()?
        {
            return Ok(sanitized);
        }
        Ok(self.program)
    }

    /// Waits for the build with sanitizers, if there is one.
    pub fn sanitized(&self) -> Result<Option<&'a Program>> {
        let Some(build) = self.sanitizers else {
            return Ok(None);
        };
        (self.status)("compiling with sanitizers".into());
        build.wait(self.cancel)
    }

    fn line_ending_failures(&self, seed: u64) -> Result<Vec<LineEndings>> {
        let mut probes = Vec::new();
        for input in self.problem.line_ending_probes(seed) {
            probes.push(self.problem.answer(input, self.cancel)?);
        }
        let mut failures = Vec::new();
        for line_endings in [LineEndings::Crlf, LineEndings::NoFinalNewline] {
            let options = RunOptions {
                line_endings,
                ..self.cancel.into()
            };
            for probe in &probes {
                if !self.program.run(probe, options)?.passed() {
                    failures.push(line_endings);
                    break;
                }
            }
        }
        Ok(failures)
    }
}

/// What is left of a search, as the end of a phrase. It goes on until both the `files`
/// and the `time` are done.
fn describe_rest(files: usize, time: Duration) -> String {
    let seconds = time.as_secs_f64().ceil();
    match (files, time.is_zero()) {
        (0, true) => String::new(),
        (0, false) => format!(", {seconds} s left"),
        (_, true) => format!(", {} left", counted(files, "file")),
        (_, false) => format!(", {} and {seconds} s left", counted(files, "file")),
    }
}

impl Sanitizers {
    /// How many cases passed a build that does have sanitizers.
    pub fn cases(&self) -> u64 {
        match *self {
            Self::Ran(cases) => cases,
            _ => 0,
        }
    }

    /// What a search with the build `sanitized` has shown.
    fn after<T>(search: &SearchResult<T>, sanitized: &Program) -> Self {
        let cases = search.passed.cases;
        if cases == 0
            && search.finding.is_none()
            && let Some(run) = &search.ignored
        {
            return Self::DidNotStart(Box::new(run.clone()));
        }
        match sanitized.executable.instrumentation {
            Instrumentation::Sanitizers => Self::Ran(cases),
            Instrumentation::Assertions | Instrumentation::None => Self::Unavailable(cases),
        }
    }
}
