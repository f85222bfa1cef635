//! The crate's tests, as one binary. None depends on the speed of the machine.

mod catalogue;
mod datasets;
mod diagnosis;
mod hunting;
mod shrinking;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use jailbreak_harness::{Budget, Result, Run, RunOptions, Solution, TestFile};

fn unlimited() -> Budget<'static> {
    Budget::new(Duration::MAX)
}

/// A solution whose runs a function makes up, with a clock that only their
/// times advance.
struct Simulated<F> {
    run: F,
    now: Mutex<Instant>,
}

impl<F: Fn(&TestFile, RunOptions<'_>) -> Run + Sync> Simulated<F> {
    fn new(run: F) -> Self {
        Self {
            run,
            now: Mutex::new(Instant::now()),
        }
    }

    fn now(&self) -> Instant {
        *self.now.lock().unwrap()
    }
}

impl<F: Fn(&TestFile, RunOptions<'_>) -> Run + Sync> Solution for Simulated<F> {
    fn name(&self) -> &'static str {
        "simulated"
    }

    fn execute(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        options.cancel.check()?;
        let run = (self.run)(input, options);
        *self.now.lock().unwrap() += run.time;
        Ok(run)
    }
}

/// A run with the right answers.
fn right(input: &TestFile, time: Duration) -> Run {
    Run {
        output: input.answer_text(),
        time,
        ..Run::default()
    }
}
