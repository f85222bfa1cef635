//! A user's program as a solution.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use jailbreak_judge::{
    Cache, Content, Crash, Executable, Instrumentation, Language, Limits, SourceFile, Stack,
    Termination,
};

use crate::baseline::Baseline;
use crate::cancel::Cancel;
use crate::ending;
use crate::error::{Error, Result};
use crate::launch::Launch;
use crate::leniency::Leniencies;
use crate::limits::ChosenLimits;
use crate::replay::{Invocation, Replay};
use crate::run::{Run, RunOptions};
use crate::solution::Solution;
use crate::test::Test;
use crate::text::one_line;
use crate::verdict::Verdict;
use crate::warm::{StartPolicy, Starter};

/// How often a run must crash with the usual stack before that is reported. A
/// crash that is only flaky seldom comes twice.
const STACK_PROBES: usize = 2;

/// A failure with a warm start is put down to that if so many cold runs pass. A
/// program that fails only by chance seldom passes them all.
const CONFIRMATIONS: usize = 20;

/// A run, and how its process ended.
type Launched = (Run, Termination);

/// A built program. Any number of threads may run it at once.
#[derive(Debug)]
pub struct Program {
    pub limits: Limits,
    pub executable: Executable,
    /// Whether to repeat some passing runs with a smaller stack, for
    /// [`Self::warnings`].
    pub probes_stack: bool,
    /// For a tool, an exit status besides 0 that means success.
    pub success_status: Option<i32>,
    name: String,
    invocation: Invocation,
    has_chosen_limits: bool,
    /// The language of the control experiment that follows a failure. A build
    /// that is itself an experiment has none.
    control: Option<&'static Language>,
    cache: Option<Cache>,
    leniencies: Leniencies,
    starter: Starter,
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
        let invocation = Invocation::File(source.program_path().into());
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
        let executable = Executable::build(source.into(), instrumentation, None, cancel.0)?;
        Ok(Self::new(invocation, executable))
    }

    pub fn new(invocation: Invocation, executable: Executable) -> Self {
        Self {
            limits: executable.default_limits().limits(),
            executable,
            probes_stack: false,
            success_status: None,
            name: invocation.name(),
            invocation,
            has_chosen_limits: false,
            control: None,
            cache: None,
            leniencies: Leniencies::default(),
            starter: Starter::default(),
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
        let mut warnings = self.executable.warnings.clone();
        warnings.extend(self.leniencies.describe(self.usual_stack()));
        warnings
    }

    fn usual_stack(&self) -> Option<u64> {
        self.executable.source()?.language.usual_stack
    }

    /// Its label, or else its path or its command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether its language gets more time than C++ by default.
    pub fn has_slow_language(&self) -> bool {
        self.executable.default_limits().time_factor > 1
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
        let source = self.executable.source();
        let settings = source.map(|source| source.language.settings());
        let language = source.and_then(|source| unusual_language(source));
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

    /// Runs on `test`, and checks the output. It is an error if an empty
    /// program would have failed too.
    pub fn run(&self, test: &dyn Test, options: RunOptions<'_>) -> Result<Run> {
        let (mut run, termination) = self.confirmed(options.policy, |policy| {
            self.start_and_check(test, options.with_policy(policy))
        })?;
        if run.passed() {
            self.leniencies.check_lines(test, &run);
            self.probe_stack(test, &run, options)?;
        } else if let Some(baseline) = self.baseline(&termination, options.cancel)? {
            baseline.check()?;
            run.runtime_share = baseline.share_of_limit(&termination);
        }
        Ok(run)
    }

    /// Runs it as a tool, such as a generator, whose output is no answer to a
    /// test. The verdict says only how it ended.
    pub fn call(
        &self,
        arguments: &[OsString],
        input: &Content,
        options: RunOptions<'_>,
    ) -> Result<Run> {
        let launch = Launch {
            arguments,
            ..self.launch_on(input, options)
        };
        let (run, _) = self.confirmed(options.policy, |policy| self.launch(&launch, policy))?;
        Ok(run)
    }

    /// Makes an `attempt`. If the `policy` asks for it, a warm one that fails is
    /// made again cold.
    fn confirmed(
        &self,
        policy: StartPolicy,
        attempt: impl Fn(StartPolicy) -> Result<Launched>,
    ) -> Result<Launched> {
        if policy != StartPolicy::WarmIfPassing {
            return attempt(policy);
        }
        let mut ended = match attempt(policy) {
            // A checker may have failed on what only a warm run prints.
            Err(Error::Problem(_)) => return attempt(StartPolicy::Cold),
            other => other?,
        };
        if ended.0.is_cold() || self.is_success(&ended.0) {
            return Ok(ended);
        }
        for _ in 0..CONFIRMATIONS {
            ended = attempt(StartPolicy::Cold)?;
            if !self.is_success(&ended.0) {
                return Ok(ended);
            }
        }
        self.keep_cold();
        Ok(ended)
    }

    /// Gives every later run a cold start.
    pub fn keep_cold(&self) {
        self.starter.distrust();
    }

    fn is_success(&self, run: &Run) -> bool {
        match run.crash {
            Some(Crash::Status(status)) => Some(status) == self.success_status,
            _ => run.passed(),
        }
    }

    /// A wrong answer that may be reported rests on cold runs alone, of this program
    /// and of the one that gave the right answer.
    fn start_and_check(&self, test: &dyn Test, options: RunOptions<'_>) -> Result<Launched> {
        let (unchecked, termination) = self.start(test, options)?;
        let mut run = unchecked.clone().checked_against(test, options.cancel)?;
        let is_final = run.is_cold() && options.policy != StartPolicy::Warm;
        if is_final && run.verdict == Verdict::WrongAnswer && test.revise_answer(options.cancel)? {
            run = unchecked.checked_against(test, options.cancel)?;
        }
        Ok((run, termination))
    }

    /// One run, with its output not yet checked.
    fn start(&self, test: &dyn Test, options: RunOptions<'_>) -> Result<Launched> {
        let input = match options.bytes {
            Some(bytes) => bytes.clone(),
            None => options.line_endings.apply(test.input())?,
        };
        let launch = Launch {
            output_megabytes: test.output_megabytes(),
            ..self.launch_on(&input, options)
        };
        let policy = match options.policy {
            StartPolicy::Warm if !self.executable.fails_alike_when_warm() => StartPolicy::Cold,
            other => other,
        };
        self.launch(&launch, policy)
    }

    fn launch_on<'a>(&self, input: &'a Content, options: RunOptions<'a>) -> Launch<'a> {
        Launch {
            input,
            arguments: &[],
            variable: options.variable,
            limits: Limits {
                time: self.limits.time.mul_f64(options.time_factor),
                megabytes: self.limits.megabytes * options.memory_factor,
            },
            output_megabytes: self.executable.output_megabytes,
            stack: options.stack,
            cancel: options.cancel,
        }
    }

    fn launch(&self, launch: &Launch<'_>, policy: StartPolicy) -> Result<Launched> {
        let executable = &self.executable;
        let execution = self
            .starter
            .run(executable, launch, policy, self.cache.as_ref())?;

        let report = executable.error_report(&execution);
        let termination = execution.termination;
        let (verdict, detail) = ending::verdict(
            &self.name,
            &termination,
            report.as_ref(),
            &launch.limits,
            launch.output_megabytes,
        );
        let crash = match &termination {
            Termination::Crashed(crash) => Some(crash.clone()),
            _ => None,
        };
        let run = Run {
            start: execution.start,
            verdict,
            detail,
            output: execution.output,
            errors: execution.errors,
            crash,
            report,
            time: execution.time,
            memory: execution.memory,
            instructions: execution.instructions,
            io: execution.io,
            ..Run::default()
        };
        Ok((run, termination))
    }

    /// How an empty program does, if that bears on a run which ended so.
    fn baseline(&self, termination: &Termination, cancel: Cancel<'_>) -> Result<Option<Baseline>> {
        let Some(language) = self.control else {
            return Ok(None);
        };
        let measured = Baseline::measure(language, self.limits, self.cache.as_ref(), cancel);
        if self.executable.source().is_some() {
            return measured;
        }
        // A command starts its runtime in a way of its own, so only a limit
        // that both exceed carries over.
        cancel.check()?;
        let is_limit = matches!(
            termination,
            Termination::TimeLimit | Termination::MemoryLimit
        );
        let baseline = measured.ok().flatten();
        Ok(baseline.filter(|baseline| is_limit && baseline.termination() == termination))
    }

    /// Records it if a run that passed would not have with the usual stack.
    fn probe_stack(&self, test: &dyn Test, passed: &Run, options: RunOptions<'_>) -> Result<()> {
        let Some(usual) = self.usual_stack() else {
            return Ok(());
        };
        if !self.probes_stack
            || !passed.is_cold()
            || !self.leniencies.should_probe_stack(test, passed, usual)
        {
            return Ok(());
        }
        let options = RunOptions {
            stack: Some(Stack::Megabytes(usual)),
            policy: StartPolicy::Cold,
            ..options
        };
        for _ in 0..STACK_PROBES {
            let (probe, _) = self.start(test, options)?;
            let has_overflowed = probe.stack_overflow_report().is_some()
                || probe.crash == Some(Crash::SegmentationFault);
            if !has_overflowed {
                return Ok(());
            }
        }
        self.leniencies.record_large_stack();
        Ok(())
    }
}

/// The name of the language of `source`, unless its extension implies that.
fn unusual_language(source: &SourceFile) -> Option<&'static str> {
    let name = source.language.name;
    let usual = Language::of_file(&source.path).map(|language| language.name);
    (usual != Some(name)).then_some(name)
}

impl<T: Test> Solution<T> for Program {
    fn name(&self) -> &str {
        Self::name(self)
    }

    fn execute(&self, test: &T, options: RunOptions<'_>) -> Result<Run> {
        let (run, _) = self.confirmed(options.policy, |policy| {
            self.start(test, options.with_policy(policy))
        })?;
        Ok(run)
    }

    fn run(&self, test: &T, options: RunOptions<'_>) -> Result<Run> {
        Self::run(self, test, options)
    }
}
