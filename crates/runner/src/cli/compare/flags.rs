//! The flags of `compare`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{OutArgs, named_path};

/// The values that `--threshold` accepts.
const PERCENTAGES: RangeInclusive<f64> = 0.0..=1e6;

const AFTER_HELP: &str = "\
Times are taken relative to dijkstra's in the same run, so that a busier \
machine does not count against a solver. With --out, the ratios also go to \
compare.csv in that folder, or to that file if it ends in .csv. Exits 2 if \
the runs do not pair up in full, or have too few samples to judge.

Examples:
  jailbreak compare before after
  jailbreak compare before/timings.csv after/timings.csv --threshold 5";

/// Compare two runs case by case, and fail if a solver got slower or an answer
/// changed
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
        default_value = "10",
        value_parser = percent,
        help_heading = "Comparison"
    )]
    pub threshold: f64,
    #[command(flatten, next_help_heading = "Output")]
    pub out: OutArgs,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    /// Print the result as Markdown, for a pull request
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    pub markdown: bool,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if PERCENTAGES.contains(&percent) => Ok(percent),
        _ => Err("give a percentage of 0 or more"),
    }
}
