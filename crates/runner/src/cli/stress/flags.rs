//! The flags of `stress`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Args, value_parser};
use jailbreak_gen::{Mix, Size};
use jailbreak_harness::replay::Replay;
use jailbreak_judge::{LANGUAGES, Language};

use crate::cli::flags::{
    LimitArgs, OutArgs, PROBLEM_FLAGS, ProgramArgs, SeedArgs, SourceArgs, ThreadArgs, seconds,
};

const AFTER_HELP: &str = "\
On a failure it writes counterexample.in and counterexample.ans, and exits 1. \
The program runs with all your rights: this is not a sandbox.

Examples:
  jailbreak stress my.cpp
  jailbreak stress my.cpp --fix
  jailbreak stress my.cpp --watch
  jailbreak stress Main.java --time 60
  jailbreak stress --size 2-20 -- ruby my.rb
  jailbreak stress my.py --input failing.txt
  jailbreak stress my.cpp --reference brute.py --spec input.spec
  jailbreak stress my.cpp --reference editorial.cpp --samples tests
  jailbreak stress my.cpp --reference brute.py --generator gen.py
  jailbreak stress my.cpp --problem package";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Flags {
    #[command(flatten)]
    pub program: ProgramArgs,
    /// The language of FILE [default: by its #! line or its extension]
    #[arg(
        long,
        value_name = "NAME",
        conflicts_with = "command",
        value_parser = language_names(),
        help_heading = "Program"
    )]
    pub language: Option<String>,
    /// Look for a small edit that corrects the failure, and write it to
    /// fix.patch. FILE is never changed
    #[arg(long, help_heading = "Program")]
    pub fix: bool,
    /// Seconds to spend running edited programs, on each thread. Compiling them and
    /// testing a patch take extra time
    #[arg(
        long,
        value_name = "SECONDS",
        requires = "fix",
        default_value = "40",
        value_parser = seconds,
        help_heading = "Program"
    )]
    pub fix_time: Duration,
    /// Test again whenever the program is saved, until Ctrl-C
    #[arg(long, help_heading = "Program")]
    pub watch: bool,
    #[command(flatten, next_help_heading = "Another problem")]
    pub source: SourceArgs,
    /// Seconds to search for. One file of each kind is tried however long that
    /// takes
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "10",
        value_parser = seconds,
        help_heading = "Search"
    )]
    pub time: Duration,
    /// Seconds to shrink for [default: 4; 12 for Go, Java, Kotlin, JavaScript
    /// and Python; three times that for another problem; more for a slow
    /// program]
    #[arg(
        long,
        value_name = "SECONDS",
        value_parser = seconds,
        help_heading = "Search"
    )]
    pub shrink_time: Option<Duration>,
    #[command(flatten, next_help_heading = "Search")]
    pub seed: SeedArgs,
    /// Search only these families; `gen --list` shows them
    #[arg(
        long,
        value_name = "NAMES",
        conflicts_with_all = PROBLEM_FLAGS,
        help_heading = "Search"
    )]
    pub family: Option<Mix>,
    /// Search only these sizes: 100 (square), 30x50 (rows by columns) or 2-20
    /// (each side in the range)
    #[arg(
        long,
        default_value = "2-100",
        conflicts_with_all = PROBLEM_FLAGS,
        help_heading = "Search"
    )]
    pub size: Size,
    /// Try these files or folders instead of searching, and shrink the first
    /// that fails
    #[arg(
        long,
        value_name = "PATH",
        num_args = 1..,
        conflicts_with_all = ["family", "size"],
        help_heading = "Search"
    )]
    pub input: Vec<PathBuf>,
    /// Try --input up to this many times, for a failure that is flaky
    #[arg(
        long,
        value_name = "N",
        requires = "input",
        default_value_t = 1,
        value_parser = value_parser!(u16).range(1..),
        help_heading = "Search"
    )]
    pub repeat: u16,
    /// Skip the second build of C or C++, with sanitizers
    #[arg(long, help_heading = "Search")]
    pub no_sanitizers: bool,
    #[command(flatten, next_help_heading = "Search")]
    pub threads: ThreadArgs,
    #[command(flatten, next_help_heading = "Program")]
    pub limits: LimitArgs,
    #[command(flatten, next_help_heading = "Output")]
    pub out: OutArgs,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

impl Flags {
    /// A line that tells this program and its problem from any other.
    pub(super) fn subject(&self) -> String {
        let program = Replay::new("stress").program(&self.program.invocation());
        format!("{}\n", self.source.repeated_in(program))
    }

    pub(super) fn language(&self) -> Option<&'static Language> {
        self.language.as_deref().and_then(Language::by_name)
    }
}

fn language_names() -> PossibleValuesParser {
    PossibleValuesParser::new(LANGUAGES.iter().map(|language| language.name))
}
