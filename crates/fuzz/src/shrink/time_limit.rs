//! Shrinking an input that exceeds the time limit.
//!
//! Waiting out the limit for every proposal would allow only a handful of them,
//! so proposals run under a far shorter one. First the cases that cost little
//! are dropped. One run under the real limit then tells two kinds of failure
//! apart:
//!
//! - If it still fails, the program hangs, or these few cases alone are too
//!   slow. That shrinks like any other failure.
//! - If it passes, the program is only slow, and smaller cases would be faster.
//!   So the slow cases are repeated until they exceed the real limit again.

use jailbreak_harness::{Budget, Problem, Result, Test, Verdict};

use super::reduce::{Reduction, StopReason};
use super::trail::Trail;
use crate::subject::{Subject, Trial};

/// The share of the time limit for which a proposal runs.
const SHORT_LIMIT: f64 = 0.04;

/// A slow input must exceed the limit by this factor, so that it still fails
/// when the machine is slightly faster.
pub(super) const MARGIN: f64 = 1.25;

/// An estimate of the cases needed aims this far past the margin, so that the
/// first try usually succeeds.
const OVERSHOOT: f64 = 1.1;

/// Each try has at least so many times the cases of the last, which bounds the
/// number of tries.
const LEAST_GROWTH: f64 = 1.2;

/// This keeps the estimate finite when a run takes no measurable time.
const MOST_GROWTH: f64 = 1000.0;

pub(super) fn shrink<P: Problem>(
    subject: Subject<'_, P>,
    trail: &mut Trail<P::Test>,
    budget: Budget<'_>,
) -> Result<StopReason> {
    let mut reduction = Reduction {
        subject,
        time_factor: SHORT_LIMIT,
        budget,
    };
    if reduction.drop_cases(trail)? == StopReason::OutOfTime {
        return Ok(StopReason::OutOfTime);
    }

    // The next run can outlast the whole budget, so it is not charged to it.
    let time_left = budget.remaining();
    let slow_cases = subject.try_on(trail.last().test.clone())?;
    if !slow_cases.run.passed() {
        reduction.budget = budget.restart(time_left);
        return reduction.reduce(trail);
    }

    if let Some(failure) = repeat_until_too_slow(subject, &slow_cases, trail.original())? {
        trail.push(failure);
    }
    Ok(StopReason::Finished)
}

/// A file with just enough copies of `slow_cases` to exceed the time limit.
/// `None` if that would be no smaller than `original`.
fn repeat_until_too_slow<P: Problem>(
    subject: Subject<'_, P>,
    slow_cases: &Trial<P::Test>,
    original: &Trial<P::Test>,
) -> Result<Option<Trial<P::Test>>> {
    // The original run was stopped at the limit.
    let time_limit = original.run.time;
    let mut cases = slow_cases.test.cases();
    let mut time = slow_cases.run.time;
    loop {
        // This is too low if much of the time is start-up. The next estimate,
        // from a longer run, is then better.
        let growth = OVERSHOOT * MARGIN * time_limit.div_duration_f64(time);
        let growth = growth.clamp(LEAST_GROWTH, MOST_GROWTH);
        cases = (cases as f64 * growth).ceil() as usize;
        if cases == 0 || cases > original.test.cases() {
            return Ok(None);
        }
        let test = subject.problem.with_cases(&slow_cases.test, cases);
        if test.size() >= original.test.size() {
            return Ok(None);
        }
        let run = subject.run_for(&test, MARGIN)?;
        if run.verdict == Verdict::TimeLimit {
            return Ok(Some(Trial { test, run }));
        }
        time = run.time;
    }
}
