//! `jailbreak compare`.

mod json;
mod text;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_harness::text::one_line;
use jailbreak_report::compare::Comparison;
use jailbreak_report::saved::TIMINGS;

use super::Exit;
use super::flags::{OutArgs, named_path};
use crate::cli::terminal::{self, progress};
use jailbreak_files::Writer;

/// Compare two runs case by case, and fail if a solver got slower or an answer
/// changed
#[derive(Args)]
#[command(
    after_help = "Times are taken relative to dijkstra's in the same run, so that a busier machine does not count against a solver. \
With --out, the ratios also go to compare.csv in that folder, or to that file if it ends in .csv. \
Exits 2 if the runs do not pair up in full, or have too few samples to judge.

Examples:
  jailbreak compare before after
  jailbreak compare before/timings.csv after/timings.csv --threshold 5"
)]
pub struct Flags {
    /// The earlier run's folder, or its timings.csv
    #[arg(value_parser = named_path())]
    old: PathBuf,
    /// The later run's folder, or its timings.csv
    #[arg(value_parser = named_path())]
    new: PathBuf,
    /// Report a regression if the whole confidence interval lies this many
    /// percent above the old time
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent, help_heading = "Comparison")]
    threshold: f64,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print the result as Markdown, for a pull request
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    markdown: bool,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=1e6).contains(percent))
        .ok_or("give a percentage of 0 or more")
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        for run in [&self.old, &self.new] {
            run.ancestors()
                .take(2)
                .try_for_each(jailbreak_files::recover)?;
        }
        let spinner = progress::spinner("comparing");
        let comparison = Comparison::of(&self.old, &self.new, self.threshold / 100.0)?;
        drop(spinner);
        comparison
            .warnings
            .iter()
            .for_each(|warning| terminal::warn(one_line(warning)));
        let destination = self.out.destination();
        if destination.path.is_some() {
            let mut csv = Vec::new();
            comparison.write_csv(&mut csv)?;
            let inputs = [&self.old, &self.new].map(|run| {
                if run.is_dir() {
                    run.join(TIMINGS)
                } else {
                    run.clone()
                }
            });
            destination.write_one(Writer::Compare, &["compare.csv"], &csv, &inputs)?;
        }
        terminal::say(match (self.json, self.markdown) {
            (true, _) => format!("{}\n", json::of(&comparison, self.threshold)),
            (_, true) => text::markdown(&comparison, self.threshold),
            _ => text::plain(&comparison, self.threshold),
        })?;
        Ok(Exit::finding_if(comparison.has_finding()).unless(comparison.doubts))
    }
}
