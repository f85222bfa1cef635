//! Running the solution on inputs of the diagnosis's choosing, and recording
//! what that shows.

use std::cell::Cell;
use std::time::Duration;

use jailbreak_core::{Map, contest};
use jailbreak_harness::{
    Budget, Cancel, Result, Run, RunOptions, Solution, SourceFile, SourceLine, TestFile, Verdict,
};

use super::Diagnosis;
use crate::themes::{Scope, sample};

/// No right solution is slow on this many cells, so a time limit that is
/// exceeded on fewer means a hang.
pub(super) const FEW_CELLS: usize = 2000;

/// The share of the time limit for which an experiment on a hang runs.
const HANG_TIME_FACTOR: f64 = 0.2;

/// A program that sleeps uses no CPU time, so experiments also end after this
/// many times their budget has elapsed.
const MOST_WAITING: u32 = 10;

pub(super) struct Experiments<'a> {
    solution: &'a dyn Solution,
    pub source: Option<&'a SourceFile>,
    /// The counterexample, and the run that failed on it.
    pub input: &'a TestFile,
    pub failure: &'a Run,
    pub options: RunOptions<'a>,
    /// It is charged the CPU time of the runs, so that a busy machine finds the
    /// same cause.
    budget: Budget<'a>,
    spent: Cell<Duration>,
    sample: Option<(TestFile, Run)>,
    pub diagnosis: Diagnosis,
}

impl<'a> Experiments<'a> {
    pub fn new(
        solution: &'a dyn Solution,
        source: Option<&'a SourceFile>,
        (input, failure): (&'a TestFile, &'a Run),
        budget: Budget<'a>,
        cancel: Cancel<'a>,
    ) -> Self {
        let time_factor = if failure.verdict == Verdict::TimeLimit {
            HANG_TIME_FACTOR
        } else {
            1.0
        };
        let options = RunOptions {
            time_factor,
            ..cancel.into()
        };
        Self {
            solution,
            source,
            input,
            failure,
            options,
            budget,
            spent: Cell::default(),
            sample: None,
            diagnosis: Diagnosis::default(),
        }
    }

    pub fn is_slow(&self) -> bool {
        self.failure.verdict == Verdict::TimeLimit && self.input.area() > FEW_CELLS
    }

    /// `None` once the budget is spent.
    pub fn run_with(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Option<Run>> {
        if self.spent.get().max(self.budget.elapsed() / MOST_WAITING) >= self.budget.length {
            return Ok(None);
        }
        let run = self.solution.run(input, options)?;
        self.spent.set(self.spent.get() + run.time);
        Ok(Some(run))
    }

    /// `None` once the budget is spent, or if a map is not legal.
    pub fn run(&mut self, maps: Vec<Map>) -> Result<Option<(TestFile, Run)>> {
        if !maps.iter().all(contest::is_legal) {
            return Ok(None);
        }
        let input = TestFile::new(maps);
        let Some(run) = self.run_with(&input, self.options)? else {
            return Ok(None);
        };
        if run.passed() {
            self.diagnosis.passing.insert(0, input.clone());
        }
        Ok(Some((input, run)))
    }

    /// Whether the solution is seen to pass. An edit that was not possible, or
    /// no time to try, shows nothing.
    pub fn passes(&mut self, maps: Option<Vec<Map>>) -> Result<bool> {
        Ok(self.has_passed(maps)? == Some(true))
    }

    /// Whether the solution is seen to fail.
    pub fn fails(&mut self, maps: Option<Vec<Map>>) -> Result<bool> {
        Ok(self.has_passed(maps)? == Some(false))
    }

    fn has_passed(&mut self, maps: Option<Vec<Map>>) -> Result<Option<bool>> {
        let Some(maps) = maps else { return Ok(None) };
        Ok(self.run(maps)?.map(|(_, run)| run.passed()))
    }

    /// The statement's sample, which is run only once.
    pub fn sample(&mut self) -> Result<Option<(TestFile, Run)>> {
        if self.sample.is_none() {
            self.sample = self.run(sample::theme().maps(&Scope::default(), 0, usize::MAX))?;
        }
        Ok(self.sample.clone())
    }

    /// The lines of the source that are not comments and that hold one of
    /// `words`.
    pub fn lines_with(&self, words: &[&str]) -> Vec<SourceLine> {
        let is_comment = |text: &str| {
            ["//", "#", "/*", "*"]
                .iter()
                .any(|mark| text.starts_with(mark))
        };
        let lines = self.source.iter().flat_map(|source| source.lines());
        lines
            .filter(|line| {
                !is_comment(&line.text) && words.iter().any(|word| line.text.contains(word))
            })
            .collect()
    }

    pub fn note(&mut self, observation: impl Into<String>) {
        self.diagnosis.observations.push(observation.into());
    }
}
