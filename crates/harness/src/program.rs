//! A user's program as a solution. This is the one place where the end of a process becomes a verdict.

use std::borrow::Cow;
use std::path::Path;

use jailbreak_judge::{Executable, Execution, Judge, Limits, Termination};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::pool::Pool;
use crate::replay::{Invocation, Replay};
use crate::solution::{Run, RunOptions, Solution};
use crate::test_file::TestFile;
use crate::text::{duration, one_line};
use crate::verdict::Verdict;

/// A built program. Any number of threads may run it at once.
#[derive(Debug)]
pub struct Program {
    pub limits: Limits,
    pub executable: Executable,
    name: String,
    invocation: Invocation,
    judges: Pool<Judge>,
}

impl Program {
    /// Builds it if it is source. It starts with the default limits of its language.
    pub fn build(invocation: Invocation, cancel: Cancel<'_>) -> Result<Self> {
        let executable = match &invocation {
            Invocation::File(path) => Executable::from_file(path, cancel.0)?,
            Invocation::Command(words) => Executable::from_command(words.clone()),
        };
        Ok(Self::new(invocation, executable))
    }

    pub(crate) fn new(invocation: Invocation, executable: Executable) -> Self {
        let (name, limits) = (invocation.name(), executable.default_limits().limits());
        Self { limits, executable, name, invocation, judges: Pool::default() }
    }

    /// Gives it a name other than its path.
    pub fn set_label(&mut self, label: &str) {
        self.name = one_line(label);
    }

    /// Its path or its command, whatever its label is.
    pub fn origin(&self) -> String {
        self.invocation.name()
    }

    /// The command that stress tests it under the same limits.
    pub fn stress_command(&self) -> Replay {
        let is_default = self.limits == self.executable.default_limits().limits();
        Replay::new("stress").program(&self.invocation).limits((!is_default).then_some(self.limits))
    }

    /// The command that runs it on the saved file `input`, under the same limits.
    pub fn replay(&self, input: &Path) -> Replay {
        self.stress_command().flag("input", [input])
    }

    fn verdict(&self, execution: &Execution, limits: &Limits) -> (Verdict, String) {
        match &execution.termination {
            Termination::Finished => (Verdict::Pass, String::new()),
            Termination::Crashed(how) => match self.executable.sanitizer_report(&execution.errors) {
                Some(report) => {
                    let place =
                        report.line.map(|(number, text)| format!(", at {}:{number}: {text}", self.name));
                    (Verdict::UndefinedBehaviour, one_line(&(report.message + &place.unwrap_or_default())))
                }
                None => (Verdict::Crash, how.clone()),
            },
            Termination::TimeLimit => {
                (Verdict::TimeLimit, format!("over {} of CPU time", duration(limits.time)))
            }
            Termination::Idle => (Verdict::TimeLimit, "it sleeps or waits, and does not end".into()),
            Termination::MemoryLimit => (Verdict::MemoryLimit, format!("over {} MB", limits.megabytes)),
            Termination::OutputLimit => {
                (Verdict::OutputLimit, format!("over {} MB on standard output", Limits::OUTPUT >> 20))
            }
        }
    }
}

impl Solution for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn execute(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        let limits = Limits { time: self.limits.time.mul_f64(options.time_factor), ..self.limits };
        let text = options.bytes.map_or_else(|| input.text(options.line_endings).into(), Cow::from);
        let execution = self
            .judges
            .with(Judge::default, |judge| judge.run(&self.executable, &text, &limits, options.cancel.0))?;
        let (verdict, detail) = self.verdict(&execution, &limits);
        let Execution { output, errors, time, memory, .. } = execution;
        Ok(Run { verdict, detail, case: None, output, errors, time, memory })
    }
}
