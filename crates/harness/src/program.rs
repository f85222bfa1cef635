//! A user's program as a solution. This is the one place where the end of a process becomes a verdict.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use jailbreak_judge::{
    Cache, ErrorKind, ErrorReport, Executable, Execution, Instrumentation, Judge, Language, Limits,
    SourceFile, Termination,
};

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
    pub fn build(invocation: Invocation, cache: Option<&Cache>, cancel: Cancel<'_>) -> Result<Self> {
        let executable = match &invocation {
            Invocation::File(path) => match SourceFile::read(path, None)? {
                Some(source) => return Self::from_source(source.into(), cache, cancel),
                None => Executable::from_file(path)?,
            },
            Invocation::Command(words) => Executable::from_command(words.clone()),
        };
        Ok(Self::new(invocation, executable))
    }

    pub fn from_source(source: Arc<SourceFile>, cache: Option<&Cache>, cancel: Cancel<'_>) -> Result<Self> {
        let invocation = Invocation::File(source.path.clone());
        Ok(Self::new(invocation, Executable::build(source, Instrumentation::None, cache, cancel.0)?))
    }

    /// A build that is only tried once, and so not cached.
    pub fn instrumented(
        source: SourceFile,
        instrumentation: Instrumentation,
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        let invocation = Invocation::File(source.path.clone());
        Ok(Self::new(invocation, Executable::build(source.into(), instrumentation, None, cancel.0)?))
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
        let language = self.executable.source().and_then(|source| {
            Some(source.language.name)
                .filter(|&name| Language::of_file(&source.path).is_none_or(|usual| usual.name != name))
        });
        Replay::new("stress")
            .program(&self.invocation)
            .flag("language", language)
            .limits((!is_default).then_some(self.limits))
    }

    /// The command that runs it on the saved file `input`, under the same limits.
    pub fn replay(&self, input: &Path) -> Replay {
        self.stress_command().flag("input", [input])
    }

    fn verdict(
        &self,
        termination: &Termination,
        report: Option<&ErrorReport>,
        limits: &Limits,
    ) -> (Verdict, String) {
        match termination {
            Termination::Finished => (Verdict::Pass, String::new()),
            // A stack overflow is a plain crash, since sanitizers make stack frames many times larger.
            Termination::Crashed(how) => {
                match report.filter(|report| report.kind == ErrorKind::UndefinedBehaviour) {
                    Some(ErrorReport { message, line, .. }) => {
                        let place = line
                            .as_ref()
                            .map(|line| format!(", at {}:{}: {}", self.name, line.number, line.text));
                        (
                            Verdict::UndefinedBehaviour,
                            one_line(&format!("{message}{}", place.unwrap_or_default())),
                        )
                    }
                    None => (Verdict::Crash, how.clone()),
                }
            }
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
        let mut executable = Cow::Borrowed(&self.executable);
        if let Some(factor) = options.stack_factor {
            let usual = crate::largest_stack_megabytes().unwrap_or(u64::MAX).min(limits.megabytes);
            executable = Cow::Owned(executable.into_owned().with_stack((usual as f64 * factor) as u64));
        }
        if let Some((name, value)) = options.variable {
            executable = Cow::Owned(executable.into_owned().with_variable(name, value));
        }
        let execution = self
            .judges
            .with(Judge::default, |judge| judge.run(&executable, &text, &limits, options.cancel.0))?;
        let report = executable.error_report(&execution);
        let Execution { termination, output, errors, time, memory, io } = execution;
        let (verdict, detail) = self.verdict(&termination, report.as_ref(), &limits);
        Ok(Run { verdict, detail, case: None, output, errors, report, time, memory, io })
    }
}
