//! `jailbreak grade`.

mod grading;
mod json;
mod text;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use self::grading::Graded;
use super::Exit;
use super::flags::{ConstraintArgs, LimitArgs, ThreadArgs, named_path};
use crate::cli::terminal::{self, progress};
use crate::input::find;

/// Show which known faults a test set catches, which it misses, and what it
/// covers
#[derive(Args)]
#[command(
    after_help = "A set from `dataset` is graded under the constraints in its manifest, unless a flag replaces them. \
The answer file of an input is checked. A fault that no file within the constraints is known to expose \
is listed, and does not count. Exits 1 if the set misses any other fault or a --program, or if an answer is wrong. \
A case that breaks the constraints is skipped, and the exit status is then 2 instead of 0.

Examples:
  jailbreak grade tests
  jailbreak grade tests --size 2-50 --no-pockets
  jailbreak grade 1.in 2.in --program wrong.cpp --json"
)]
pub struct Flags {
    /// Input files, or folders of tests
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A wrong solution that the set should also catch. May be repeated
    #[arg(long, value_name = "FILE", value_parser = named_path(), help_heading = "Programs")]
    program: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Constraints")]
    constraints: ConstraintArgs,
    #[command(flatten, next_help_heading = "Programs")]
    limits: LimitArgs,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let groups = self.constraints.read_groups()?;
        let found = find::tests(&self.paths, terminal::note)?;
        let tests = Vec::from_iter(&found.tests);
        let problem = self
            .constraints
            .problem_of(&tests, &self.paths, groups.as_ref())?;
        ThreadArgs::default().start_pool()?;
        let programs = self.limits.build_all(&self.program, found.set()?)?;
        let spinner = progress::spinner("grading");
        let skipped =
            |file: &str, skipped: &_| spinner.suspend(|| terminal::note_skipped(file, skipped));
        let graded = Graded::of(&tests, &problem, &programs, skipped, |status| {
            spinner.set_message(status)
        })?;
        drop(spinner);
        terminal::say(if self.json {
            format!("{}\n", json::of(&graded))
        } else {
            text::of(&graded, &programs)
        })?;
        Ok(Exit::finding_if(graded.has_finding()).unless([found.doubts, graded.doubts].concat()))
    }
}
