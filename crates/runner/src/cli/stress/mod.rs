//! `jailbreak stress`.

mod failure;
mod fix;
mod json;
mod saving;
mod session;
mod text;
mod watch;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Args, value_parser};
use jailbreak_core::{Escape, contest};
use jailbreak_files::input;
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_fuzz::stress::Sanitizers;
use jailbreak_fuzz::stress::plan::TestPlan;
use jailbreak_fuzz::themes::Scope;
use jailbreak_gen::{Mix, Size};
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cancel, LineEndings, TestFile};
use jailbreak_judge::{Executable, LANGUAGES, Language};

use self::saving::{StressFiles, UsedFolder};
use self::session::{StressResult, StressTest};
use super::Exit;
use super::flags::{LimitArgs, OutArgs, ProgramArgs, SeedArgs, ThreadArgs, seconds};
use crate::cli::terminal;
use crate::cli::terminal::progress;
use crate::input::find;
use crate::input::maps::MapFile;
use crate::interrupt;

/// Find an input on which a solution fails, shrink it, and explain why
#[derive(Args)]
#[command(
    after_help = "On a failure it writes counterexample.in and counterexample.ans, and exits 1. The program runs with all your \
rights: this is not a sandbox.

Examples:
  jailbreak stress my.cpp
  jailbreak stress my.cpp --fix
  jailbreak stress my.cpp --watch
  jailbreak stress Main.java --time 60
  jailbreak stress --size 2-20 -- ruby my.rb
  jailbreak stress my.py --input failing.txt"
)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Flags {
    #[command(flatten)]
    program: ProgramArgs,
    /// The language of FILE [default: by its #! line or its extension]
    #[arg(long, value_name = "NAME", conflicts_with = "command", value_parser = PossibleValuesParser::new(LANGUAGES.iter().map(|language| language.name)), help_heading = "Program")]
    language: Option<String>,
    /// Look for a small edit that corrects the failure, and write it to
    /// fix.patch. FILE is never changed
    #[arg(long, help_heading = "Program")]
    fix: bool,
    /// Seconds to look for that edit. Testing the edit takes extra time
    #[arg(long, value_name = "SECONDS", requires = "fix", default_value = "40", value_parser = seconds, help_heading = "Program")]
    fix_time: Duration,
    /// Test again whenever the program is saved, until Ctrl-C
    #[arg(long, help_heading = "Program")]
    watch: bool,
    /// Seconds to search for. One file of each kind is tried however long that
    /// takes
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Search")]
    time: Duration,
    /// Seconds to shrink for [default: 4; 12 for Go, Java, Kotlin, JavaScript
    /// and Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    shrink_time: Option<Duration>,
    #[command(flatten, next_help_heading = "Search")]
    seeded: SeedArgs,
    /// Search only these families; `gen --list` shows them
    #[arg(long, value_name = "NAMES", help_heading = "Search")]
    family: Option<Mix>,
    /// Search only these sizes: 100 (square), 30x50 (rows by columns) or 2-20
    /// (each side in the range)
    #[arg(long, default_value = "2-100", help_heading = "Search")]
    size: Size,
    /// Try these files or folders instead of searching, and shrink the first
    /// that fails
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["family", "size"], help_heading = "Search")]
    input: Vec<PathBuf>,
    /// Try --input up to this many times, for a failure that is flaky
    #[arg(long, value_name = "N", requires = "input", default_value_t = 1, value_parser = value_parser!(u16).range(1..), help_heading = "Search")]
    repeat: u16,
    /// Skip the second build of C or C++, with sanitizers
    #[arg(long, help_heading = "Search")]
    no_sanitizers: bool,
    #[command(flatten, next_help_heading = "Search")]
    threads: ThreadArgs,
    #[command(flatten, next_help_heading = "Program")]
    limits: LimitArgs,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Flags {
    pub(super) fn execute(mut self) -> Result<Exit> {
        self.program.take_from(&mut self.input)?;
        let (height, width) = self.size.largest();
        if height.max(width) > *contest::SIDES.end() {
            bail!(
                "--size {} is past the contest's limit of 100, and stress feeds only legal input",
                self.size
            );
        }
        self.threads.start_pool()?;
        if !self.watch {
            return self.test(&mut None, interrupt::CANCEL);
        }
        let watched: Vec<PathBuf> = match self.program.invocation() {
            Invocation::File(path) => input::open(&path).map(|_| vec![path])?,
            Invocation::Command(words) => Executable::from_command(words).watched_files(),
        };
        ensure!(
            !watched.is_empty(),
            "--watch needs a file to watch, but the command names no script or executable"
        );
        let is_missing = |path: &Path| !input::is_standard_input(path) && !path.exists();
        ensure!(
            self.input
                .iter()
                .all(|path| path.is_dir() || input::can_reopen(path) || is_missing(path)),
            "--watch cannot read standard input or a pipe more than once; name a file"
        );
        // A folder that cannot be used is an error now, not after every save.
        let mut last = StressFiles::claim(&self.out.destination(), None, Vec::new())?.release();
        watch::repeat(&watched, interrupt::CANCEL, |cancel| {
            match self.test(&mut last, cancel) {
                _ if cancel.0() => return Ok(()),
                Err(error) => terminal::error(&error),
                Ok(Exit::Undecided(doubts)) => doubts.iter().for_each(terminal::warn),
                Ok(_) => {}
            }
            terminal::note(format!(
                "waiting for {} to change; Ctrl-C stops\n",
                input::name(&watched[watched.len() - 1])
            ));
            anyhow::Ok(())
        })?;
        Ok(Exit::Success)
    }

    /// Tests and prints. `last` is the folder that the last test used, and
    /// afterwards the one that this test did.
    fn test(&self, last: &mut Option<UsedFolder>, cancel: Cancel<'_>) -> Result<Exit> {
        let found = find::tests(&self.input, terminal::note)?;
        let paths = found.inputs();
        let given = paths
            .into_iter()
            .map(|path| Ok((legal_input(&path)?, path)))
            .collect::<Result<Vec<_>>>()?;
        let mut files = StressFiles::claim(&self.out.destination(), last.as_ref(), given.clone())?;
        let plan = if given.is_empty() {
            let constraints = Constraints {
                size: self.size.clone(),
                ..Constraints::default()
            };
            TestPlan::generated(
                Scope {
                    families: self.family.clone(),
                    constraints,
                },
                self.seeded.seed.0,
            )
        } else {
            let given = given
                .into_iter()
                .map(|(input, path)| (input, input::name(&path)))
                .collect();
            TestPlan {
                given,
                repeats: usize::from(self.repeat) - 1,
                generated: None,
            }
        };
        let spinner = progress::spinner("testing");
        let test = StressTest {
            invocation: self.program.invocation(),
            language: self.language.as_deref().and_then(Language::by_name),
            limits: self.limits.chosen(found.package()?)?,
            cache: self.limits.cache(),
            uses_sanitizers: !self.no_sanitizers,
            time: self.time,
            shrink_time: self.shrink_time,
            fix_time: self.fix.then_some(self.fix_time),
            seed: self.seeded.seed.0,
            cancel,
            status: &|status| spinner.set_message(status),
            note: &|note| spinner.suspend(|| terminal::note(note)),
        };
        let result = test.run(plan, &mut files);
        spinner.finish_and_clear();
        *last = files.release();
        let result = result?;
        terminal::warn_of_leniencies(&result.program);
        warnings(&result).into_iter().for_each(terminal::warn);
        terminal::say(if self.json {
            format!("{}\n", json::of(&result))
        } else {
            text::of(&result)
        })?;
        Ok(Exit::finding_if(result.failure.is_some())
            .unless(found.doubts.into_iter().chain(result.doubt())))
    }
}

