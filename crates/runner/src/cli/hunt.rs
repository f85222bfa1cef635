//! `jailbreak hunt`.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use jailbreak_fuzz::hunt::{HuntResult, Measurement, hunt};
use jailbreak_harness::text::{counted, duration, rounded};
use jailbreak_harness::{Budget, InProcess, Solution};

use super::Exit;
use super::flags::{LimitArgs, OutArgs, ProgramArgs, SeedArgs, seconds, solver_names};
use crate::cli::terminal::{self, BAD, BOLD, progress};
use crate::interrupt;
use crate::output::Contents;

const CONTENTS: Contents =
    Contents::new("jailbreak-hunt-", &["slowest.in", "slowest.ans", "failing.in", "failing.ans"]);

/// Search for the legal input on which a program or a built-in solver is slowest
#[derive(Args)]
#[command(group = ArgGroup::new("solution").args(["file", "command", "solver"]).required(true),
    after_help = "Writes slowest.in and slowest.ans. Exits 1 if that input is over the time limit, or if some input fails.

Examples:
  jailbreak hunt my.cpp
  jailbreak hunt --time 60 -- python3 my.py
  jailbreak hunt --solver bitboard")]
pub struct Flags {
    #[command(flatten)]
    program: ProgramArgs,
    /// A built-in solver, instead of a program
    #[arg(long, value_name = "NAME", value_parser = solver_names())]
    solver: Option<String>,
    /// Seconds to search for
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    time: Duration,
    #[command(flatten)]
    seeded: SeedArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    out: OutArgs,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let mut folder = self.out.destination().claim(CONTENTS, &[])?;
        let (program, solver);
        let (solution, limit): (&dyn Solution, Duration) = if let Some(name) = &self.solver {
            program = None;
            solver = InProcess::built_in(name)
                .filter(|_| name != "exhaustive")
                .context("exhaustive declines large maps; hunt another solver")?;
            (&solver, self.limits.time_limit.unwrap_or(Duration::from_secs(1)))
        } else {
            program = Some(self.limits.build(self.program.invocation())?);
            program
                .as_ref()
                .map(|program| (program as _, program.limits.time))
                .context("there is no program")?
        };
        let spinner = progress::spinner("hunting");
        let hunted =
            hunt(solution, self.seeded.seed.0, Budget::new(self.time), interrupt::CANCEL, &|tried| {
                spinner.set_message(format!("hunting: {} tried", counted(tried, "map")));
            });
        drop(spinner);
        let hunted = hunted?;
        let saved = folder.write_test("slowest.in", &hunted.input)?;
        folder.commit()?;
        let is_too_slow = hunted.time.time > limit;
        terminal::say(format!(
            "{}  saved        {}\n",
            describe(solution.name(), &hunted, limit),
            saved.display()
        ))?;
        if let Some(((input, run), program)) = hunted.failure.as_ref().zip(program.as_ref()) {
            input.confirm()?;
            let replay = program.replay(&folder.write_test("failing.in", input)?);
            terminal::say(format!(
                "\n{BAD}It also fails an input: {} ({}).{BAD:#} To shrink that:\n  {replay}\n",
                run.verdict, run.detail
            ))?;
        }
        Ok(Exit::finding_if(is_too_slow || hunted.failure.is_some()))
    }
}

fn describe(name: &str, hunted: &HuntResult, limit: Duration) -> String {
    let time = |measured: Measurement| {
        format!("{}{}", if measured.is_cut_short { "over " } else { "" }, duration(measured.time))
    };
    let at_least = if hunted.time.is_cut_short { "at least " } else { "" };
    let share = 100.0 * hunted.time.time.div_duration_f64(limit);
    let against_noise = if hunted.baseline.is_cut_short || hunted.baseline.time.is_zero() {
        "no ratio, since that file does not finish".into()
    } else {
        format!(
            "the slow file takes {at_least}{} times as long",
            rounded(hunted.time.time.div_duration_f64(hunted.baseline.time))
        )
    };
    let style = if share > 100.0 { BAD } else { BOLD };
    [
        format!("{style}The slowest input found takes {name} {}.{style:#}\n", time(hunted.time)),
        format!(
            "  input        100 maps of 100×100, from the family {} after {} ({} tried)\n",
            hunted.family,
            counted(hunted.kept, "mutation"),
            counted(hunted.tried, "map")
        ),
        format!(
            "  random file  {} for uniform noise of the same size: {against_noise}\n",
            time(hunted.baseline)
        ),
        format!(
            "  time limit   {}: the slow file takes {at_least}{}% of it\n",
            duration(limit),
            rounded(share)
        ),
    ]
    .concat()
}
