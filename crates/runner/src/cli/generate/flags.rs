//! The flags of `gen`.

use std::path::PathBuf;

use clap::Args;
use jailbreak_files::Destination;
use jailbreak_report::saved::Shard;

use super::partition::Partition;
use crate::cli::flags::{MapArgs, ThreadArgs, case_number, named_path};

const AFTER_HELP: &str = "\
The same flags give the same maps in `run`, on every machine and in every \
release. The contest itself allows at most 100 cases, with sides up to 100.

Examples:
  jailbreak gen --family maze --size 15x41
  jailbreak gen --count 100 --seed 7 > test.in
  jailbreak gen --count 100000 --out tests
  jailbreak gen --from Berlin_1_256.map --size 100";

/// Print generated maps in the contest's format, or write them to files with
/// their answers
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// The number of maps
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        value_parser = case_number(),
        help_heading = "Maps"
    )]
    pub count: u64,
    #[command(flatten, next_help_heading = "Maps")]
    pub maps: MapArgs,
    /// Write NAME.in, NAME.ans and a manifest to this folder
    #[arg(
        long,
        value_name = "DIR",
        value_parser = named_path(),
        conflicts_with = "case",
        help_heading = "Output"
    )]
    pub out: Option<PathBuf>,
    /// Write to --out even if it is not empty. Only this command's own unedited
    /// files are replaced
    #[arg(long, requires = "out", help_heading = "Output")]
    pub force: bool,
    /// Maps in each file
    #[arg(
        long,
        value_name = "N",
        requires = "out",
        default_value_t = 100,
        value_parser = case_number(),
        help_heading = "Output"
    )]
    pub cases: u64,
    /// Write only part I of N of the files, counted from 1
    #[arg(long, value_name = "I/N", requires = "out", help_heading = "Output")]
    pub shard: Option<Shard>,
    #[command(flatten, next_help_heading = "Output")]
    pub threads: ThreadArgs,
    /// List the families and the mixes instead
    #[arg(long, exclusive = true, help_heading = "Maps")]
    pub list: bool,
}

impl Flags {
    pub fn writes_files(&self) -> bool {
        self.out.is_some()
    }

    pub(super) fn destination(&self) -> Destination {
        Destination {
            path: self.out.clone(),
            force: self.force,
        }
    }

    pub(super) fn partition(&self) -> Partition {
        Partition {
            count: self.count,
            cases_per_file: self.cases,
            shard: self.shard,
        }
    }
}
