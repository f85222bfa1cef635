//! `jailbreak infer`: print the spec that fits some example inputs.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use jailbreak_batch::interrupt;
use jailbreak_custom::{Inference, SpecSource, infer_spec};
use jailbreak_harness::Cache;
use jailbreak_package::problem::ProblemParts;

use crate::cli::exit::Exit;
use crate::cli::flags::{named_path, tool_settings};
use crate::cli::terminal::{self, progress};
use crate::cli::test_set;

const AFTER_HELP: &str = "\
With no validator, the spec allows only what the examples show, coincidences \
included. Edit it to match the statement, and give it to `stress` with --spec.

Examples:
  jailbreak infer tests > input.spec
  jailbreak infer 1.in 2.in --validator validator.cpp
  jailbreak infer --problem package";

const FROM_EXAMPLES: &str = "\
# Inferred from examples alone. Widen each bound to the statement's, and delete
# each line that holds only by coincidence.
";

const FROM_PROBING: &str = "\
# Inferred from examples, and widened as far as the validator was seen to allow.
# The validator may have further rules.
";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// Example inputs: files or folders
    #[arg(
        value_name = "PATH",
        value_parser = named_path(),
        required_unless_present_any = ["problem", "generator"]
    )]
    examples: Vec<PathBuf>,
    /// A package or a folder whose tests, generators and validators to use
    #[arg(long, value_name = "DIR", value_parser = named_path(), help_heading = "Problem")]
    problem: Option<PathBuf>,
    /// Prints one example, given a seed as its first argument. May be repeated
    #[arg(long, value_name = "FILE", value_parser = named_path(), help_heading = "Problem")]
    generator: Vec<PathBuf>,
    /// Is probed for the true bounds. It reads an input on standard input, and
    /// accepts it with exit status 0 or 42
    #[arg(long, value_name = "FILE", value_parser = named_path(), help_heading = "Problem")]
    validator: Option<PathBuf>,
    /// Do not use the cache of builds and inferred specs
    #[arg(long, help_heading = "Problem")]
    no_cache: bool,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let parts = flags.parts()?;
    let settings = tool_settings(None, Cache::of_user().filter(|_| !flags.no_cache));
    let spinner = progress::spinner("inferring a spec");
    let inference = infer_spec(&parts, &settings, interrupt::CANCEL);
    spinner.finish_and_clear();
    terminal::warn_each(&parts.doubts);

    let found = match inference? {
        Inference::Found(found) => found,
        Inference::Failed(reason) => bail!("no spec could be inferred, because {reason}"),
    };
    let heading = match found.source {
        SpecSource::Probed | SpecSource::PartlyProbed => FROM_PROBING,
        _ => FROM_EXAMPLES,
    };
    if found.source == SpecSource::Examples && !parts.validators.is_empty() {
        terminal::warn("the validator accepts nonsense, so it was not probed");
    }
    terminal::warn_each(found.warning());
    terminal::say(format!("{heading}{}", found.spec))?;
    Ok(Exit::Success)
}

impl Flags {
    fn parts(&self) -> Result<ProblemParts> {
        let mut parts = match &self.problem {
            Some(folder) => ProblemParts::read(folder)?,
            None => ProblemParts::default(),
        };
        if !self.examples.is_empty() {
            let found = test_set::find(&self.examples)?;
            parts.set_samples(&found.tests);
            parts.doubts.extend(found.doubts);
        }
        if !self.generator.is_empty() {
            parts.set_generators(&self.generator);
        }
        if let Some(path) = &self.validator {
            parts.set_validator(path);
        }
        Ok(parts)
    }
}
