//! `jailbreak compare`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_harness::oracle::REFERENCE;
use jailbreak_harness::text::{counted, one_line};
use jailbreak_report::compare::{Comparison, Line};
use jailbreak_report::saved::{Row, TIMINGS, Unit};

use super::Exit;
use super::flags::OutArgs;
use crate::cli::terminal::{self, BAD, GOOD, progress};

/// Compare two runs case by case, and fail if a solver got slower or an answer changed
#[derive(Args)]
#[command(
    after_help = "Times are taken relative to dijkstra's in the same run, so that a busier machine does not count against a solver. \
With --out, the ratios also go to compare.csv in that folder, or to that file if it ends in .csv. \
Exits 2 if the runs do not pair up in full, or have too few samples to judge.

Examples:
  jailbreak compare before after
  jailbreak compare before/timings.csv after/timings.csv --threshold 5"
)]
pub struct Flags {
    /// The earlier run's folder, or its timings.csv
    old: PathBuf,
    /// The later one's
    new: PathBuf,
    /// It is a regression if the whole confidence interval lies this many percent above the old time
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent)]
    threshold: f64,
    #[command(flatten)]
    out: OutArgs,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=1e6).contains(percent))
        .ok_or("give a percentage of 0 or more")
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let spinner = progress::spinner("comparing");
        let comparison = Comparison::of(&self.old, &self.new, self.threshold / 100.0)?;
        drop(spinner);
        comparison.warnings.iter().for_each(|warning| terminal::warn(one_line(warning)));
        let destination = self.out.destination();
        if destination.path.is_some() {
            let mut csv = Vec::new();
            comparison.write_csv(&mut csv)?;
            let inputs =
                [&self.old, &self.new].map(|run| if run.is_dir() { run.join(TIMINGS) } else { run.clone() });
            destination.write_one(&["compare.csv"], &csv, &inputs)?;
        }
        let control = match comparison.drift {
            Some(drift) => format!(
                "{REFERENCE} took {drift:.2} times as long, which is taken out of the others' ratios.\n"
            ),
            None => String::new(),
        };
        let heading = format!(
            "New time over old on {}, with 99% confidence intervals.",
            counted(comparison.paired, "paired case")
        );
        terminal::say(format!(
            "{heading}\n{control}\n{}\n{}\n",
            matrix(&comparison.lines),
            self.verdict(&comparison)
        ))?;
        Ok(Exit::finding_if(comparison.has_finding()).unless(comparison.doubts))
    }

    fn verdict(&self, comparison: &Comparison) -> String {
        if !comparison.has_finding() && !comparison.doubts.is_empty() {
            return "Inconclusive: these runs neither show a regression nor rule one out.".into();
        } else if !comparison.has_finding() {
            return format!("{GOOD}No regression past {}%, and no answer changed.{GOOD:#}", self.threshold);
        }
        let slower = || comparison.lines.iter().filter(|line| line.is_regression);
        // A solver that is slower over all needs no line for each family as well.
        let is_implied = |line: &Line| {
            line.family.is_some() && slower().any(|all| all.solver == line.solver && all.family.is_none())
        };
        let regressions = slower().filter(|line| !is_implied(line)).map(|line| {
            let on = line.family.as_ref().map(|family| format!(" on {family}")).unwrap_or_default();
            format!("Regression: {} is {:.0}% slower{on}.", line.solver, 100.0 * (line.ratio.value - 1.0))
        });
        let outcome = |row: &Row| {
            format!(
                "{} ({})",
                row.answer.map_or("none".into(), |answer| answer.to_string()),
                <&str>::from(row.status)
            )
        };
        let changes = comparison.changes.iter().map(|[old, new]| {
            let what = match new.unit {
                Unit::Map => format!("case {}", new.case),
                Unit::File => format!("{}, summed", new.describe_input()),
            };
            format!("Changed answer: {} on {what}, from {} to {}.", new.solver, outcome(old), outcome(new))
        });
        let total = (comparison.changed > comparison.changes.len() as u64)
            .then(|| format!("{} changed in all.", counted(comparison.changed, "answer")));
        regressions
            .chain(changes)
            .chain(total)
            .map(|line| format!("{BAD}{}{BAD:#}", one_line(&line)))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// A row for each family and a column for each solver.
fn matrix(lines: &[Line]) -> String {
    let solvers: Vec<&Line> = lines.iter().filter(|line| line.family.is_none()).collect();
    let title =
        |line: &&Line| format!("{}{}", line.solver, if line.unit == Unit::File { " (per file)" } else { "" });
    let mut rows: Vec<Vec<String>> =
        vec![["family".into()].into_iter().chain(solvers.iter().map(title)).collect()];
    for line in lines {
        let family = line.family.as_deref().unwrap_or("all");
        let row = rows.iter().skip(1).position(|row| row[0] == family).map_or(rows.len(), |row| row + 1);
        if row == rows.len() {
            rows.push([family].into_iter().chain(solvers.iter().map(|_| "-")).map(String::from).collect());
        }
        let interval =
            line.ratio.interval.map(|(low, high)| format!(" ({low:.2} to {high:.2})")).unwrap_or_default();
        if let Some(column) = solvers.iter().position(|all| all.solver == line.solver) {
            rows[row][column + 1] = format!(
                "{:.2}{interval}{}",
                line.ratio.value,
                if line.is_regression { " SLOWER" } else { "" }
            );
        }
    }
    terminal::table(&rows, |_| true)
}
