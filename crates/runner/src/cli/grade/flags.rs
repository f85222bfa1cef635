//! The flags of `grade`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{ConstraintArgs, LimitArgs, MutantArgs, SourceArgs, named_path};

const AFTER_HELP: &str = "\
A set from `dataset` is graded under the constraints in its manifest, unless \
a flag replaces them. The answer file of an input is checked. A fault that no \
file within the constraints is known to expose is listed, and does not count. \
Exits 1 if the set misses any other fault or a --program, or if an answer is \
wrong. A case that breaks the constraints is skipped, and the exit status is \
then 2 instead of 0.

For another problem, the faults are the bounds of the spec, and those mutants \
of the right solutions that some legal input is found to fail.

Examples:
  jailbreak grade tests
  jailbreak grade tests --size 2-50 --no-pockets
  jailbreak grade 1.in 2.in --program wrong.cpp --json
  jailbreak grade tests --spec input.spec --reference right.cpp";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// Input files, or folders of tests [default: those of --problem]
    #[arg(value_name = "PATH", required_unless_present = "problem")]
    pub paths: Vec<PathBuf>,
    /// A wrong solution that the set should also catch. May be repeated
    #[arg(
        long,
        value_name = "FILE",
        value_parser = named_path(),
        help_heading = "Programs"
    )]
    pub program: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Constraints")]
    pub constraints: ConstraintArgs,
    #[command(flatten, next_help_heading = "Programs")]
    pub limits: LimitArgs,
    #[command(flatten, next_help_heading = "Another problem")]
    pub source: SourceArgs,
    /// A further right solution to make mutants of. May be repeated
    #[arg(long, value_name = "FILE", value_parser = named_path(), help_heading = "Another problem")]
    pub accepted: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Another problem")]
    pub mutants: MutantArgs,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}
