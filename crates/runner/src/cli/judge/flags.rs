//! The flags of `judge`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{LimitArgs, OutArgs, ThreadArgs, named_path};

const AFTER_HELP: &str = "\
Each program gets each file exactly as it is, and is judged by the right \
answers. A package's own limits apply, unless a flag replaces them. With \
--out, the table also goes to verdicts.csv and verdicts.html. Exits 1 if a \
program fails or does not compile, and otherwise 2 if one could not be run, a \
test was skipped or an answer file is wrong. The programs run with all your \
rights: this is not a sandbox.

Examples:
  jailbreak judge tests right.cpp wrong.py
  jailbreak judge tests students --time-limit 2 --out marks";

/// Run every program on every test, and show the verdicts, times and memory
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// A folder of tests, or one input file
    pub tests: PathBuf,
    /// Source files, executables, or folders of source files
    #[arg(value_name = "PROGRAM", required = true, value_parser = named_path())]
    pub programs: Vec<PathBuf>,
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
