//! The solution whose slowest input is hunted.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use jailbreak_builtin::{InProcess, TestFile};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::{Program, Solution, Test};

use crate::cli::terminal;

/// A built-in solver has no language to take a time limit from.
const DEFAULT_SOLVER_LIMIT: Duration = Duration::from_secs(1);

/// The one built-in solver that declines the large maps of a hunt.
const EXHAUSTIVE: &str = "exhaustive";

pub trait Quarry<T: Test> {
    fn solution(&self) -> &dyn Solution<T>;

    fn time_limit(&self) -> Duration;

    /// The command that runs it on the file `input`.
    fn replay(&self, input: &Path) -> Replay;

    /// Prints whatever its runs have shown that a judge might not forgive.
    fn warn(&self) {}
}

pub struct BuiltInSolver {
    solver: InProcess,
    time_limit: Duration,
}

impl BuiltInSolver {
    pub fn find(name: &str, time_limit: Option<Duration>) -> Result<Self> {
        let solver = InProcess::built_in(name)
            .filter(|_| name != EXHAUSTIVE)
            .context("exhaustive declines large maps; hunt another solver")?;
        let time_limit = time_limit.unwrap_or(DEFAULT_SOLVER_LIMIT);
        Ok(Self { solver, time_limit })
    }
}

impl Quarry<TestFile> for BuiltInSolver {
    fn solution(&self) -> &dyn Solution<TestFile> {
        &self.solver
    }

    fn time_limit(&self) -> Duration {
        self.time_limit
    }

    fn replay(&self, input: &Path) -> Replay {
        Replay::new("run")
            .flag("input", [input])
            .flag("solvers", [self.solver.name()])
    }
}

impl<T: Test> Quarry<T> for Program {
    fn solution(&self) -> &dyn Solution<T> {
        self
    }

    fn time_limit(&self) -> Duration {
        self.limits.time
    }

    fn replay(&self, input: &Path) -> Replay {
        Self::replay(self, input)
    }

    fn warn(&self) {
        terminal::warn_of_leniencies(self);
    }
}
