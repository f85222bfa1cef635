//! The flags of `run`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use jailbreak_report::saved::Shard;

use crate::cli::flags::{LimitArgs, MapArgs, OutArgs, ThreadArgs, case_number, solver_names};
use crate::run::DEFAULT_SOLVERS;

const AFTER_HELP: &str = "\
Writes timings.csv, summary.csv, run.json and report.html. Without --out they \
go to a new folder.

Examples:
  jailbreak run
  jailbreak run --family maze --size 30,100,300,1000 --count 40 --repeat 3
  jailbreak run --program my.cpp --count 2000 --out results
  jailbreak run --program old=v1/my.cpp --program new=v2/my.cpp
  jailbreak run --count 1000000 --shard 3/8 --out part3 --resume";

const TIME_LIMIT_HELP: &str = "\
CPU seconds for each input file [default: 10; 50 for Java, 150 for Python]";

/// Generate maps, solve them in parallel, cross-check the answers and time
/// every solve
#[derive(Args)]
#[command(
    after_help = AFTER_HELP,
    mut_arg("time_limit", |arg| arg.help(TIME_LIMIT_HELP))
)]
pub struct Flags {
    /// The number of maps [default: 10000, or all those of --input]
    #[arg(
        long,
        value_name = "N",
        value_parser = case_number(),
        help_heading = "Maps"
    )]
    pub count: Option<u64>,
    #[command(flatten, next_help_heading = "Maps")]
    pub maps: MapArgs,
    /// Take the maps from these files or folders instead
    #[arg(
        long,
        value_name = "PATH",
        num_args = 1..,
        conflicts_with_all = ["family", "size", "from"],
        help_heading = "Maps"
    )]
    pub input: Vec<PathBuf>,
    /// Comma-separated built-in solvers to time
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        value_parser = solver_names(),
        default_values = DEFAULT_SOLVERS,
        help_heading = "Solvers and programs"
    )]
    pub solvers: Vec<String>,
    /// Also time this solution: source or an executable. A label names it in
    /// the results. May be repeated
    #[arg(
        long,
        value_name = "[LABEL=]FILE",
        help_heading = "Solvers and programs"
    )]
    pub program: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Solvers and programs")]
    pub limits: LimitArgs,
    /// Timed solves of each map by each solver
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        value_parser = value_parser!(u32).range(1..=10_000),
        help_heading = "Timing"
    )]
    pub repeat: u32,
    /// Untimed solves before a map that is the largest so far
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        value_parser = value_parser!(u32).range(0..=10_000),
        help_heading = "Timing"
    )]
    pub warmup: u32,
    #[command(flatten, next_help_heading = "Timing")]
    pub threads: ThreadArgs,
    #[command(flatten, next_help_heading = "Output")]
    pub out: OutArgs,
    /// Run only part I of N, counted from 1; `merge` joins the parts
    #[arg(
        long,
        value_name = "I/N",
        conflicts_with = "case",
        help_heading = "Long runs"
    )]
    pub shard: Option<Shard>,
    /// Finish the run in --out, or start it if there is none
    #[arg(
        long,
        requires = "out",
        conflicts_with = "force",
        help_heading = "Long runs"
    )]
    pub resume: bool,
}
