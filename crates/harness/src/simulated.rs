//! A solution for tests of the engine, which is a function and not a process.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::run::{Run, RunOptions};
use crate::solution::Solution;
use crate::test::Test;
use crate::verdict::Verdict;

type Behaviour<'a, T> = Box<dyn Fn(&T, RunOptions<'_>) -> Run + Sync + 'a>;

/// A solution whose runs are made up by a function. Its times are made up too,
/// so a test with it does not depend on the speed of the machine.
pub struct Simulated<'a, T> {
    behaviour: Behaviour<'a, T>,
    time_limit: Option<Duration>,
    start: Instant,
    /// The time of all its runs so far.
    spent_nanoseconds: AtomicU64,
}

impl<'a, T> Simulated<'a, T> {
    pub fn new(behaviour: impl Fn(&T, RunOptions<'_>) -> Run + Sync + 'a) -> Self {
        Self {
            behaviour: Box::new(behaviour),
            time_limit: None,
            start: Instant::now(),
            spent_nanoseconds: AtomicU64::new(0),
        }
    }

    /// The same, but a run that would take more than `limit` is stopped there.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self {
            time_limit: Some(limit),
            ..self
        }
    }

    /// A clock for a [`Budget`](crate::Budget), which only its runs advance.
    pub fn now(&self) -> Instant {
        self.start + Duration::from_nanos(self.spent_nanoseconds.load(Ordering::Relaxed))
    }
}

impl<T: Test> Solution<T> for Simulated<'_, T> {
    fn name(&self) -> &'static str {
        "simulated"
    }

    fn execute(&self, test: &T, options: RunOptions<'_>) -> Result<Run> {
        options.cancel.check()?;
        let mut run = (self.behaviour)(test, options);
        if let Some(limit) = self.time_limit {
            let limit = limit.mul_f64(options.time_factor);
            if run.time > limit {
                run.verdict = Verdict::TimeLimit;
                run.time = limit;
            }
        }
        self.spent_nanoseconds
            .fetch_add(run.time.as_nanos() as u64, Ordering::Relaxed);
        Ok(run)
    }
}
