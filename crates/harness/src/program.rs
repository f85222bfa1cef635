//! A user's program as a solution. This is the one place where the end of a
//! process becomes a verdict.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use jailbreak_judge::{
    Cache, Crash, ErrorKind, ErrorReport, Executable, Execution, Instrumentation, Judge, Language,
    Limits, SourceFile, Termination,
};

use crate::baseline::Baseline;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::leniency::Leniencies;
use crate::limits::ChosenLimits;
use crate::pool::Pool;
use crate::replay::{Invocation, Replay};
use crate::solution::{Run, RunOptions, Solution, Stack};
use crate::test_file::TestFile;
use crate::text::{duration, one_line, visible};
use crate::verdict::Verdict;

/// A built program. Any number of threads may run it at once.
#[derive(Debug)]
pub struct Program {
    pub limits: Limits,
    pub executable: Executable,
    /// Whether to repeat some passing runs with a smaller stack, for
    /// [`Self::warnings`].
    pub probes_stack: bool,
    name: String,
    invocation: Invocation,
    has_chosen_limits: bool,
    /// The language of the control experiment that follows a failure. A build
    /// that is itself an experiment has none.
    control: Option<&'static Language>,
    cache: Option<Cache>,
    leniencies: Leniencies,
    judges: Pool<Judge>,
}

impl Program {
    /// Builds it if it is source. It starts with the default limits of its
    /// language.
    pub fn build(
        invocation: Invocation,
        cache: Option<&Cache>,
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        let executable = match &invocation {
            Invocation::File(path) => match SourceFile::read(path, None)? {
                Some(source) => return Self::from_source(source.into(), cache, cancel),
                None => Executable::from_file(path)?,
            },
            Invocation::Command(words) => Executable::from_command(words.clone()),
        };
        Ok(Self::new(invocation, executable).with_control(cache))
    }

    pub fn from_source(
        source: Arc<SourceFile>,
        cache: Option<&Cache>,
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        let invocation = Invocation::File(source.path.clone());
        let executable = Executable::build(source, Instrumentation::None, cache, cancel.0)?;
        Ok(Self::new(invocation, executable).with_control(cache))
    }

    /// A build that is only tried once, and so not cached.
    pub fn instrumented(
        source: SourceFile,
        instrumentation: Instrumentation,
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        let invocation = Invocation::File(source.path.clone());
        Ok(Self::new(
            invocation,
            Executable::build(source.into(), instrumentation, None, cancel.0)?,
        ))
    }

    pub(crate) fn new(invocation: Invocation, executable: Executable) -> Self {
        Self {
            limits: executable.default_limits().limits(),
            executable,
            probes_stack: false,
            name: invocation.name(),
            invocation,
            has_chosen_limits: false,
            control: None,
            cache: None,
            leniencies: Leniencies::default(),
            judges: Pool::default(),
        }
    }

    fn with_control(self, cache: Option<&Cache>) -> Self {
        Self {
            control: self.executable.language,
            cache: cache.cloned(),
            ..self
        }
    }

    /// Replaces the defaults of its language.
    pub fn choose_limits(&mut self, chosen: ChosenLimits) {
        self.limits = chosen.unwrap_or(self.limits);
        self.has_chosen_limits |= chosen != ChosenLimits::default();
    }

    /// A line for each thing, in its source or in its runs so far, that passes
    /// here but not on every judge.
    pub fn warnings(&self) -> Vec<String> {
        let of_runs = self.leniencies.describe(self.usual_stack());
        self.executable
            .warnings
            .iter()
            .cloned()
            .chain(of_runs)
            .collect()
    }

    fn usual_stack(&self) -> Option<u64> {
        self.executable.source()?.language.usual_stack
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
        let language = self.executable.source().and_then(|source| {
            Some(source.language.name).filter(|&name| {
                Language::of_file(&source.path).is_none_or(|usual| usual.name != name)
            })
        });
        let settings = self
            .executable
            .source()
            .map(|source| source.language.settings());
        Replay::new("stress")
            .variables(settings.unwrap_or_default())
            .program(&self.invocation)
            .flag("language", language)
            .limits(self.has_chosen_limits.then_some(self.limits))
    }

