//! An in-process [`Solver`] as a solution.

use std::fmt::Write as _;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jailbreak_core::{Map, Solver, solvers};
use jailbreak_harness::text::one_line;
use jailbreak_harness::{Pool, Result, Run, RunOptions, Solution, Verdict, thread_time};

use crate::oracle::{Reply, as_number};
use crate::panic;
use crate::test_file::TestFile;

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
        Self {
            name: one_line(make().name()).trim().into(),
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

    /// The reply, and the elapsed time of the call. An instance that panics is
    /// replaced.
    pub fn time(&self, instance: &mut Box<dyn Solver>, map: &Map) -> (Reply, Duration) {
        let timed = panic::catch(|| {
            let start = Instant::now();
            let result = black_box(instance.solve(black_box(map)));
            (result, start.elapsed())
        });
        match timed {
            Ok((result, time)) => (
                as_number(result).map_or(Reply::Declined, Reply::Answer),
                time,
            ),
            Err(message) => {
                *instance = (self.make)();
                (Reply::Panic(message), Duration::ZERO)
            }
        }
    }
}

impl Solution<TestFile> for InProcess {
    fn name(&self) -> &str {
        &self.name
    }

    fn execute(&self, test: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        let mut run = Run::default();
        let mut output = String::new();
        for map in &test.maps {
            options.cancel.check()?;
            let reply = self.instances.with(&self.make, |instance| {
                let start = thread_time();
                let (reply, _) = self.time(instance, map);
                run.time += thread_time().saturating_sub(start);
                reply
            });
            match reply {
                Reply::Answer(answer) => _ = writeln!(output, "{answer}"),
                Reply::Declined => run.verdict = Verdict::Declined,
                Reply::Panic(message) => {
                    run.verdict = Verdict::Panic;
                    run.detail = message;
                }
            }
            if !run.passed() {
                break;
            }
        }
        run.output = output.into();
        Ok(run)
    }
}
