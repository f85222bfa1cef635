//! The flags of `hunt`.

use std::time::Duration;

use clap::{ArgGroup, Args};

use crate::cli::flags::{
    LimitArgs, OutArgs, PROBLEM_FLAGS, ProgramArgs, SeedArgs, SourceArgs, seconds, solver_names,
};

const AFTER_HELP: &str = "\
Writes slowest.in and slowest.ans. Exits 1 if that input is over the time \
limit, or if some input fails, and 2 if --time is too short to tell. If it is \
interrupted, it saves the slowest input so far. For another problem, answers \
are checked and saved only if there is a reference.

Examples:
  jailbreak hunt my.cpp
  jailbreak hunt --time 60 -- python3 my.py
  jailbreak hunt --solver bitboard
  jailbreak hunt my.cpp --spec input.spec";

#[derive(Args)]
#[command(
    group = one_solution(),
    after_help = AFTER_HELP
)]
pub struct Flags {
    #[command(flatten)]
    pub program: ProgramArgs,
    /// A built-in solver, instead of a program
    #[arg(
        long,
        value_name = "NAME",
        value_parser = solver_names(&[]),
        conflicts_with_all = PROBLEM_FLAGS,
        help_heading = "Search"
    )]
    pub solver: Option<String>,
    /// Seconds to search for. A test that is already running is not interrupted
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "30",
        value_parser = seconds,
        help_heading = "Search"
    )]
    pub time: Duration,
    #[command(flatten, next_help_heading = "Search")]
    pub seed: SeedArgs,
    #[command(flatten, next_help_heading = "Program")]
    pub limits: LimitArgs,
    #[command(flatten, next_help_heading = "Another problem")]
    pub source: SourceArgs,
    #[command(flatten, next_help_heading = "Output")]
    pub out: OutArgs,
}

/// Requires exactly one of the ways to name a solution.
fn one_solution() -> ArgGroup {
    ArgGroup::new("solution")
        .args(["file", "command", "solver"])
        .required(true)
}
