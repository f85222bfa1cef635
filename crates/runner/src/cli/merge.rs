//! `jailbreak merge`: one run from its shards.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_batch::run;

use crate::cli::exit::Exit;
use crate::cli::flags::{FormArgs, OutArgs, named_path};
use crate::cli::run::conclude;
use crate::cli::terminal::progress;

const AFTER_HELP: &str = "\
Exits 2 if a shard is missing, duplicated, unfinished or from another run, \
and 1 if the whole has a wrong answer, or a regression past the shards' \
--threshold.

Examples:
  jailbreak merge part1 part2 part3 --out whole";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true, value_parser = named_path())]
    shards: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
    #[command(flatten, next_help_heading = "Output")]
    form: FormArgs,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let spinner = progress::spinner("merging");
    let merged = run::merge(&flags.shards, &flags.out.destination())?;
    drop(spinner);

    conclude(&merged, &flags.form, Vec::new())
}
