//! `jailbreak merge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::flags::{OutArgs, named_path};
use crate::cli::terminal::{self, progress, results};
use crate::run;

/// Join the shards of a run into one run
#[derive(Args)]
#[command(
    after_help = "Exits 2 if a shard is missing, duplicated, unfinished or from another run, and 1 if the whole has a wrong answer.

Examples:
  jailbreak merge part1 part2 part3 --out whole"
)]
pub struct Flags {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true, value_parser = named_path())]
    shards: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let spinner = progress::spinner("merging");
        let finished = run::merge(&self.shards, &self.out.destination())?;
        drop(spinner);
        finished
            .manifest
            .mixed_origins()
            .iter()
            .for_each(terminal::warn);
        terminal::say(results::of_run(&finished))?;
        Ok(Exit::finding_if(finished.summary.findings > 0).unless(finished.summary.doubt()))
    }
}
