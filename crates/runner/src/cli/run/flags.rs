//! The flags of `run`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use jailbreak_report::saved::Shard;
use jailbreak_spec::Style;

use crate::cli::flags::{
    FormArgs, LimitArgs, MapArgs, OutArgs, SourceArgs, ThreadArgs, case_number, for_maps, percent,
    solver_names, styles,
};

/// The value of `--solvers` that leaves them all out.
pub const NO_SOLVERS: &str = "none";

const AFTER_HELP: &str = "\
Writes timings.csv, summary.csv, run.json and report.html. Without --out they \
go to a new folder.

Later programs are compared with the first, overall and in each family, in \
ratios.csv. With --threshold, that decides the exit status: 1 for a regression, and \
2 if the times are too noisy to tell.

Examples:
  jailbreak run
  jailbreak run --family maze --size 30,100,300,1000 --count 40 --repeat 3
  jailbreak run --program my.cpp --count 2000 --out results
  jailbreak run --program old=v1/my.cpp --program new=v2/my.cpp --threshold 10
  jailbreak run --spec input.spec --reference right.cpp --program my.cpp
  jailbreak run --count 1000000 --shard 3/8 --out part3 --resume";

const TIME_LIMIT_HELP: &str = "\
CPU seconds for each input file [default: the problem's, or else 10; 50 for \
Java, 150 for Python]";

#[derive(Args)]
#[command(
    after_help = AFTER_HELP,
    mut_arg("time_limit", |arg| arg.help(TIME_LIMIT_HELP)),
    mut_arg("family", for_maps),
    mut_arg("size", for_maps),
    mut_arg("from", for_maps),
    mut_arg("input", for_maps)
)]
pub struct Flags {
    /// The number of maps or inputs [default: 10000; all those of --input; 240 for
    /// another problem]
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
    /// Comma-separated built-in solvers to time [default: bfs01,dijkstra,bitboard]
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        value_parser = solver_names(&[NO_SOLVERS]),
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
    /// Fail if a later program is this many percent slower than the first, overall
    /// or in any family
    #[arg(
        long,
        value_name = "PERCENT",
        value_parser = percent,
        help_heading = "Solvers and programs"
    )]
    pub threshold: Option<f64>,
    #[command(flatten, next_help_heading = "Another problem")]
    pub source: SourceArgs,
    /// Comma-separated styles of input, each of which is a family [default:
    /// uniform,ascending,descending,ties,greatest,extremes]
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        value_parser = styles(),
        hide_possible_values = true,
        help_heading = "Another problem"
    )]
    pub style: Vec<Style>,
    /// About how many values the largest input has [default: all that the spec
    /// allows]
    #[arg(
        long,
        value_name = "N",
        value_parser = value_parser!(u32).range(1..=50_000_000),
        help_heading = "Another problem"
    )]
    pub max_values: Option<u32>,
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
    #[command(flatten, next_help_heading = "Output")]
    pub form: FormArgs,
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
