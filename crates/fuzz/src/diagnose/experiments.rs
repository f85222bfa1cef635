//! Running the solution on inputs of the diagnosis's choosing, and recording
//! what that shows.

use std::time::Duration;

use jailbreak_harness::{Budget, Problem, Result, Run, RunOptions, SourceFile, Test, Verdict};

use super::cause::FaultSummary;
use crate::subject::{Subject, Trial};

/// No right solution is slow on an input of this size, so a time limit that is
/// exceeded on a smaller one means a hang.
const SMALL_INPUT: usize = 2000;

/// The share of the time limit for which an experiment on a hang runs.
const HANG_TIME_FACTOR: f64 = 0.2;

/// A program that sleeps uses no CPU time, so experiments also end after this
/// many times their budget has elapsed.
const MOST_WAITING: u32 = 10;

/// What experiments have shown besides causes.
#[derive(Debug, Default)]
pub struct Notes {
    /// A phrase for each experiment that shows something but no cause.
    pub observations: Vec<String>,
    /// Why there must be a fault besides the causes, as a phrase.
    pub further_fault: Option<String>,
    /// Known faults that are wrong on the same tests, but print something else.
    pub similar: Vec<FaultSummary>,
}

pub struct Experiments<'a, P: Problem> {
    /// The counterexample.
    pub failure: &'a Trial<P::Test>,
    pub notes: Notes,
    pub(super) source: Option<&'a SourceFile>,
    /// The tests that passed, the latest first.
    pub(super) passing: Vec<P::Test>,
    subject: Subject<'a, P>,
    /// It is charged the CPU time of the runs, so that a busy machine finds the
    /// same cause.
    budget: Budget<'a>,
    spent: Duration,
    sample: Option<Trial<P::Test>>,
}

impl<'a, P: Problem> Experiments<'a, P> {
    pub(super) fn new(
        subject: Subject<'a, P>,
        source: Option<&'a SourceFile>,
        failure: &'a Trial<P::Test>,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            failure,
            notes: Notes::default(),
            source,
            passing: Vec::new(),
            subject,
            budget,
            spent: Duration::ZERO,
            sample: None,
        }
    }

    pub fn problem(&self) -> &'a P {
        self.subject.problem
    }

    pub(super) fn is_input_small(&self) -> bool {
        self.failure.test.size() <= SMALL_INPUT
    }

    /// Whether the failure is slowness, and not a hang.
    pub(super) fn is_slow(&self) -> bool {
        self.failure.run.verdict == Verdict::TimeLimit && !self.is_input_small()
    }

    /// The options of an ordinary experiment.
    pub fn options(&self) -> RunOptions<'a> {
        let options = RunOptions::from(self.subject.cancel);
        match self.failure.run.verdict {
            Verdict::TimeLimit => options.with_time_factor(HANG_TIME_FACTOR),
            _ => options,
        }
    }

    /// Runs on `test` as it is. `None` once the budget is spent.
    pub fn run_with(&mut self, test: &P::Test, options: RunOptions<'_>) -> Result<Option<Run>> {
        let charged = self.spent.max(self.budget.elapsed() / MOST_WAITING);
        if charged >= self.budget.length {
            return Ok(None);
        }
        let run = self.subject.solution.run(test, options)?;
        self.spent += run.time;
        Ok(Some(run))
    }

    /// `None` once the budget is spent, or if `input` is not legal.
    pub fn run(&mut self, input: P::Input) -> Result<Option<Trial<P::Test>>> {
        let test = self.subject.answer(input)?;
        if !self.problem().allows(&test) {
            return Ok(None);
        }
        let Some(run) = self.run_with(&test, self.options())? else {
            return Ok(None);
        };
        if run.passed() {
            self.passing.insert(0, test.clone());
        }
        Ok(Some(Trial { test, run }))
    }

    /// Whether the solution is seen to pass. No run shows nothing.
    pub fn passes(&mut self, input: P::Input) -> Result<bool> {
        Ok(self.run(input)?.is_some_and(|trial| trial.run.passed()))
    }

    /// Whether the solution is seen to fail. No run shows nothing.
    pub fn fails(&mut self, input: P::Input) -> Result<bool> {
        Ok(self.run(input)?.is_some_and(|trial| !trial.run.passed()))
    }

    /// The trial on the statement's sample, which is run only once.
    pub fn sample(&mut self) -> Result<Option<Trial<P::Test>>> {
        if self.sample.is_none()
            && let Some(input) = self.problem().sample()
        {
            self.sample = self.run(input)?;
        }
        Ok(self.sample.clone())
    }

    pub fn observe(&mut self, observation: impl Into<String>) {
        self.notes.observations.push(observation.into());
    }
}
