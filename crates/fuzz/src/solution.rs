//! Anything that answers a file of cases, and the verdict on it.

use std::fmt;
use std::time::{Duration, Instant};

use jailbreak_core::Solver;
use serde::Serialize;

use crate::{LineEndings, TestFile};

/// A program, a fault from the catalogue or a solver.
pub trait Solution: Send {
    /// Runs on the whole of `input`, starting afresh as a new process would.
    fn run(&mut self, input: &TestFile, options: RunOptions<'_>) -> Result<Run, Stop>;

    /// Runs, and returns what was wrong if anything was.
    fn check(&mut self, input: &TestFile, options: RunOptions<'_>) -> Result<Option<Failure>, Stop> {
        Ok(self.run(input, options)?.failure(input))
    }
}

/// How one run differs from the judge's.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    /// The line endings of the input.
    pub lines: LineEndings,
    /// A factor on the time limit.
    pub time_factor: f64,
    /// Says when the result is no longer wanted.
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl Default for RunOptions<'_> {
    fn default() -> Self {
        Self { lines: LineEndings::Contest, time_factor: 1.0, is_cancelled: &|| false }
    }
}

/// Why there is no verdict.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Stop {
    /// The user interrupted, or the result is [no longer wanted](RunOptions::is_cancelled).
    #[error("interrupted")]
    Cancelled,
    /// The machine or `jailbreak` is at fault, not the solution.
    #[error("{0}")]
    Broken(String),
}

/// A way to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The output's tokens are not the answers.
    WrongAnswer,
    /// A signal, or an exit status other than 0.
    Crash,
    /// Too much CPU time, or too long asleep.
    TimeLimit,
    /// Too much memory.
    MemoryLimit,
    /// Too much output.
    OutputLimit,
    /// A sanitizer or a library assertion objected.
    UndefinedBehaviour,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongAnswer => "wrong answer",
            Self::Crash => "crash",
            Self::TimeLimit => "time limit exceeded",
            Self::MemoryLimit => "memory limit exceeded",
            Self::OutputLimit => "output limit exceeded",
            Self::UndefinedBehaviour => "undefined behaviour",
        })
    }
}

/// What a solution did.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// Standard output.
    pub printed: String,
    /// The end of standard error.
    pub errors: String,
    /// Unless it ended normally, how it did end, and the details.
    pub trouble: Option<(Verdict, String)>,
    /// CPU time.
    pub time: Duration,
    /// Peak bytes, or 0 if that was not measured.
    pub memory: u64,
}

/// A run that was not right.
#[derive(Clone, Debug)]
pub struct Failure {
    /// In what way.
    pub kind: Verdict,
    /// The first case with a wrong answer, from 0.
    pub case: Option<usize>,
    /// A phrase for people.
    pub detail: String,
    /// The run itself.
    pub run: Run,
}

impl Run {
    /// The output, split at white space.
    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.printed.split_ascii_whitespace()
    }

    /// For each case, whether the token in its place is not its answer.
    pub(crate) fn wrong_cases(&self, input: &TestFile) -> Vec<bool> {
        let mut tokens = self.tokens();
        input.answers.iter().map(|answer| tokens.next() != Some(&answer.to_string())).collect()
    }

    /// What is wrong with this as a run on `input`.
    pub fn failure(self, input: &TestFile) -> Option<Failure> {
        let quoted = |token: &str| token.chars().take(40).flat_map(char::escape_debug).collect::<String>();
        let (kind, case, detail) = if let Some((kind, detail)) = self.trouble.clone() {
            (kind, None, detail)
        } else if let Some(case) = self.wrong_cases(input).iter().position(|&is_wrong| is_wrong) {
            let printed = self.tokens().nth(case).map_or("nothing".into(), quoted);
            (Verdict::WrongAnswer, Some(case), format!("expected {}, got {printed}", input.answers[case]))
        } else {
            let extra = self.tokens().nth(input.answers.len())?;
            (Verdict::WrongAnswer, None, format!("printed {} after the last answer", quoted(extra)))
        };
        Some(Failure { kind, case, detail, run: self })
    }
}

/// An in-process solver as a solution with no limits. Only its solving is timed.
pub struct Timed(pub Box<dyn Solver>);

impl Solution for Timed {
    fn run(&mut self, input: &TestFile, options: RunOptions<'_>) -> Result<Run, Stop> {
        let mut run = Run::default();
        for map in &input.maps {
            if (options.is_cancelled)() {
                return Err(Stop::Cancelled);
            }
            let start = Instant::now();
            let result = self.0.solve(map);
            run.time += start.elapsed();
            match result {
                Ok(answer) => run.printed += &(answer.to_string() + "\n"),
                Err(error) => run.trouble = Some((Verdict::Crash, error.to_string())),
            }
        }
        Ok(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_compared_by_tokens() {
        let input = TestFile::new(vec!["$$".parse().unwrap(), "*#* *$* *$* ***".parse().unwrap()]);
        let detail = |printed: &str| {
            Run { printed: printed.into(), ..Run::default() }.failure(&input).map(|it| it.detail)
        };
        assert_eq!([detail("0\n1\n"), detail(" 0 \r\n\r\n1")], [None, None]);
        assert_eq!(detail("0\n2\n").unwrap(), "expected 1, got 2");
        assert_eq!(detail("01").unwrap(), "expected 0, got 01");
        assert_eq!(detail("0").unwrap(), "expected 1, got nothing");
        assert_eq!(detail("0 1 \x1b[0m").unwrap(), "printed \\u{1b}[0m after the last answer");
    }
}
