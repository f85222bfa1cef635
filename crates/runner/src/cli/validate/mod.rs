//! `jailbreak validate`: whether files are legal input.

mod custom;
mod maps;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_harness::text::counted;

use crate::cli::exit::Exit;
use crate::cli::flags::{ConstraintArgs, SourceArgs};
use crate::cli::{other_problem, terminal, test_set};

const AFTER_HELP: &str = "\
A legal file has a count of 1 to 100, sides of 2 to 100, two prisoners who \
can both get out, LF after every line, and nothing else. A set from `dataset` \
is held to the constraints in its manifest, and the flags give others. A file \
is in the group that its folder is named after. Exits 1 if a file is not \
legal, or if its answer file is not plain ASCII.

For another problem, a legal file meets the spec and passes the validators, \
with one space between values and LF after every line.

Examples:
  jailbreak validate tests/01.in tests/02.in
  jailbreak validate tests
  jailbreak validate tests --size 2-50 --groups groups.toml
  jailbreak validate tests --spec input.spec";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// Files, or folders of tests; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Constraints")]
    constraints: ConstraintArgs,
    #[command(flatten, next_help_heading = "Another problem")]
    source: SourceArgs,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let found = test_set::find(&flags.files)?;
    match other_problem::parts_for(&found, &flags.source, &flags.constraints)? {
        Some(parts) => custom::validate(flags, &parts, found),
        None => maps::validate(flags, found),
    }
}

/// Prints the last line on a file, and returns whether it is legal. `contents`
/// is a phrase for what it holds, if that is known.
fn conclude(name: &str, violations: u64, contents: Option<String>) -> Result<bool> {
    let summary = match (violations, contents) {
        (0, Some(contents)) => format!("legal, {contents}"),
        (0, None) => "legal".into(),
        _ => format!("not legal, {}", counted(violations, "violation")),
    };
    terminal::say(format!("{name}: {summary}\n"))?;
    Ok(violations == 0)
}
