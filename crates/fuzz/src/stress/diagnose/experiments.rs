//! Running the solution on inputs of the diagnosis's choosing, and recording what that shows.

use jailbreak_core::Map;
use jailbreak_harness::{Budget, Result, Run, RunOptions, Solution, TestFile};

use crate::faults::Symptom;

pub(super) struct Experiments<'a> {
    pub solution: &'a dyn Solution,
    pub options: RunOptions<'a>,
    pub budget: Budget<'a>,
    /// The failing run, and then every run that finished.
    pub evidence: Vec<(TestFile, Run)>,
    pub observations: Vec<(Option<Symptom>, String)>,
}

impl Experiments<'_> {
    /// `None` once the budget is spent.
    pub fn run(&mut self, maps: Vec<Map>) -> Result<Option<(TestFile, Run)>> {
        if self.budget.is_spent() {
            return Ok(None);
        }
        let input = TestFile::new(maps);
        let run = self.solution.run(&input, self.options)?;
        if run.finished() {
            self.evidence.push((input.clone(), run.clone()));
        }
        Ok(Some((input, run)))
    }

    /// Whether the solution is seen to pass. An edit that was not possible, or no time to try, shows nothing.
    pub fn passes(&mut self, maps: Option<Vec<Map>>) -> Result<bool> {
        let Some(maps) = maps else { return Ok(false) };
        Ok(self.run(maps)?.is_some_and(|(_, run)| run.passed()))
    }

    pub fn note(&mut self, symptom: Option<Symptom>, observation: impl Into<String>) {
        self.observations.push((symptom, observation.into()));
    }
}
