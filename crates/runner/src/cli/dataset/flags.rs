//! The flags of `dataset`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use jailbreak_package::Format;

use crate::cli::flags::{
    ConstraintArgs, LimitArgs, MutantArgs, OutArgs, SeedArgs, SourceArgs, named_path, seconds,
};

const AFTER_HELP: &str = "\
The same flags and version give the same bytes. Exits 1 if a --program passes \
every test, or if an --accepted program fails one; the set is still written.

For another problem, the set covers the spec, and fails each mutant of the \
right solutions that some input is found to fail. Exits 2 if the reference is \
too slow for some input, or the validators reject the largest ones.

Examples:
  jailbreak dataset --out tests
  jailbreak dataset --format icpc --out jailbreak --program wrong.cpp
  jailbreak dataset --rounds 3 --size 2-500 --out large
  jailbreak dataset --size 2-50 --groups groups.toml --minimize --out tests
  jailbreak dataset --spec input.spec --reference right.cpp --out tests";

const TIME_LIMIT_HELP: &str = "\
CPU seconds for each input file, for the programs and in a package's settings \
[default: 1; for --format flat and oj, 3 for Go, 5 for Java, Kotlin and \
JavaScript, 15 for Python; for another problem, its own, or else at least 5]";

const MEMORY_LIMIT_HELP: &str = "\
Megabytes of memory, for the programs and in a package's settings [default: \
256; for --format flat and oj, 512 for those languages; for another problem, its \
own, or else 1024]";

#[derive(Args)]
#[command(
    after_help = AFTER_HELP,
    mut_arg("time_limit", |arg| arg.help(TIME_LIMIT_HELP)),
    mut_arg("memory_limit", |arg| arg.help(MEMORY_LIMIT_HELP))
)]
pub struct Flags {
    /// The layout of the files
    #[arg(
        long,
        value_parser = format_names(),
        default_value = "flat",
        help_heading = "Output"
    )]
    pub format: Format,
    #[command(flatten, next_help_heading = "Constraints")]
    pub constraints: ConstraintArgs,
    /// Write at most 8 files, or 8 for each group, that still catch every known
    /// fault and every --program
    #[arg(long, conflicts_with = "rounds", help_heading = "Tests")]
    pub minimize: bool,
    #[command(flatten, next_help_heading = "Tests")]
    pub seed: SeedArgs,
    /// Generate N variants of each random test, for a larger set
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        value_parser = value_parser!(u32).range(1..=1000),
        help_heading = "Tests"
    )]
    pub rounds: u32,
    /// A wrong solution. If it passes every test, search for one that it fails,
    /// and add that. May be repeated
    #[arg(
        long,
        value_name = "FILE",
        value_parser = named_path(),
        help_heading = "Programs"
    )]
    pub program: Vec<PathBuf>,
    /// A right solution, which must pass every test. May be repeated
    #[arg(
        long,
        value_name = "FILE",
        value_parser = named_path(),
        help_heading = "Programs"
    )]
    pub accepted: Vec<PathBuf>,
    /// Seconds to search for each program
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "10",
        value_parser = seconds,
        help_heading = "Programs"
    )]
    pub time: Duration,
    #[command(flatten, next_help_heading = "Programs")]
    pub limits: LimitArgs,
    #[command(flatten, next_help_heading = "Another problem")]
    pub source: SourceArgs,
    #[command(flatten, next_help_heading = "Another problem")]
    pub mutants: MutantArgs,
    #[command(flatten, next_help_heading = "Output")]
    pub out: OutArgs,
}

impl Flags {
    /// The wrong solutions, and then the right ones.
    pub(super) fn program_paths(&self) -> Vec<PathBuf> {
        self.program.iter().chain(&self.accepted).cloned().collect()
    }
}

fn format_names() -> impl TypedValueParser<Value = Format> {
    let names =
        Format::ALL.map(|format| PossibleValue::new(format.name()).help(format.description()));
    PossibleValuesParser::new(names)
        .try_map(|name| Format::by_name(&name).ok_or("there is no such format"))
}
