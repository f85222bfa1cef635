//! The flags of `compare`.

use std::path::PathBuf;

use clap::Args;
use jailbreak_report::compare::DEFAULT_THRESHOLD;

use crate::cli::flags::{FormArgs, OutArgs, named_path, percent};

const AFTER_HELP: &str = "\
A change in the machine's speed is measured and taken out. Programs are paired \
by label; `run --threshold` compares two of them more precisely. With --out, the \
ratios also go to compare.csv in that folder, or to that file if it ends in .csv. \
Exits 2 if the runs do not pair up in full, or are too noisy to judge.

Examples:
  jailbreak compare before after
  jailbreak compare before/timings.csv after/timings.csv --threshold 5";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// The earlier run's folder, or its timings.csv
    #[arg(value_parser = named_path())]
    pub old: PathBuf,
    /// The later run's folder, or its timings.csv
    #[arg(value_parser = named_path())]
    pub new: PathBuf,
    /// Report a regression if the whole confidence interval lies this many
    /// percent above the old time
    #[arg(
        long,
        value_name = "PERCENT",
        default_value_t = DEFAULT_THRESHOLD,
        value_parser = percent,
        help_heading = "Comparison"
    )]
    pub threshold: f64,
    #[command(flatten, next_help_heading = "Output")]
    pub out: OutArgs,
    #[command(flatten, next_help_heading = "Output")]
    pub form: FormArgs,
}
