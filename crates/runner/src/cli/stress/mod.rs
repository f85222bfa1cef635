//! `jailbreak stress`.

mod json;
mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use jailbreak_core::{Escape, contest};
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_fuzz::stress::plan::TestPlan;
use jailbreak_fuzz::stress::{Explanation, Sanitizers, Stress, Tested};
use jailbreak_fuzz::themes::Scope;
use jailbreak_gen::{Mix, Size};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::{LineEndings, Program, SanitizerBuild, TestFile, Verdict};

use super::Exit;
use super::flags::{LimitArgs, OutArgs, ProgramArgs, SeedArgs, ThreadArgs, seconds};
use crate::cli::terminal;
use crate::cli::terminal::progress;
use crate::input::files::{self, MapFile};
use crate::input::find;
use crate::interrupt;
use crate::output::stress::{SHRUNK, StressFiles, UNSHRUNK};

/// Find an input on which a solution fails, shrink it, and explain why
#[derive(Args)]
#[command(
    after_help = "On a failure it writes counterexample.in and counterexample.ans, and exits 1. The program runs with all your \
rights: this is not a sandbox.

Examples:
  jailbreak stress my.cpp
  jailbreak stress Main.java --time 60
  jailbreak stress --size 2-20 -- node my.js
  jailbreak stress my.py --input failing.txt"
)]
pub struct Flags {
    #[command(flatten)]
    program: ProgramArgs,
    /// Seconds to search for. One file of each kind is tried however long that takes
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// Seconds to shrink for [default: 4; 12 for Java and Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,
    #[command(flatten)]
    seeded: SeedArgs,
    /// Search only these families; `gen --list` shows them
    #[arg(long, value_name = "NAMES")]
    family: Option<Mix>,
    /// Search only these sizes: 100 (square), 30x50 (rows by columns) or 2-20 (each side in the range)
    #[arg(long, default_value = "2-100")]
    size: Size,
    /// Try these files or folders instead of searching, and shrink the first that fails
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["family", "size"])]
    input: Vec<PathBuf>,
    /// Try --input up to this many times, for a failure that is flaky
    #[arg(long, value_name = "N", requires = "input", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    repeat: u16,
    /// Skip the second build of C or C++, with sanitizers
    #[arg(long)]
    no_sanitizers: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    out: OutArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// What the command prints.
struct StressResult<'a> {
    program: &'a Program,
    plan: &'a TestPlan,
    tested: Tested,
    failure: Option<Failure>,
}

/// An explained failure, and where its files are.
struct Failure {
    explanation: Explanation,
    shrunk: PathBuf,
    unshrunk: PathBuf,
}

impl StressResult<'_> {
    fn doubt(&self) -> Option<String> {
        let Sanitizers::DidNotStart(run) = &self.tested.sanitizers else { return None };
        let said =
            run.errors.lines().next().map(|line| format!("; it printed \"{line}\"")).unwrap_or_default();
        Some(format!(
            "the build with sanitizers passed no file ({}: {}{said}); --no-sanitizers goes without it",
            run.verdict, run.detail
        ))
    }
}

impl Failure {
    fn replay(&self, program: &Program) -> Replay {
        let shrunk = &self.explanation.counterexample;
        // It ends at the first failure. A run near the time limit is too slow to try as often.
        let repeat = if shrunk.run.verdict == Verdict::TimeLimit { "20" } else { "1000" };
        program.replay(&self.shrunk).flag("repeat", shrunk.is_flaky().then_some(repeat))
    }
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
        let paths = find::inputs(&self.input, terminal::note)?;
        let given =
            paths.into_iter().map(|path| Ok((legal_input(&path)?, path))).collect::<Result<Vec<_>>>()?;
        let mut files = StressFiles::claim(&self.out.destination(), given.clone())?;

        self.threads.start_pool()?;

        let program = &self.limits.build(self.program.invocation())?;
        let source = program.executable.source().filter(|_| !self.no_sanitizers);
        let sanitizers = source
            .map(|source| SanitizerBuild::start(source.clone(), self.limits.cache()))
            .transpose()?
            .flatten();
        let plan = if given.is_empty() {
            let constraints = Constraints { size: self.size, ..Constraints::default() };
            TestPlan::generated(Scope { families: self.family, constraints }, self.seeded.seed.0)
        } else {
            let given = given.into_iter().map(|(input, path)| (input, files::name(&path))).collect();
            TestPlan { given, repeats: usize::from(self.repeat) - 1, generated: None }
        };
        let spinner = progress::spinner("testing");
        let status = &|status| spinner.set_message(status);
        let stress =
            Stress { program, sanitizers: sanitizers.as_ref(), plan, cancel: interrupt::CANCEL, status };
        let (tested, mut failure) = (stress.search(self.time)?, None);
        if let Some(finding) = &tested.search.finding {
            let unshrunk = files.save(UNSHRUNK, &finding.input)?;
            let explanation = stress.explain(finding, self.shrink_time).inspect_err(|_| {
                terminal::note(format!("stopped before the end, but {} fails", unshrunk.display()));
            })?;
            let shrunk = files.save(SHRUNK, &explanation.counterexample.input)?;
            failure = Some(Failure { explanation, shrunk, unshrunk });
        }
        files.close()?;
        spinner.finish_and_clear();
        for lines in &tested.line_ending_failures {
            terminal::warn(match lines {
                LineEndings::Crlf => {
                    "it fails if lines end with CR LF. Legal input has none, but some judges' data does; trim each line"
                }
                _ => {
                    "it fails if the last line has no newline. Legal input has one, but some judges' data does not; trim each line"
                }
            });
        }
        if let Sanitizers::Unavailable(_) = tested.sanitizers {
            terminal::warn(
                "the compiler cannot build with sanitizers, so undefined behaviour may go unnoticed",
            );
        }
        let report = StressResult { program, plan: &stress.plan, tested, failure };
        terminal::say(if self.json { format!("{}\n", json::of(&report)) } else { text::of(&report) })?;
        Ok(Exit::finding_if(report.failure.is_some()).unless(report.doubt()))
    }
}

/// A program may do anything with input that the contest rules out, so such input can show no fault.
fn legal_input(path: &Path) -> Result<TestFile> {
    let (maps, pasted) = MapFile::read_pasted(path, 16, contest::MAX_CASES, terminal::note_skipped)?;
    if maps.is_empty() {
        bail!("{} has no cases", files::name(path));
    } else if let Some(case) = maps.iter().position(|map| !contest::is_legal(map)) {
        let cause = Escape::find(&maps[case])
            .err()
            .map_or("each side must be 2 to 100".into(), |trapped| trapped.to_string());
        bail!("{}: case {} is not legal in the contest: {cause}", files::name(path), case + 1);
    }
    let input = TestFile::new(maps);
    let right: Vec<Option<i64>> = input.answers.iter().copied().map(Some).collect();
    files::wrong_answers(&files::name(path), &pasted, &right).into_iter().for_each(terminal::warn);
    Ok(input)
}
