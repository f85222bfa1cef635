//! The flags of `gen`.

use std::ops::Range;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jailbreak_files::Destination;
use jailbreak_report::saved::Shard;
use jailbreak_spec::{Scale, Style};

use super::partition::Partition;
use crate::cli::flags::{
    MapArgs, SourceArgs, ThreadArgs, case_number, for_maps, named_path, styles,
};

const AFTER_HELP: &str = "\
The same flags give the same maps in `run`, on every machine and in every \
release. The contest itself allows at most 100 cases, with sides up to 100.

For another problem, each input is a file of its own, or else is printed after \
an empty line. The same flags and version give the same inputs. --out needs a \
reference.

Examples:
  jailbreak gen --family maze --size 15x41
  jailbreak gen --count 100 --seed 7 > test.in
  jailbreak gen --count 100000 --out tests
  jailbreak gen --from Berlin_1_256.map --size 100
  jailbreak gen --spec input.spec --scale max --style ascending
  jailbreak gen --spec input.spec --reference right.cpp --count 500 --out tests";

#[derive(Args)]
#[command(
    after_help = AFTER_HELP,
    mut_arg("family", for_maps),
    mut_arg("size", for_maps),
    mut_arg("from", for_maps),
    mut_arg("cases", for_maps)
)]
pub struct Flags {
    /// The number of maps or inputs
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
    #[command(flatten, next_help_heading = "Another problem")]
    pub source: SourceArgs,
    /// How large each input is; one-max has one size at its maximum, and max has
    /// all [default: a mix, from tiny up]
    #[arg(long, value_name = "NAME", value_parser = scales(), help_heading = "Another problem")]
    pub scale: Option<Scale>,
    /// What its values are like [default: varied]
    #[arg(long, value_name = "NAME", value_parser = styles(), help_heading = "Another problem")]
    pub style: Option<Style>,
}

fn scales() -> impl TypedValueParser<Value = Scale> {
    PossibleValuesParser::new(Scale::ALL.iter().map(<&str>::from)).try_map(|name| name.parse())
}

impl Flags {
    pub fn writes_files(&self) -> bool {
        self.out.is_some()
    }

    /// The numbers of the cases to print.
    pub(super) fn cases_to_print(&self) -> Range<u64> {
        match self.maps.case {
            Some(case) => case..case + 1,
            None => 1..self.count + 1,
        }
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
            cases_per_file: if self.source.is_given() {
                1
            } else {
                self.cases
            },
            shard: self.shard,
        }
    }
}