    /// The command that runs it on the saved file `input`, under the same
    /// limits.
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
            // A stack overflow is a plain crash, since sanitizers make stack
            // frames many times larger.
            Termination::Crashed(how) => {
                match report.filter(|report| report.kind == ErrorKind::UndefinedBehaviour) {
                    Some(ErrorReport { message, line, .. }) => {
                        let place = line.as_ref().map(|line| {
                            format!(", at {}:{}: {}", self.name, line.number, line.text)
                        });
                        (
                            Verdict::UndefinedBehaviour,
                            one_line(&format!(
                                "{}{}",
                                visible(message),
                                place.unwrap_or_default()
                            )),
                        )
                    }
                    None => (Verdict::Crash, how.to_string()),
                }
            }
            Termination::TimeLimit => (
                Verdict::TimeLimit,
                format!("over {} of CPU time", duration(limits.time)),
            ),
            Termination::Idle => (
                Verdict::TimeLimit,
                "it sleeps or waits, and does not end".into(),
            ),
            Termination::MemoryLimit => (
                Verdict::MemoryLimit,
                format!("over {} MB", limits.megabytes),
            ),
            Termination::OutputLimit => (
                Verdict::OutputLimit,
                format!("over {} MB on standard output", Limits::OUTPUT >> 20),
            ),
        }
    }

    /// One run, with its output not yet checked, and how its process ended.
    fn start(&self, input: &TestFile, options: RunOptions<'_>) -> Result<(Run, Termination)> {
        let limits = Limits {
            time: self.limits.time.mul_f64(options.time_factor),
            megabytes: self.limits.megabytes * options.memory_factor,
        };
        let text = options
            .bytes
            .map_or_else(|| input.text(options.line_endings).into(), Cow::from);
        let mut executable = Cow::Borrowed(&self.executable);
        if let Some(stack) = options.stack {
            let whole = crate::largest_stack_megabytes()
                .unwrap_or(u64::MAX)
                .min(limits.megabytes);
            executable = Cow::Owned(executable.into_owned().with_stack(stack.megabytes(whole)));
        }
        if let Some((name, value)) = options.variable {
            executable = Cow::Owned(executable.into_owned().with_variable(name, value));
        }
        let execution = self.judges.with(Judge::default, |judge| {
            judge.run(&executable, &text, &limits, options.cancel.0)
        })?;
        let report = executable.error_report(&execution);
        let Execution {
            termination,
            output,
            errors,
            time,
            memory,
            io,
        } = execution;
        let (verdict, detail) = self.verdict(&termination, report.as_ref(), &limits);
        let crash = if let Termination::Crashed(crash) = &termination {
            Some(crash.clone())
        } else {
            None
        };
        let run = Run {
            verdict,
            detail,
            output,
            errors,
            crash,
            report,
            time,
            memory,
            io,
            ..Run::default()
        };
        Ok((run, termination))
    }

    /// Fails if an empty program would have failed too. Otherwise gives
    /// [`Run::runtime_share`].
    fn check_runtime(&self, termination: &Termination, cancel: Cancel<'_>) -> Result<f64> {
        let Some(language) = self.control else {
            return Ok(0.0);
        };
        let baseline = Baseline::measure(language, self.limits, self.cache.as_ref(), cancel);
        let baseline = if self.executable.source().is_some() {
            baseline?
        } else {
            // A command starts its runtime in a way of its own, so only a limit
            // that both exceed carries over.
            cancel.check()?;
            let is_limit = matches!(
                termination,
                Termination::TimeLimit | Termination::MemoryLimit
            );
            baseline
                .ok()
                .flatten()
                .filter(|baseline| is_limit && baseline.execution.termination == *termination)
        };
        let Some(baseline) = baseline else {
            return Ok(0.0);
        };
        match baseline.obstacle() {
            Some(reason) => Err(jailbreak_judge::Error::Obstacle(reason).into()),
            None => Ok(baseline.share_of_limit(termination)),
        }
    }

    fn look_for_leniencies(
        &self,
        input: &TestFile,
        passed: &Run,
        options: RunOptions<'_>,
    ) -> Result<()> {
        /// A crash that is only flaky seldom comes twice.
        const PROBES: usize = 2;
        self.leniencies.check_lines(input, passed);
        let Some(usual) = self.usual_stack().filter(|_| self.probes_stack) else {
            return Ok(());
        };
        if !self.leniencies.should_probe_stack(input, passed, usual) {
            return Ok(());
        }
        for _ in 0..PROBES {
            let (probe, _) = self.start(
                input,
                RunOptions {
                    stack: Some(Stack::Megabytes(usual)),
                    ..options
                },
            )?;
            let is_reported = probe
                .report
                .is_some_and(|report| report.kind == ErrorKind::StackOverflow);
            if !is_reported && probe.crash != Some(Crash::SegmentationFault) {
                return Ok(());
            }
        }
        self.leniencies.record_large_stack();
        Ok(())
    }
}

impl Solution for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn execute(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        Ok(self.start(input, options)?.0)
    }

    fn run(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        let (run, termination) = self.start(input, options)?;
        let mut run = run.checked_against(input);
        if run.passed() {
            self.look_for_leniencies(input, &run, options)?;
        } else {
            run.runtime_share = self.check_runtime(&termination, options.cancel)?;
        }
        Ok(run)
    }
}
