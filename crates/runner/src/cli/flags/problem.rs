//! The flags that give a problem other than Jailbreak.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Arg, Args};
use jailbreak_custom::Settings;
use jailbreak_harness::Cache;
use jailbreak_harness::replay::Replay;
use jailbreak_package::problem::ProblemParts;

use super::values::{named_path, seconds};
use crate::cli::test_set;

const DEFAULT_TOOL_TIME: Duration = Duration::from_secs(20);

/// A search cannot wait long for a brute force on inputs that it may not need.
const DEFAULT_PATIENCE: Duration = Duration::from_secs(2);

/// Any of these replaces Jailbreak, to which alone the flags for maps apply.
pub const PROBLEM_FLAGS: [&str; 8] = [
    "problem",
    "reference",
    "spec",
    "samples",
    "generator",
    "validator",
    "checker",
    "tolerance",
];

/// Makes a flag conflict with those of another problem.
pub fn for_maps(argument: Arg) -> Arg {
    argument.conflicts_with_all(PROBLEM_FLAGS)
}

// The flags of a command that also makes inputs. Clap would show a doc comment as that
// command's description.
#[derive(Args)]
pub struct SourceArgs {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// Prints one input, given a seed as its first argument. May be repeated
    #[arg(long, value_name = "FILE", value_parser = named_path())]
    generator: Vec<PathBuf>,
}

impl SourceArgs {
    /// Whether they say that the problem is not Jailbreak.
    pub fn is_given(&self) -> bool {
        self.problem.is_given() || !self.generator.is_empty()
    }

    /// As [`ProblemArgs::parts`].
    pub fn parts(&self, folder: Option<&Path>) -> Result<ProblemParts> {
        let mut parts = self.problem.parts(folder)?;
        if !self.generator.is_empty() {
            parts.set_generators(&self.generator);
        }
        Ok(parts)
    }

    /// `replay`, with these flags, and the variables that the problem's programs
    /// may need in order to compile.
    pub fn repeated_in(&self, mut replay: Replay) -> Replay {
        if self.is_given() {
            replay = replay.variables(jailbreak_judge::build_settings());
        }
        self.problem
            .repeated_in(replay)
            .flag("generator", &self.generator)
    }
}

#[derive(Args)]
pub struct ProblemArgs {
    /// An ICPC or Kattis package, a testcase.ac folder, or a folder with
    /// reference.*, input.spec, generator*.*, validator.*, checker.* and
    /// samples. The next flags supply or replace one part [default: Jailbreak]
    #[arg(long, value_name = "DIR", value_parser = named_path())]
    pub problem: Option<PathBuf>,
    /// A right solution, perhaps a slow one
    #[arg(long, value_name = "FILE", value_parser = named_path())]
    pub reference: Option<PathBuf>,
    /// The layout and the constraints of an input; `jailbreak infer` drafts one
    #[arg(long, value_name = "FILE", value_parser = named_path())]
    pub spec: Option<PathBuf>,
    /// Example inputs, with or without answers: a file or a folder. May be
    /// repeated
    #[arg(long, value_name = "PATH", value_parser = named_path())]
    pub samples: Vec<PathBuf>,
    /// Reads an input on standard input, and accepts it with exit status 0 or
    /// 42
    #[arg(long, value_name = "FILE", value_parser = named_path())]
    pub validator: Option<PathBuf>,
    /// Is given the input, output and answer files, and accepts the output with
    /// exit status 0
    #[arg(long, value_name = "FILE", value_parser = named_path())]
    checker: Option<PathBuf>,
    /// The absolute or relative error allowed in real numbers, such as 1e-6
    #[arg(
        long,
        value_name = "X",
        value_parser = tolerance,
        conflicts_with = "checker"
    )]
    tolerance: Option<f64>,
    /// CPU seconds that a reference, generator, validator or checker may take
    /// on one input [default: 20; in `stress` and `hunt`, 2 for a --reference on
    /// a spec's inputs]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    reference_time: Option<Duration>,
}

impl ProblemArgs {
    /// Whether they say that the problem is not Jailbreak.
    pub fn is_given(&self) -> bool {
        let has_path = self.paths().iter().any(|(_, path)| path.is_some());
        has_path || !self.samples.is_empty() || self.tolerance.is_some()
    }

    /// The parts in `--problem`, or else in `folder`, as the other flags
    /// replace them.
    pub fn parts(&self, folder: Option<&Path>) -> Result<ProblemParts> {
        let mut parts = match self.problem.as_deref().or(folder) {
            Some(folder) => ProblemParts::read(folder)?,
            None => ProblemParts::default(),
        };
        if !self.samples.is_empty() {
            let found = test_set::find(&self.samples)?;
            parts.set_samples(&found.tests);
            parts.doubts.extend(found.doubts);
        }
        if let Some(path) = &self.reference {
            parts.set_reference(path);
        }
        if let Some(path) = &self.spec {
            parts.spec = Some(path.clone());
        }
        if let Some(path) = &self.validator {
            parts.set_validator(path);
        }
        if let Some(path) = &self.checker {
            parts.set_checker(path);
        }
        if let Some(error) = self.tolerance {
            parts.set_tolerance(error);
        }
        Ok(parts)
    }

    pub fn settings(&self, cache: Option<Cache>) -> Settings {
        tool_settings(self.reference_time, cache)
    }

    /// For a command that is to keep every answer, and so waits for it.
    pub fn patient_settings(&self, cache: Option<Cache>) -> Settings {
        tool_settings(self.reference_time.or(Some(DEFAULT_TOOL_TIME)), cache)
    }

    /// `replay`, with these flags.
    fn repeated_in(&self, mut replay: Replay) -> Replay {
        for (name, path) in self.paths() {
            replay = replay.flag(name, path);
        }
        let seconds = self
            .reference_time
            .map(|time| time.as_secs_f64().to_string());
        replay
            .flag("samples", &self.samples)
            .flag(
                "tolerance",
                self.tolerance.map(|error| format!("{error:e}")),
            )
            .flag("reference-time", seconds)
    }

    fn paths(&self) -> [(&'static str, Option<&PathBuf>); 5] {
        [
            ("problem", self.problem.as_ref()),
            ("reference", self.reference.as_ref()),
            ("spec", self.spec.as_ref()),
            ("validator", self.validator.as_ref()),
            ("checker", self.checker.as_ref()),
        ]
    }
}

/// `time` is what the user allows each of a problem's programs.
pub fn tool_settings(time: Option<Duration>, cache: Option<Cache>) -> Settings {
    Settings {
        cache,
        tool_time: time.unwrap_or(DEFAULT_TOOL_TIME),
        patience: time.unwrap_or(DEFAULT_PATIENCE),
    }
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(error) if (0.0..=1e9).contains(&error) => Ok(error),
        _ => Err("give a number that is not negative, such as 1e-6"),
    }
}