fn warnings(StressResult { tested, .. }: &StressResult) -> Vec<String> {
    let mut warnings = Vec::new();
    warnings.extend(tested.line_ending_failures.iter().map(|lines| {
        let (when, legal) = match lines {
            LineEndings::Crlf => ("lines end with CR LF", "none, but some judges' data does"),
            _ => (
                "the last line has no newline",
                "one, but some judges' data does not",
            ),
        };
        format!("it fails if {when}. Legal input has {legal}; trim each line")
    }));
    if let Sanitizers::Unavailable(_) = tested.sanitizers {
        warnings.push(
            "the compiler cannot build with sanitizers, so undefined behaviour may go unnoticed"
                .into(),
        );
    }
    warnings
}

/// A program may do anything with input that the contest rules out, so such
/// input can show no fault.
fn legal_input(path: &Path) -> Result<TestFile> {
    let (maps, pasted) = MapFile::read_all(path, 16, contest::MAX_CASES, terminal::note_skipped)?;
    if maps.is_empty() {
        bail!("{} has no cases", input::name(path));
    } else if let Some(case) = maps.iter().position(|map| !contest::is_legal(map)) {
        let cause = Escape::find(&maps[case])
            .err()
            .map_or("each side must be 2 to 100".into(), |trapped| {
                trapped.to_string()
            });
        bail!(
            "{}: case {} is not legal in the contest: {cause}",
            input::name(path),
            case + 1
        );
    }
    let input = TestFile::new(maps);
    let right: Vec<Option<i64>> = input.answers.iter().copied().map(Some).collect();
    crate::input::maps::wrong_answers(&input::name(path), &pasted, &right)
        .into_iter()
        .for_each(terminal::warn);
    Ok(input)
}
