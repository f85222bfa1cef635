//! The sentences that sum a run up. The terminal and the page both show them.

use jailbreak_harness::text::{counted, grouped};

use super::gather::Summary;
use crate::saved::{Manifest, State, TimingRow};

impl Summary {
    /// One sentence on whether all is well.
    pub fn verdict(&self, manifest: &Manifest) -> String {
        let cases = self.describe_cases(manifest);
        if self.findings > 0 {
            format!("{} on {cases}.", self.describe_findings())
        } else if manifest.cases == 0 {
            "This shard has no cases: there are too few to go round.".into()
        } else if self.is_all_declined() {
            format!("Nothing answered any of {cases}.")
        } else if self.unchecked(manifest) > 0 {
            let unchecked = grouped(self.unchecked(manifest));
            format!("The answers to {unchecked} of {cases} could not be checked.")
        } else {
            format!("Every answer is right on {cases}.")
        }
    }

    /// Why the absence of findings shows nothing, if that is so.
    pub fn doubt(&self, manifest: &Manifest) -> Option<String> {
        if self.unchecked(manifest) > 0 {
            return Some(format!(
                "the reference could not answer {}; lower --max-values or, if it is \
                 too slow, raise --reference-time",
                counted(self.unchecked(manifest), "input")
            ));
        }
        let reason = "every map was declined, so nothing was timed; add a \
                      solver or lower --size";
        self.is_all_declined().then(|| reason.into())
    }

    /// One sentence on what the answers were checked against. It is empty if
    /// the rows do not say.
    pub fn coverage(&self, manifest: &Manifest) -> String {
        if let Some(problem) = &manifest.settings.problem {
            return format!("The answers come from {}.", problem.reference);
        }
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

    /// How many inputs of another problem had no answer to check against.
    pub fn unchecked(&self, manifest: &Manifest) -> u64 {
        if manifest.settings.problem.is_none() {
            return 0;
        }
        let checked = self.checks.get(TimingRow::REFERENCE_CHECK);
        self.cases.saturating_sub(checked.copied().unwrap_or(0))
    }

    fn is_all_declined(&self) -> bool {
        let solutions = self.solutions.iter();
        let declined: u64 = solutions.map(|each| each.all_times().declined).sum();
        declined > 0 && declined == self.rows
    }

    fn describe_cases(&self, manifest: &Manifest) -> String {
        let noun = manifest.settings.subject().case_noun();
        if manifest.state == State::Finished {
            return counted(self.cases, noun);
        }
        let done = grouped(self.cases);
        let planned = counted(manifest.cases, noun);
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
