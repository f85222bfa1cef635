//! `jailbreak report`: the page of a saved run, or the history of several.

mod page;
mod trend;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_report::compare::DEFAULT_THRESHOLD;

use crate::cli::exit::Exit;
use crate::cli::flags::{OutArgs, named_path, percent};

const AFTER_HELP: &str = "\
One run's page goes into its own folder, unless --out names another folder or \
a file that ends in .html.

Several runs give trend.csv and trend.html: each solver's and program's time, \
corrected for the machine's drift, with regressions marked.

Examples:
  jailbreak report jailbreak-run-1
  jailbreak report jailbreak-run-1 --out site/index.html
  jailbreak report monday tuesday wednesday --out history";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// Each run's folder, oldest first
    #[arg(value_name = "DIR", required = true, value_parser = named_path())]
    folders: Vec<PathBuf>,
    /// Mark a slowdown of more than this as a regression [default: 10, or that of
    /// the one run]
    #[arg(long, value_name = "PERCENT", value_parser = percent, help_heading = "Output")]
    threshold: Option<f64>,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    for folder in &flags.folders {
        jailbreak_files::recover(folder)?;
    }
    let destination = flags.out.destination();
    match &flags.folders[..] {
        [folder] => page::write(folder, flags.threshold, &destination)?,
        folders => trend::write(
            folders,
            flags.threshold.unwrap_or(DEFAULT_THRESHOLD),
            &destination,
        )?,
    }
    Ok(Exit::Success)
}
