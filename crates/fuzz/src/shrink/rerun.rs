//! Choosing the input to report, by running the accepted ones again.

use std::time::Duration;

use jailbreak_harness::{Budget, Problem, Result, Verdict};

use super::time_limit::MARGIN;
use super::trail::Trail;
use crate::subject::{Subject, Trial};

// An input is run again at least once, and then until one of these is reached.
const MOST_RERUNS: u32 = 10;
const RERUN_TIME: Duration = Duration::from_millis(500);

/// How often an input was run again, and how often it kept its verdict.
#[derive(Clone, Copy, Debug, Default)]
pub struct RerunCounts {
    pub total: u32,
    pub failed: u32,
}

impl RerunCounts {
    pub(super) fn all_failed(self) -> bool {
        self.failed == self.total
    }
}

/// A step of the trail that has been run again.
pub(super) struct CheckedStep<T> {
    /// With the latest run that failed.
    pub failure: Trial<T>,
    pub reruns: RerunCounts,
}

/// The first of these that there is:
///
/// 1. The last step of `trail` that fails every time.
/// 2. The last step, if it fails again at all and the failure is not on time.
/// 3. The original.
///
/// `clock` supplies only the clock, not a limit.
pub(super) fn smallest_reliable<P: Problem>(
    subject: Subject<'_, P>,
    trail: &Trail<P::Test>,
    clock: Budget<'_>,
) -> Result<CheckedStep<P::Test>> {
    let is_time_limit = trail.verdict() == Verdict::TimeLimit;
    let time_factor = if is_time_limit { MARGIN } else { 1.0 };
    let shrunk = &trail.steps()[1..];
    if let Some(reliable) = last_reliable(subject, shrunk, time_factor, clock)? {
        return Ok(reliable);
    }

    let original = rerun(subject, trail.original(), 1.0, clock)?;
    if original.reruns.all_failed() || shrunk.is_empty() || is_time_limit {
        return Ok(original);
    }
    // Even the original is flaky. A small flaky input is of more use than a
    // large one, provided that it is seen to fail again.
    let smallest = rerun(subject, trail.last(), 1.0, clock)?;
    if smallest.reruns.failed > 0 {
        Ok(smallest)
    } else {
        Ok(original)
    }
}

/// Bisects `steps`, on the assumption that the reliable ones come first. It
/// starts with the last step, since that is usually reliable.
fn last_reliable<P: Problem>(
    subject: Subject<'_, P>,
    mut steps: &[Trial<P::Test>],
    time_factor: f64,
    clock: Budget<'_>,
) -> Result<Option<CheckedStep<P::Test>>> {
    let mut reliable = None;
    let mut index = steps.len().saturating_sub(1);
    while !steps.is_empty() {
        let result = rerun(subject, &steps[index], time_factor, clock)?;
        if result.reruns.all_failed() {
            reliable = Some(result);
            steps = &steps[index + 1..];
        } else {
            steps = &steps[..index];
        }
        index = steps.len().saturating_sub(1) / 2;
    }
    Ok(reliable)
}

fn rerun<P: Problem>(
    subject: Subject<'_, P>,
    step: &Trial<P::Test>,
    time_factor: f64,
    clock: Budget<'_>,
) -> Result<CheckedStep<P::Test>> {
    let mut failure = step.clone();
    let mut reruns = RerunCounts::default();
    let budget = clock.restart(RERUN_TIME);
    loop {
        let run = subject.run_for(&step.test, time_factor)?;
        reruns.total += 1;
        if run.verdict == step.run.verdict {
            reruns.failed += 1;
            failure.run = run;
        }
        if reruns.total == MOST_RERUNS || budget.is_spent() {
            return Ok(CheckedStep { failure, reruns });
        }
    }
}
