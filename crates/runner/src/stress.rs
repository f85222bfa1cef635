//! The steps of `stress`: find a failure, shrink it, explain it.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use jailbreak_fuzz::stress::diagnose::{Diagnosis, diagnose};
use jailbreak_fuzz::stress::search::{Finding, Search, SearchResult};
use jailbreak_fuzz::stress::shrink::{Counterexample, shrink};
use jailbreak_fuzz::{Coverage, LineEndings, RunOptions, Scope, TestFile, Verdict};

use crate::program::Entry;

pub struct Stress<'a> {
    /// The program's file, from which a second build with sanitizers may be made.
    pub source: Option<&'a Path>,
    /// The one file to try, instead of searching.
    pub input: Option<TestFile>,
    pub scope: Scope,
    pub seed: u64,
    pub time: Duration,
    pub shrink_time: Option<Duration>,
    pub threads: usize,
    /// Is told what is going on.
    pub status: &'a (dyn Fn(String) + Sync),
}

pub struct StressResult {
    pub entry: Entry,
    /// Its `finding` is the failing file as first found.
    pub searched: SearchResult,
    pub seconds: f64,
    pub explanation: Option<Explanation>,
    /// Line endings that a program that is otherwise right does not cope with.
    pub line_ending_failures: Vec<LineEndings>,
}

pub struct Explanation {
    pub shrunk: Counterexample,
    pub diagnosis: Diagnosis,
    /// What the build with sanitizers says of an input that the plain build fails.
    pub sanitizer_report: Option<String>,
}

impl Stress<'_> {
    /// `found` is called as soon as there is a failing file, so that it is safe whatever happens next.
    pub fn conduct(
        &self,
        build: impl FnOnce() -> Result<Entry>,
        found: impl FnOnce(&Finding) -> Result<()>,
    ) -> Result<StressResult> {
        let (checked, is_over) = (OnceLock::new(), AtomicBool::new(false));
        thread::scope(|scope| {
            // The second build is slow, so it goes on while the first is built and tested.
            scope.spawn(|| {
                let is_cancelled = || is_over.load(Ordering::Relaxed);
                checked.get_or_init(|| Entry::build_checked(self.source?, &is_cancelled));
            });
            let result = build().and_then(|entry| self.examine(entry, &checked, found));
            is_over.store(true, Ordering::Relaxed);
            result
        })
    }

    fn examine(
        &self,
        entry: Entry,
        checked: &OnceLock<Option<Entry>>,
        found: impl FnOnce(&Finding) -> Result<()>,
    ) -> Result<StressResult> {
        let started = Instant::now();
        let search = Search {
            plain: &|| entry.solution(),
            checked: &|| checked.get()?.as_ref().map(Entry::solution),
            scope: self.scope.clone(),
            seed: self.seed,
            time: self.time,
            threads: self.threads,
            progress: &|coverage| {
                (self.status)(format!(
                    "testing: {} passed",
                    jailbreak_report::text::counted(coverage.cases, "map")
                ));
            },
        };
        (self.status)("testing".into());
        let searched = match &self.input {
            Some(input) => replay(&entry, checked, input)?,
            None => search.run()?,
        };
        let seconds = started.elapsed().as_secs_f64();
        let (explanation, line_ending_failures) = match &searched.finding {
            Some(finding) => {
                (Some(found(finding).and_then(|()| self.explain(&entry, checked, finding))?), Vec::new())
            }
            None if self.input.is_none() => (None, search.line_ending_failures()?),
            None => (None, Vec::new()),
        };
        Ok(StressResult { entry, searched, seconds, explanation, line_ending_failures })
    }

    fn explain(
        &self,
        plain: &Entry,
        checked: &OnceLock<Option<Entry>>,
        finding: &Finding,
    ) -> Result<Explanation> {
        let is_from_checks = finding.failure.kind == Verdict::UndefinedBehaviour;
        let mut solution =
            checked.get().and_then(Option::as_ref).filter(|_| is_from_checks).unwrap_or(plain).solution();
        // A slow language needs longer for the same number of tries.
        let time = self
            .shrink_time
            .unwrap_or(Duration::from_secs(if plain.program.default_limits().time > 1 { 12 } else { 4 }));
        (self.status)(format!("{}; shrinking", finding.failure.kind));
        let shrunk = shrink(solution.as_mut(), finding.input.clone(), finding.failure.clone(), time)?;
        (self.status)("looking for the cause".into());
        // Experiments on a failure that comes and goes would show nothing.
        let is_firm = shrunk.failed_reruns == shrunk.reruns;
        let diagnosis = if is_firm {
            diagnose(solution.as_mut(), &shrunk.input, &shrunk.failure, time / 2)?
        } else {
            Diagnosis::default()
        };
        let may_be_undefined = matches!(shrunk.failure.kind, Verdict::WrongAnswer | Verdict::Crash);
        let sanitizer_report = if may_be_undefined {
            objection(checked, &shrunk.input)?.map(|failure| failure.detail)
        } else {
            None
        };
        Ok(Explanation { shrunk, diagnosis, sanitizer_report })
    }
}

/// What the build with sanitizers has against `input`. It waits for that build.
fn objection(checked: &OnceLock<Option<Entry>>, input: &TestFile) -> Result<Option<jailbreak_fuzz::Failure>> {
    let Some(checked) = checked.wait() else { return Ok(None) };
    Ok(checked
        .solution()
        .check(input, RunOptions::default())?
        .filter(|failure| failure.kind == Verdict::UndefinedBehaviour))
}

fn replay(entry: &Entry, checked: &OnceLock<Option<Entry>>, input: &TestFile) -> Result<SearchResult> {
    input.confirm()?;
    let run = entry.solution().run(input, RunOptions::default())?;
    let mut searched = SearchResult { slowest: run.time, memory: run.memory, ..SearchResult::default() };
    let failure = match run.failure(input) {
        None => objection(checked, input)?,
        failure => failure,
    };
    searched.finding =
        failure.map(|failure| Finding { input: input.clone(), failure, contents: "the given input".into() });
    if searched.finding.is_none() {
        searched.coverage = Coverage::of(input);
        searched.sanitized_cases = if checked.wait().is_some() { searched.coverage.cases } else { 0 };
    }
    Ok(searched)
}
