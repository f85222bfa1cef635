//! An in-process [`Solver`] as a solution.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jailbreak_core::{Map, Solver, solvers};
use jailbreak_judge::thread_time;

use crate::error::Result;
use crate::oracle::as_number;
use crate::panic;
use crate::pool::Pool;
use crate::solution::{Run, RunOptions, Solution};
use crate::test_file::TestFile;
use crate::text::one_line;
use crate::verdict::Verdict;

/// A solver of which each thread has an instance. It has no limits, and only
/// its solving is timed.
pub struct InProcess {
    pub name: Arc<str>,
    /// Whether the oracle may rely on its answers.
    pub is_built_in: bool,
    pub make: Box<dyn Fn() -> Box<dyn Solver> + Send + Sync>,
    instances: Pool<Box<dyn Solver>>,
}

impl InProcess {
    pub fn new(make: impl Fn() -> Box<dyn Solver> + Send + Sync + 'static) -> Self {
        let name = one_line(make().name()).trim().into();
        Self {
            name,
            is_built_in: false,
            make: Box::new(make),
            instances: Pool::default(),
        }
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let index = solvers::all()
            .iter()
            .position(|solver| solver.name() == name)?;
        Some(Self {
            is_built_in: true,
            ..Self::new(move || solvers::all().swap_remove(index))
        })
    }

    /// The answer or the panic message, and the elapsed time of the call. An
    /// instance that panics is replaced.
    pub fn time(
        &self,
        instance: &mut Box<dyn Solver>,
        map: &Map,
    ) -> (Result<Option<i64>, String>, Duration) {
        let timed = panic::catch(|| {
            let start = Instant::now();
            let result = black_box(instance.solve(black_box(map)));
            let time = start.elapsed();
            (Ok(as_number(result)), time)
        });
        timed.unwrap_or_else(|message| {
            *instance = (self.make)();
            (Err(message), Duration::ZERO)
        })
    }
}

impl Solution for InProcess {
    fn name(&self) -> &str {
        &self.name
    }

    fn execute(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        let mut run = Run::default();
        for map in &input.maps {
            options.cancel.check()?;
            let result = self.instances.with(&self.make, |instance| {
                let start = thread_time();
                let (result, _) = self.time(instance, map);
                run.time += thread_time().saturating_sub(start);
                result
            });
            match result {
                Ok(Some(answer)) => run.output += &(answer.to_string() + "\n"),
                Ok(None) => {
                    return Ok(Run {
                        verdict: Verdict::Declined,
                        ..run
                    });
                }
                Err(detail) => {
                    return Ok(Run {
                        verdict: Verdict::Panic,
                        detail,
                        ..run
                    });
                }
            }
        }
        Ok(run)
    }
}
