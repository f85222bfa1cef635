//! Timing a solution within a hunt's budget.

use std::time::Duration;

use jailbreak_harness::{Budget, Problem, Result, Run, Verdict};

use crate::subject::{Subject, Trial};

/// Runs may take up to this many times the limit, so that slow inputs can still
/// be told apart.
const MOST_TIME_FACTOR: f64 = 5.0;

/// The least CPU time of some runs. The greater of two is the slower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Measurement {
    /// The runs were stopped at a time limit, or hung. That is slower than any
    /// that ended.
    pub is_cut_short: bool,
    pub time: Duration,
}

impl Measurement {
    pub(super) fn exceeds(self, limit: Duration) -> bool {
        self.is_cut_short || self.time > limit
    }
}

/// Whether a phase of the hunt made every measurement that it must.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Completion {
    Whole,
    CutShort,
}

pub(super) struct Timer<'a, P: Problem> {
    pub subject: Subject<'a, P>,
    pub budget: Budget<'a>,
    /// The first input that failed. One that is only too slow gives way to any
    /// other.
    pub failure: Option<Trial<P::Test>>,
    limit: Duration,
}

impl<'a, P: Problem> Timer<'a, P> {
    pub fn new(subject: Subject<'a, P>, limit: Duration, budget: Budget<'a>) -> Self {
        Self {
            subject,
            budget,
            failure: None,
            limit,
        }
    }

    /// `None` if the run is still going once the hunt has lasted for
    /// `deadline`.
    ///
    /// A run that goes wrong counts as no time, so the hunt keeps to inputs
    /// that the solution can answer.
    pub fn measure(&mut self, test: &P::Test, deadline: Duration) -> Result<Option<Measurement>> {
        let budget = self.budget;
        let time_factor = self.time_factor();
        let run = self.subject.until(
            || budget.elapsed() >= deadline,
            |subject| subject.run_for(test, time_factor),
        )?;
        let Some(run) = run else {
            return Ok(None);
        };

        let is_cut_short = run.verdict == Verdict::TimeLimit;
        let time = if run.finished() || is_cut_short {
            run.time
        } else {
            Duration::ZERO
        };
        if self.is_worth_reporting(&run) {
            let test = test.clone();
            self.failure = Some(Trial { test, run });
        }
        Ok(Some(Measurement { is_cut_short, time }))
    }

    /// A run may last until one time limit after the end of the budget.
    fn time_factor(&self) -> f64 {
        let left = (self.budget.length + self.limit).saturating_sub(self.budget.elapsed());
        left.div_duration_f64(self.limit)
            .clamp(1.0, MOST_TIME_FACTOR)
    }

    fn is_worth_reporting(&self, run: &Run) -> bool {
        if run.passed() {
            return false;
        }
        self.failure.as_ref().is_none_or(|earlier| {
            earlier.run.verdict == Verdict::TimeLimit && run.verdict != Verdict::TimeLimit
        })
    }
}
