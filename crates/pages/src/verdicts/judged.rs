//! How one program did on a set of tests.

use std::time::Duration;

use jailbreak_harness::Run;
use jailbreak_harness::table::Runs;
use jailbreak_harness::text::duration;

const BYTES_IN_A_MEGABYTE: u64 = 1 << 20;

/// A program, and the result of judging it.
pub struct Judged {
    pub name: String,
    pub outcome: ProgramResult,
    /// For a program that is only too slow, whether it is safely over the
    /// suggested limit.
    pub is_safely_slow: Option<bool>,
    /// A line for each thing on which another judge might give another verdict.
    pub warnings: Vec<String>,
    /// For one of a package's own submissions, what its jury expects of it.
    pub expected: Option<Expected>,
}

pub struct Expected {
    /// Such as "WA or TLE". If some rules are not met, it has only those.
    pub verdicts: String,
    pub is_met: bool,
}

/// A program's runs, or why it has none.
#[derive(Clone)]
pub enum ProgramResult {
    Ran(Runs),
    CompileError(String),
    /// It could not be built or run, through no fault of its source.
    NotRun(String),
}

impl Judged {
    /// Its run on each test, or nothing if it did not run.
    pub fn runs(&self) -> &[Run] {
        match &self.outcome {
            ProgramResult::Ran(runs) => &runs.0,
            ProgramResult::CompileError(_) | ProgramResult::NotRun(_) => &[],
        }
    }

    /// Its verdict as JSON and CSV have it.
    pub fn word(&self) -> String {
        match &self.outcome {
            ProgramResult::Ran(runs) => runs.verdict().word(),
            ProgramResult::CompileError(_) => "compile-error".into(),
            ProgramResult::NotRun(_) => "inconclusive".into(),
        }
    }

    /// Whether it ran, and passed every test.
    pub fn passed(&self) -> bool {
        self.has_run() && self.runs().iter().all(Run::passed)
    }

    /// Whether it did what is expected of it, which is to pass unless a package
    /// says otherwise.
    pub fn is_as_expected(&self) -> bool {
        match &self.expected {
            Some(expected) => expected.is_met,
            None => self.passed(),
        }
    }

    pub fn has_run(&self) -> bool {
        matches!(self.outcome, ProgramResult::Ran(_))
    }

    /// Why it did not run, if it did not.
    pub fn message(&self) -> Option<&str> {
        match &self.outcome {
            ProgramResult::Ran(_) => None,
            ProgramResult::CompileError(message) | ProgramResult::NotRun(message) => Some(message),
        }
    }
}

/// A run's time and then its memory, each with its unit.
pub fn cost(time: Duration, memory: u64) -> [String; 2] {
    let megabytes = memory.div_ceil(BYTES_IN_A_MEGABYTE);
    [duration(time), format!("{megabytes} MB")]
}

/// The details of a run's failure, after its failing case if it has one.
pub fn detail(run: &Run) -> String {
    match run.case {
        Some(index) => format!("case {}: {}", index + 1, run.detail),
        None => run.detail.clone(),
    }
}

/// One character for the verdict of `run`.
pub fn letter(run: &Run) -> &'static str {
    if run.passed() {
        "."
    } else {
        &run.verdict.abbreviation()[..1]
    }
}
