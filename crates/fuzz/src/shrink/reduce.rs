//! The shrinking loop: test each input that the problem proposes, and accept
//! those that fail in the same way.

use jailbreak_harness::{
    BoxedShrinker, Budget, Problem, Result, Run, RunOptions, StartPolicy, Verdict,
};

use super::trail::Trail;
use crate::subject::{Subject, Trial};

/// Why a reduction stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StopReason {
    /// There was nothing left to try.
    Finished,
    OutOfTime,
}

pub(super) struct Reduction<'a, P: Problem> {
    pub subject: Subject<'a, P>,
    /// Each proposal runs with the time limit multiplied by this.
    pub time_factor: f64,
    pub budget: Budget<'a>,
}

impl<P: Problem> Reduction<'_, P> {
    /// Extends `trail` by every kind of change that the problem has.
    pub fn reduce(&self, trail: &mut Trail<P::Test>) -> Result<StopReason> {
        let Trial { test, run } = trail.last();
        let Subject {
            problem, cancel, ..
        } = self.subject;
        // Making a shrinker may mean inferring a spec, which is not charged.
        let time_left = self.budget.remaining();
        let shrinker = problem.shrinker(test, run.case, cancel)?;
        let reduction = Self {
            budget: self.budget.restart(time_left),
            ..*self
        };
        reduction.run_shrinker(shrinker, trail)
    }

    /// Extends `trail` only by dropping whole cases.
    pub fn drop_cases(&self, trail: &mut Trail<P::Test>) -> Result<StopReason> {
        let Trial { test, run } = trail.last();
        match self.subject.problem.case_shrinker(test, run.case) {
            Some(shrinker) => self.run_shrinker(shrinker, trail),
            None => Ok(StopReason::Finished),
        }
    }

    fn run_shrinker(
        &self,
        shrinker: BoxedShrinker<P>,
        trail: &mut Trail<P::Test>,
    ) -> Result<StopReason> {
        let finished = self.subject.until(
            || self.budget.is_spent(),
            |subject| try_proposals(subject, self.time_factor, shrinker, trail),
        )?;
        Ok(match finished {
            Some(()) => StopReason::Finished,
            None => StopReason::OutOfTime,
        })
    }
}

fn try_proposals<P: Problem>(
    subject: Subject<'_, P>,
    time_factor: f64,
    mut shrinker: BoxedShrinker<P>,
    trail: &mut Trail<P::Test>,
) -> Result<()> {
    while let Some(input) = shrinker.propose(subject.cancel)? {
        subject.cancel.check()?;
        let Some(test) = subject.problem.answer_proposed(input, subject.cancel)? else {
            continue;
        };
        if let Some(run) = reproduce(subject, &test, time_factor, &trail.original().run)? {
            shrinker.accept(&test, run.case);
            trail.push(Trial { test, run });
        }
    }
    Ok(())
}

/// A run on `test`, if it ends like the `original`.
fn reproduce<P: Problem>(
    subject: Subject<'_, P>,
    test: &P::Test,
    time_factor: f64,
    original: &Run,
) -> Result<Option<Run>> {
    // Whatever is reported is run again with a cold start.
    let policy = match original.verdict {
        Verdict::WrongAnswer | Verdict::Crash => StartPolicy::Warm,
        _ => StartPolicy::Cold,
    };
    let options = RunOptions::from(subject.cancel)
        .with_time_factor(time_factor)
        .with_policy(policy);
    let mut run = subject.solution.run(test, options)?;
    // These can depend on the layout of memory. They must show twice, or
    // shrinking would drift to an input that fails only now and then.
    let may_be_luck = matches!(original.verdict, Verdict::WrongAnswer | Verdict::Crash);
    if may_be_luck && run.ends_like(original) {
        run = subject.solution.run(test, options)?;
    }
    Ok(run.ends_like(original).then_some(run))
}
