//! Making a failing input small, while it stays legal and keeps its verdict.
//!
//! 1. The problem proposes smaller inputs, and `reduce` accepts each that
//!    fails in the same way. The accepted ones form a `Trail`. A failure on
//!    time takes extra steps, in `time_limit`.
//! 2. `rerun` picks the smallest input on the trail that fails reliably under
//!    the real limits.

mod reduce;
mod rerun;
mod time_limit;
mod trail;

use jailbreak_harness::{Budget, Problem, Result, Verdict};

use self::reduce::{Reduction, StopReason};
pub use self::rerun::RerunCounts;
use self::trail::Trail;
use crate::subject::{Subject, Trial};

#[derive(Clone, Debug)]
pub struct Counterexample<T> {
    /// [`Problem::confirm`] has checked the answer of its test.
    pub failure: Trial<T>,
    pub reruns: RerunCounts,
    /// Whether shrinking ended before its budget did.
    pub is_complete: bool,
}

impl<T> Counterexample<T> {
    /// Whether it fails only some of the time.
    pub fn is_flaky(&self) -> bool {
        !self.reruns.all_failed()
    }
}

/// Shrinks `failure` until `budget` is spent. The reruns at the end are not
/// charged to it. Nor, for a failure on time, are a few runs under the real
/// limit.
pub fn shrink<P: Problem>(
    subject: Subject<'_, P>,
    failure: Trial<P::Test>,
    budget: Budget<'_>,
) -> Result<Counterexample<P::Test>> {
    let mut trail = Trail::new(failure);
    let stop_reason = if trail.verdict() == Verdict::TimeLimit {
        time_limit::shrink(subject, &mut trail, budget)?
    } else {
        let reduction = Reduction {
            subject,
            time_factor: 1.0,
            budget,
        };
        reduction.reduce(&mut trail)?
    };

    let chosen = rerun::smallest_reliable(subject, &trail, budget)?;
    subject.confirm(&chosen.failure)?;
    Ok(Counterexample {
        failure: chosen.failure,
        reruns: chosen.reruns,
        is_complete: stop_reason == StopReason::Finished,
    })
}
