//! The flags of `judge`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use jailbreak_files::input;
use jailbreak_judge::FolderContents;
use jailbreak_package::problem::ProblemParts;
use jailbreak_package::read::is_named_like_an_input;

use crate::cli::flags::{LimitArgs, OutArgs, ProblemArgs, ThreadArgs, named_path};

const AFTER_HELP: &str = "\
The tests may be of any problem. Programs are judged by the answer files, or by a \
package's checker, and under its limits unless a flag replaces them. With no \
PROGRAM, each of a package's own submissions must get the verdict of its folder. \
With --out, the table also goes to verdicts.csv and verdicts.html, and the points \
of any groups to marks.csv. Exits 1 if a program fails or does not compile, and \
otherwise 2 if one could not be run, a test was skipped, or tests that read as \
Jailbreak have other answers. The programs run with all your rights: this is not \
a sandbox.

Examples:
  jailbreak judge tests right.cpp wrong.py
  jailbreak judge tests students --groups groups.toml --out marks
  jailbreak judge package";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// A folder of tests, a package, or one input file [default: the tests of
    /// --problem]
    #[arg(required_unless_present = "problem")]
    pub tests: Option<PathBuf>,
    /// Source files, executables, or folders of them, in which a subfolder is
    /// one submission [default: the package's submissions]
    #[arg(value_name = "PROGRAM", value_parser = named_path())]
    pub programs: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Another problem")]
    pub problem: ProblemArgs,
    /// A TOML file with the name and the points of each subfolder of tests
    /// [default: the groups of the set or package]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub groups: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Running")]
    pub limits: LimitArgs,
    #[command(flatten, next_help_heading = "Running")]
    pub threads: ThreadArgs,
    #[command(flatten, next_help_heading = "Output")]
    pub out: OutArgs,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

impl Flags {
    /// With `--problem`, the tests need not be named. clap then takes the first
    /// program for them.
    pub(super) fn separate_programs(&mut self) -> Result<()> {
        if let (Some(first), Some(problem)) = (&self.tests, &self.problem.problem)
            && !self.names_tests(first, problem)?
        {
            self.programs.splice(..0, self.tests.take());
        }
        Ok(())
    }

    fn names_tests(&self, first: &Path, problem: &Path) -> Result<bool> {
        if !first.is_dir() {
            return Ok(input::is_standard_input(first) || is_named_like_an_input(first));
        }
        let is_problem = same_file::is_same_file(first, problem).unwrap_or(false);
        if is_problem || matches!(FolderContents::read(first), FolderContents::NoSource) {
            return Ok(true);
        }
        let is_ambiguous = !self.programs.is_empty()
            && ProblemParts::read(first).is_ok_and(|parts| !parts.tests.is_empty());
        ensure!(
            !is_ambiguous,
            "{} holds both tests and sources; if those are programs to judge, \
             name the tests before it, and otherwise move them out",
            input::name(first)
        );
        Ok(false)
    }
}
