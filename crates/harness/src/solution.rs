//! The thing under test, and one run of it.

use std::time::Duration;

use jailbreak_judge::{Crash, ErrorReport, InputOutput};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::test_file::{LineEndings, TestFile};
use crate::text::{self, excerpt};
use crate::verdict::Verdict;

/// Anything that answers a test file: a user's program, an in-process solver or
/// a known fault.
pub trait Solution: Sync {
    fn name(&self) -> &str;

    /// Runs on the whole of `input`, as a new process would. The verdict says
    /// only how the run ended.
    fn execute(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Run>;

    /// Runs, and checks the output too.
    fn run(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        Ok(self.execute(input, options)?.checked_against(input))
    }
}

/// How one run differs from the contest's. A [`Cancel`] converts to options
/// that do not differ.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    pub line_endings: LineEndings,
    /// The file as a user saved it, to give a program in place of the contest's
    /// format.
    pub bytes: Option<&'a [u8]>,
    pub time_factor: f64,
    pub memory_factor: u64,
    /// A program's stack, if it may not take all of the memory.
    pub stack: Option<Stack>,
    /// An environment variable to set for a program, and its value.
    pub variable: Option<(&'a str, &'a str)>,
    pub cancel: Cancel<'a>,
}

/// The size of a reduced stack.
#[derive(Clone, Copy)]
pub enum Stack {
    /// Of the size that it would otherwise have.
    Share(f64),
    Megabytes(u64),
}

impl Stack {
    pub(crate) fn megabytes(self, whole: u64) -> u64 {
        match self {
            Self::Share(share) => (whole as f64 * share) as u64,
            Self::Megabytes(megabytes) => megabytes.min(whole),
        }
    }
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
            cancel,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub verdict: Verdict,
    /// The details of a failure, as a phrase.
    pub detail: String,
    /// The first case with a wrong answer, from 0.
    pub case: Option<usize>,
    pub output: String,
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
    pub io: InputOutput,
    /// If it exceeded the limit on time or memory, the share of that limit that
    /// an empty program takes.
    pub runtime_share: f64,
}

impl Run {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    /// Whether it ran to its end within the limits, so that its output is
    /// whole.
    pub fn finished(&self) -> bool {
        matches!(self.verdict, Verdict::Pass | Verdict::WrongAnswer)
    }

    /// The output, split at white space.
    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        text::tokens(&self.output)
    }

    /// For each case, whether the token in its place is not its answer.
    pub fn wrong_cases(&self, input: &TestFile) -> Vec<bool> {
        let mut tokens = self.tokens();
        input
            .answers
            .iter()
            .map(|answer| tokens.next() != Some(&answer.to_string()))
            .collect()
    }

    /// Turns a pass into a wrong answer, unless the output is exactly the
    /// answers of `input`.
    #[must_use]
    pub fn checked_against(self, input: &TestFile) -> Self {
        let case = self
            .wrong_cases(input)
            .iter()
            .position(|&is_wrong| is_wrong);
        let token = self.tokens().nth(case.unwrap_or(input.answers.len()));
        let detail = match (case, token.map(excerpt)) {
            _ if !self.passed() => return self,
            (None, None) => return self,
            (None, Some(extra)) => format!("printed {extra} after the last answer"),
            (Some(case), got) => {
                format!(
                    "expected {}, got {}",
                    input.answers[case],
                    got.as_deref().unwrap_or("nothing")
                )
            }
        };
        Self {
            verdict: Verdict::WrongAnswer,
            case,
            detail,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_compared_by_tokens() {
        let input = TestFile::new(vec![
            "$$".parse().unwrap(),
            "*#* *$* *$* ***".parse().unwrap(),
        ]);
        let detail = |output: &str| {
            let run = Run {
                output: output.into(),
                ..Run::default()
            }
            .checked_against(&input);
            (!run.passed()).then_some(run.detail)
        };
        assert_eq!([detail("0\n1\n"), detail(" 0 \r\n\r\n1")], [None, None]);
        assert_eq!(detail("0\n2\n").unwrap(), "expected 1, got 2");
        assert_eq!(detail("01").unwrap(), "expected 0, got 01");
        assert_eq!(detail("0").unwrap(), "expected 1, got nothing");
        assert_eq!(
            detail("0 1 \x1b[0m").unwrap(),
            "printed \\u{1b}[0m after the last answer"
        );
    }
}
