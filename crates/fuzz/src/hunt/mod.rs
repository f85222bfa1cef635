//! Looking for the legal input on which a solution is slowest.
//!
//! 1. `climb` finds one slow case: the slowest of the problem's families, and
//!    then any mutant of it that is slower still.
//! 2. `finalists` makes a few full files from that case, and times them.

mod climb;
mod finalists;
mod huntable;
mod timer;

use std::time::Duration;

use jailbreak_harness::{Budget, Error, Result, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::climb::Climb;
pub use self::finalists::Finalist;
use self::finalists::Finalists;
pub use self::huntable::Huntable;
pub use self::timer::Measurement;
use self::timer::{Completion, Timer};
use crate::subject::{Subject, Trial};

/// However short the budget, the families get this long.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub struct Hunt<'a, P: Huntable> {
    pub subject: Subject<'a, P>,
    /// The time limit for one file. The hunt ends within about this long after
    /// the budget does.
    pub limit: Duration,
    pub seed: u64,
    pub budget: Budget<'a>,
    /// Is told how many cases have been tried.
    pub progress: &'a dyn Fn(u64),
}

#[derive(Debug)]
pub struct HuntResult<T> {
    /// Its answer is confirmed. It has no time only if the hunt was cancelled.
    pub slowest: Finalist<T>,
    /// The time of a file of the same size from the baseline family.
    pub baseline: Option<Measurement>,
    pub tried: u64,
    /// Whether it tried every family and timed the baseline, and had to abandon
    /// no run.
    pub is_complete: bool,
    pub is_too_slow: bool,
    /// Another input that failed on the way. Its answer is confirmed.
    pub failure: Option<Trial<T>>,
}

impl<P: Huntable> Hunt<'_, P> {
    /// If it is cancelled after it has timed a case, it returns the best so
    /// far.
    pub fn run(&self) -> Result<HuntResult<P::Test>> {
        let problem = self.subject.problem;
        let mut timer = Timer::new(self.subject, self.limit, self.budget);
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let deadline = self.budget.length.max(LEAST_TIME);

        let mut climb = Climb::new(&mut timer, &mut seeds, deadline, self.progress);
        let climbed = unless_cancelled(climb.run())?;
        let tried = climb.tried;
        let best = climb.best.ok_or(Error::Cancelled)?;

        let mut finalists = Finalists::new(problem, &best, &mut seeds, self.subject.cancel)?;
        let finished = unless_cancelled(finalists.time(&mut timer, deadline + self.limit))?;
        let baseline = finalists.baseline_time();
        let slowest = finalists.into_slowest();

        let is_too_slow = slowest.time.is_some_and(|time| time.exceeds(self.limit));
        // The slowest file already shows that the solution is too slow.
        let failure = timer
            .failure
            .filter(|failure| !is_too_slow || failure.run.verdict != Verdict::TimeLimit);
        if let Some(failure) = &failure {
            self.subject.confirm(failure)?;
        }
        problem.confirm(&slowest.test, Verdict::Pass, self.subject.cancel)?;
        Ok(HuntResult {
            slowest,
            baseline,
            tried,
            is_complete: climbed == Completion::Whole && finished == Completion::Whole,
            is_too_slow,
            failure,
        })
    }
}

/// A cancelled hunt still reports what it has.
fn unless_cancelled(result: Result<Completion>) -> Result<Completion> {
    match result {
        Err(Error::Cancelled) => Ok(Completion::CutShort),
        other => other,
    }
}
