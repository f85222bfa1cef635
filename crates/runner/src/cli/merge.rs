//! `jailbreak merge`: one run from its shards.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::flags::{OutArgs, named_path};
use crate::cli::terminal::{self, progress};
use crate::run;

const AFTER_HELP: &str = "\
Exits 2 if a shard is missing, duplicated, unfinished or from another run, \
and 1 if the whole has a wrong answer.

Examples:
  jailbreak merge part1 part2 part3 --out whole";

/// Join the shards of a run into one run
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true, value_parser = named_path())]
    shards: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let spinner = progress::spinner("merging");
    let merged = run::merge(&flags.shards, &flags.out.destination())?;
    drop(spinner);

    terminal::warn_each(merged.manifest.mixed_origins());
    terminal::say(run::describe(&merged))?;
    let summary = &merged.summary;
    Ok(Exit::finding_if(summary.findings > 0).unless(summary.doubt()))
}
