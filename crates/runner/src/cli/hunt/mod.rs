//! `jailbreak hunt`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use jailbreak_fuzz::hunt::{Hunt, HuntResult, Measurement};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::text::{counted, duration, rounded};
use jailbreak_harness::{Budget, InProcess, Run, Solution, TestFile};

use super::Exit;
use super::flags::{LimitArgs, OutArgs, ProgramArgs, SeedArgs, seconds, solver_names};
use crate::cli::terminal::{self, BAD, BOLD, progress};
use crate::interrupt;
use jailbreak_files::{Contents, Folder, Ownership, Writer};

const FILES: [&str; 4] = ["slowest.in", "slowest.ans", "failing.in", "failing.ans"];
const CONTENTS: Contents =
    Contents::new("jailbreak-hunt-", &FILES, Ownership::Record(Writer::Hunt));

/// Search for the legal input on which a program or a built-in solver is
/// slowest
#[derive(Args)]
#[command(group = ArgGroup::new("solution").args(["file", "command", "solver"]).required(true),
    after_help = "Writes slowest.in and slowest.ans. Exits 1 if that input is over the time limit, or if some input fails, \
and 2 if --time is too short to tell. If it is interrupted, it saves the slowest input so far.

Examples:
  jailbreak hunt my.cpp
  jailbreak hunt --time 60 -- python3 my.py
  jailbreak hunt --solver bitboard")]
pub struct Flags {
    #[command(flatten)]
    program: ProgramArgs,
    /// A built-in solver, instead of a program
    #[arg(long, value_name = "NAME", value_parser = solver_names(), help_heading = "Search")]
    solver: Option<String>,
    /// Seconds to search for. A test that is already running is not interrupted
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, help_heading = "Search")]
    time: Duration,
    #[command(flatten, next_help_heading = "Search")]
    seeded: SeedArgs,
    #[command(flatten, next_help_heading = "Program")]
    limits: LimitArgs,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let mut folder = self.out.destination().claim(CONTENTS, &[])?;
        if let Some(name) = &self.solver {
            let solver = InProcess::built_in(name)
                .filter(|_| name != "exhaustive")
                .context("exhaustive declines large maps; hunt another solver")?;
            let replay = |input: &Path| {
                Replay::new("run")
                    .flag("input", [input])
                    .flag("solvers", [name])
            };
            self.hunt(
                &solver,
                self.limits.time_limit.unwrap_or(Duration::from_secs(1)),
                &mut folder,
                replay,
            )
        } else {
            let program = self.limits.build(self.program.invocation(), None)?;
            let exit = self.hunt(&program, program.limits.time, &mut folder, |input| {
                program.replay(input)
            })?;
            terminal::warn_of_leniencies(&program);
            Ok(exit)
        }
    }

    fn hunt(
        &self,
        solution: &dyn Solution,
        limit: Duration,
        folder: &mut Folder,
        replay: impl Fn(&Path) -> Replay,
    ) -> Result<Exit> {
        let saving = interrupt::Saving::start();
        let spinner = progress::spinner("hunting");
        let progress =
            &|tried| spinner.set_message(format!("hunting: {} tried", counted(tried, "map")));
        let (seed, budget) = (self.seeded.seed.0, Budget::new(self.time));
        let hunted = Hunt {
            solution,
            limit,
            seed,
            budget,
            cancel: interrupt::CANCEL,
            progress,
        }
        .run()?;
        drop(spinner);
        let saved = folder.write_test("slowest.in", &hunted.slowest.input)?;
        let failure = |(input, run): &(TestFile, Run)| -> Result<String> {
            let replay =
                replay(&folder.write_test("failing.in", input)?).to_line(terminal::runnable);
            let how = format!("{} ({})", run.verdict, run.detail);
            Ok(format!(
                "\n{BAD}It also fails an input: {how}.{BAD:#} To look into that:\n  {replay}\n"
            ))
        };
        let failure = hunted
            .failure
            .as_ref()
            .map(failure)
            .transpose()?
            .unwrap_or_default();
        folder.commit()?;
        drop(saving);
        let described = describe(solution.name(), &hunted, limit);
        terminal::say(format!(
            "{described}  saved        {}\n{failure}",
            saved.display()
        ))?;
        let has_finding = hunted.is_too_slow || hunted.failure.is_some();
        let doubt =
            "the time ran out before every family and two full files were timed; raise --time";
        let is_in_doubt = !hunted.is_complete && !has_finding;
        Ok(Exit::finding_if(has_finding).unless(is_in_doubt.then(|| doubt.into())))
    }
}

fn describe(name: &str, hunted: &HuntResult, limit: Duration) -> String {
    let input = format!(
        "  input        100 maps of 100×100: {} ({} tried)\n",
        hunted.slowest.contents,
        counted(hunted.tried, "map")
    );
    let Some(slowest) = hunted.slowest.time else {
        return format!("{BOLD}Stopped before a full file was timed.{BOLD:#}\n{input}");
    };
    let (style, at_least) = (
        if hunted.is_too_slow { BAD } else { BOLD },
        if slowest.is_cut_short {
            "at least "
        } else {
            ""
        },
    );
    if slowest.is_cut_short && slowest.time < limit {
        return format!(
            "{style}{name} sleeps or waits on the slowest input found, and does not end.{style:#}\n{input}"
        );
    }
    let noise = match hunted.baseline {
        Some(Measurement {
            is_cut_short: false,
            time,
        }) if !time.is_zero() => format!(
            "{} for uniform noise of the same size: the slow file takes {at_least}{} times as long",
            duration(time),
            rounded(slowest.time.div_duration_f64(time))
        ),
        Some(_) => "it does not finish uniform noise of the same size".into(),
        None => "not timed".into(),
    };
    format!(
        "{style}The slowest input found takes {name} {at_least}{}.{style:#}\n{input}  random file  {noise}\n  time limit   {}: the slow file takes {at_least}{}% of it\n",
        duration(slowest.time),
        duration(limit),
        rounded(100.0 * slowest.time.div_duration_f64(limit))
    )
}
