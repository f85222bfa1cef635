//! The sentences that sum a run up. The terminal and the page both show them.

use jailbreak_harness::text::{counted, grouped};

use super::gather::Summary;
use super::interval::Ratio;
use super::solution::SolutionStats;
use crate::saved::{Manifest, State, Unit};

impl Summary {
    /// One sentence on whether all is well.
    pub fn verdict(&self, manifest: &Manifest) -> String {
        let maps = self.describe_maps(manifest);
        if self.findings > 0 {
            format!("{} on {maps}.", self.describe_findings())
        } else if manifest.cases == 0 {
            "This shard has no maps: they are assigned in groups of up to 100.".into()
        } else if self.is_all_declined() {
            format!("Nothing answered any of {maps}.")
        } else {
            format!("Every answer is right on {maps}.")
        }
    }

    /// Why the absence of findings shows nothing, if that is so.
    pub fn doubt(&self) -> Option<String> {
        let reason = "every map was declined, so nothing was timed; add a \
                      solver or lower --size";
        self.is_all_declined().then(|| reason.into())
    }

    /// One sentence on what the answers were checked against. It is empty if
    /// the rows do not say.
    pub fn coverage(&self) -> String {
        if self.checks.is_empty() {
            return String::new();
        }
        let checks: Vec<String> = self
            .checks
            .iter()
            .map(|(check, cases)| format!("{check} {}", grouped(cases)))
            .collect();
        format!("Maps covered by each check: {}.", checks.join(", "))
    }

    /// A sentence for each program after the first, on its time over the
    /// first's. A program that failed is not compared.
    pub fn program_ratios(&self) -> Vec<String> {
        let mut programs = self.timed_in(Unit::File);
        let Some(first) = programs.next().filter(|first| !first.failed) else {
            return Vec::new();
        };
        programs
            .filter(|program| !program.failed)
            .filter_map(|program| describe_ratio(program, first))
            .collect()
    }

    fn is_all_declined(&self) -> bool {
        let solutions = self.solutions.iter();
        let declined: u64 = solutions.map(|each| each.all_times().declined).sum();
        declined > 0 && declined == self.rows
    }

    fn describe_maps(&self, manifest: &Manifest) -> String {
        if manifest.state == State::Finished {
            return counted(self.cases, "map");
        }
        let done = grouped(self.cases);
        let planned = counted(manifest.cases, "map");
        format!("{done} of {planned} (the run is unfinished)")
    }

    fn describe_findings(&self) -> String {
        let failed: Vec<&str> = self
            .solutions
            .iter()
            .filter(|solution| solution.failed)
            .map(|solution| &*solution.name)
            .collect();
        if failed.is_empty() {
            let solves = counted(self.findings, "solve");
            format!("The checks disagree in {solves}")
        } else {
            let failures = counted(self.findings, "failure");
            format!("{} failed: {failures}", failed.join(" and "))
        }
    }
}

/// Returns `None` if the two programs have no file in common.
fn describe_ratio(program: &SolutionStats, first: &SolutionStats) -> Option<String> {
    let ratio = Ratio::estimate_independent(&program.log_ratios_to_first)?;
    let interval = match ratio.interval {
        Some((low, high)) => format!("99% interval {low:.3} to {high:.3}"),
        None => "no interval".into(),
    };
    let conclusion = match ratio.interval {
        Some((low, _)) if low > 1.0 => "slower",
        Some((_, high)) if high < 1.0 => "faster",
        Some(_) => "no clear difference",
        None => "raise --count to tell",
    };
    let files = counted(program.log_ratios_to_first.len(), "file");
    Some(format!(
        "{} / {}: {:.3} ({interval}, on {files}): {conclusion}",
        program.name, first.name, ratio.value
    ))
}
