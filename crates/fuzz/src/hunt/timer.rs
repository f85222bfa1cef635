//! Timing a solution within a hunt's budget.

use std::time::Duration;

use jailbreak_harness::{Budget, Cancel, Result, Run, RunOptions, Solution, TestFile, Verdict};

/// Runs may take up to this many times the limit, so that slow inputs can still
/// be told apart.
const MOST_TIME_FACTOR: f64 = 5.0;

/// The least CPU time of some runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Measurement {
    /// The runs were stopped at a time limit, or hung. That is slower than any
    /// that ended.
    pub is_cut_short: bool,
    pub time: Duration,
}

pub(super) struct Timer<'a> {
    pub solution: &'a dyn Solution,
    pub limit: Duration,
    pub budget: Budget<'a>,
    pub cancel: Cancel<'a>,
    /// The first input that failed. One that is only too slow gives way to any
    /// other.
    pub failure: Option<(TestFile, Run)>,
}

impl Timer<'_> {
    /// `None` if the run is still going once the hunt has lasted for
    /// `deadline`.
    ///
    /// A run that goes wrong counts as no time, so the hunt keeps to inputs
    /// that the solution can answer.
    pub fn measure(&mut self, input: &TestFile, deadline: Duration) -> Result<Option<Measurement>> {
        let Self {
            solution,
            limit,
            budget,
            ..
        } = *self;
        let left = (budget.length + limit).saturating_sub(budget.elapsed());
        let time_factor = left.div_duration_f64(limit).clamp(1.0, MOST_TIME_FACTOR);
        let run = |cancel: Cancel<'_>| {
            solution.run(
                input,
                RunOptions {
                    time_factor,
                    ..cancel.into()
                },
            )
        };
        let Some(run) = self.cancel.until(|| budget.elapsed() >= deadline, run)? else {
            return Ok(None);
        };
        let is_cut_short = run.verdict == Verdict::TimeLimit;
        let time = if run.finished() || is_cut_short {
            run.time
        } else {
            Duration::ZERO
        };
        let replaces =
            |(_, earlier): &(TestFile, Run)| earlier.verdict == Verdict::TimeLimit && !is_cut_short;
        if !run.passed() && self.failure.as_ref().is_none_or(replaces) {
            self.failure = Some((input.clone(), run));
        }
        Ok(Some(Measurement { is_cut_short, time }))
    }
}
