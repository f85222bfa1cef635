//! One run of a solution: its options, and its result.

use std::time::Duration;

use jailbreak_judge::{Content, Crash, ErrorKind, ErrorReport, InputOutput, Stack, Start};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::line_endings::LineEndings;
use crate::mismatch::Mismatch;
use crate::test::Test;
use crate::text;
use crate::tokens::Difference;
use crate::verdict::Verdict;
use crate::warm::StartPolicy;

/// How one run differs from the contest's. A [`Cancel`] converts to options
/// that do not differ.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    pub line_endings: LineEndings,
    /// What to give a program in place of the test's own text, such as the file
    /// as a user saved it.
    pub bytes: Option<&'a Content>,
    pub time_factor: f64,
    pub memory_factor: u64,
    /// A program's stack, if it may not take all of the memory.
    pub stack: Option<Stack>,
    /// An environment variable to set for a program, and its value.
    pub variable: Option<(&'a str, &'a str)>,
    pub policy: StartPolicy,
    pub cancel: Cancel<'a>,
}

impl<'a> From<Cancel<'a>> for RunOptions<'a> {
    fn from(cancel: Cancel<'a>) -> Self {
        Self {
            line_endings: LineEndings::Contest,
            bytes: None,
            time_factor: 1.0,
            memory_factor: 1,
            stack: None,
            variable: None,
            policy: StartPolicy::Cold,
            cancel,
        }
    }
}

impl<'a> RunOptions<'a> {
    /// For a run whose time does not count.
    pub fn warm_if_passing(cancel: Cancel<'a>) -> Self {
        Self::from(cancel).with_policy(StartPolicy::WarmIfPassing)
    }

    /// The same, with the time limit multiplied by `time_factor`.
    #[must_use]
    pub fn with_time_factor(self, time_factor: f64) -> Self {
        Self {
            time_factor,
            ..self
        }
    }

    #[must_use]
    pub fn with_policy(self, policy: StartPolicy) -> Self {
        Self { policy, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub start: Start,
    pub verdict: Verdict,
    /// The details of a failure, as a phrase.
    pub detail: String,
    /// The first case with a wrong answer, from 0.
    pub case: Option<usize>,
    /// Where the output first departs from the answer, if tokens were compared.
    pub difference: Option<Box<Difference>>,
    pub output: Content,
    /// Standard error, without its middle if it is long.
    pub errors: String,
    /// How its process ended, if that crashed.
    pub crash: Option<Crash>,
    /// What its runtime or a sanitizer said of a crash.
    pub report: Option<ErrorReport>,
    /// CPU time.
    pub time: Duration,
    /// Peak bytes, or 0 if that was not measured.
    pub memory: u64,
    /// Those executed in user mode, if they were counted.
    pub instructions: Option<u64>,
    pub io: InputOutput,
    /// If it exceeded the limit on time or memory, the share of that limit that
    /// an empty program takes.
    pub runtime_share: f64,
}

impl Run {
    /// A run that ended well, at no cost, and whose output is not yet checked.
    pub fn printing(output: impl Into<Content>) -> Self {
        Self {
            output: output.into(),
            ..Self::default()
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    /// Whether it started as on a judge, so that its time and its memory count.
    pub fn is_cold(&self) -> bool {
        self.start == Start::Cold
    }

    /// Whether it ran to its end within the limits, so its output is whole.
    pub fn finished(&self) -> bool {
        matches!(self.verdict, Verdict::Pass | Verdict::WrongAnswer)
    }

    /// Whether the two have the same verdict and, as far as their runtime tells,
    /// the same kind of error.
    pub fn ends_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|run| run.report.as_ref().map(|report| report.kind));
        self.verdict == other.verdict && own == others
    }

    /// The output, or the start of a large one, split at white space.
    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        text::tokens(self.output.text())
    }

    /// What its runtime said, if that was that the stack overflowed.
    pub fn stack_overflow_report(&self) -> Option<&ErrorReport> {
        let report = self.report.as_ref()?;
        (report.kind == ErrorKind::StackOverflow).then_some(report)
    }

    /// Turns a pass into a wrong answer, unless `test` accepts the output.
    pub fn checked_against(self, test: &dyn Test, cancel: Cancel<'_>) -> Result<Self> {
        if !self.passed() {
            return Ok(self);
        }
        let mismatch = test.check(&self.output, cancel)?;
        Ok(self.with_mismatch(mismatch))
    }

    /// Makes it a wrong answer if there is a `mismatch`.
    #[must_use]
    pub fn with_mismatch(self, mismatch: Option<Mismatch>) -> Self {
        let Some(mismatch) = mismatch else {
            return self;
        };
        Self {
            verdict: Verdict::WrongAnswer,
            detail: mismatch.detail,
            case: mismatch.case,
            difference: mismatch.difference.map(Box::new),
            ..self
        }
    }
}
