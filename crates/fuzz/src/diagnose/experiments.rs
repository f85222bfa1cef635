//! Running the solution on inputs of the diagnosis's choosing, and recording
//! what that shows.

use std::time::Duration;

use jailbreak_harness::{
    Budget, Described, Problem, Result, Run, RunOptions, SourceFile, Test, Verdict,
};

use super::cause::FaultSummary;
use super::diagnosable::Diagnosable;
use crate::subject::{Subject, Trial};

/// No right solution is slow on an input of this size, so a time limit that is
/// exceeded on a smaller one means a hang.
const SMALL_INPUT: usize = 2000;

/// The same, for a problem whose solutions may take cubic time or more.
pub const TINY_INPUT: usize = 200;

/// How many other tests are run for comparison.
const COMPARED_TESTS: usize = 8;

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
    /// `None` until they are first needed.
    other_tests: Option<Vec<Described<P::Test>>>,
    /// The trials on the first few of those.
    other_trials: Vec<Described<Trial<P::Test>>>,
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
            other_tests: None,
            other_trials: Vec::new(),
        }
    }

    pub fn problem(&self) -> &'a P {
        self.subject.problem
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
        self.try_on(test)
    }

    /// `None` once the budget is spent.
    pub fn try_on(&mut self, test: P::Test) -> Result<Option<Trial<P::Test>>> {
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

    /// Whether the budget has room for so many more `runs` like the failing one.
    pub fn can_afford(&self, runs: u32) -> bool {
        self.spent + self.failure.run.time * runs <= self.budget.length
    }

    pub fn observe(&mut self, observation: impl Into<String>) {
        self.notes.observations.push(observation.into());
    }
}

impl<P: Diagnosable> Experiments<'_, P> {
    pub(super) fn is_input_small(&self) -> bool {
        let most = if P::SIZE_BOUNDS_WORK {
            SMALL_INPUT
        } else {
            TINY_INPUT
        };
        self.failure.test.size() <= most
    }

    /// Whether the failure is slowness, and not a hang.
    pub(super) fn is_slow(&self) -> bool {
        self.failure.run.verdict == Verdict::TimeLimit && !self.is_input_small()
    }

    pub(super) fn other_tests(&mut self) -> Result<&[Described<P::Test>]> {
        let tests = match self.other_tests.take() {
            Some(tests) => tests,
            None => self
                .problem()
                .other_tests(&self.failure.test, self.subject.cancel)?,
        };
        Ok(self.other_tests.insert(tests))
    }

    /// The trials on the first `count` of the other tests, as far as the budget
    /// goes. Each is run only once.
    fn first_trials(&mut self, count: usize) -> Result<&[Described<Trial<P::Test>>]> {
        for index in self.other_trials.len()..count {
            let Some(next) = self.other_tests()?.get(index).cloned() else {
                break;
            };
            let Some(trial) = self.try_on(next.file)? else {
                break;
            };
            self.other_trials
                .push(Described::new(trial, next.description));
        }
        Ok(&self.other_trials)
    }

    /// The trials on a few tests besides the counterexample.
    pub fn other_trials(&mut self) -> Result<&[Described<Trial<P::Test>>]> {
        self.first_trials(COMPARED_TESTS)
    }

    /// The trial on the statement's sample, or on what stands in for that.
    pub fn sample(&mut self) -> Result<Option<Trial<P::Test>>> {
        let first = self.first_trials(1)?.first();
        Ok(first.map(|trial| trial.file.clone()))
    }

    /// [`Self::sample`] with its description, or else the counterexample.
    pub(super) fn example(&mut self) -> Result<Described<Trial<P::Test>>> {
        let first = self.first_trials(1)?.first().cloned();
        Ok(first.unwrap_or_else(|| Described::new(self.failure.clone(), "this input")))
    }
}
