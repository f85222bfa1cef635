//! The solution whose slowest input is hunted.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use jailbreak_builtin::{InProcess, TestFile};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::{Program, Solution};

use super::flags::Flags;

/// A built-in solver has no language to take a time limit from.
const DEFAULT_SOLVER_LIMIT: Duration = Duration::from_secs(1);

/// The one built-in solver that declines the large maps of a hunt.
const EXHAUSTIVE: &str = "exhaustive";

pub enum Quarry {
    Solver {
        solver: InProcess,
        time_limit: Duration,
    },
    Program(Box<Program>),
}

impl Quarry {
    /// Finds the built-in solver, or builds the program.
    pub fn prepare(flags: &Flags) -> Result<Self> {
        let Some(name) = &flags.solver else {
            let program = flags.limits.build(flags.program.invocation(), None)?;
            return Ok(Self::Program(Box::new(program)));
        };
        let solver = InProcess::built_in(name)
            .filter(|_| name != EXHAUSTIVE)
            .context("exhaustive declines large maps; hunt another solver")?;
        let time_limit = flags.limits.time_limit.unwrap_or(DEFAULT_SOLVER_LIMIT);
        Ok(Self::Solver { solver, time_limit })
    }

    pub fn solution(&self) -> &dyn Solution<TestFile> {
        match self {
            Self::Solver { solver, .. } => solver,
            Self::Program(program) => program.as_ref(),
        }
    }

    pub fn time_limit(&self) -> Duration {
        match self {
            Self::Solver { time_limit, .. } => *time_limit,
            Self::Program(program) => program.limits.time,
        }
    }

    /// The command that runs it on the file `input`.
    pub fn replay(&self, input: &Path) -> Replay {
        match self {
            Self::Solver { solver, .. } => Replay::new("run")
                .flag("input", [input])
                .flag("solvers", [solver.name()]),
            Self::Program(program) => program.replay(input),
        }
    }
}
