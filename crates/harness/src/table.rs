//! Running solutions on the files of a test set. `judge`, `grade` and `dataset`
//! all do that here.

use std::time::Duration;

use rayon::prelude::*;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::solution::{Run, RunOptions, Solution};
use crate::test_file::TestFile;
use crate::verdict::Verdict;

/// One file of a test set.
pub struct Test {
    pub input: TestFile,
    /// The file as it was saved, if it is a user's.
    pub bytes: Option<Vec<u8>>,
}

impl From<TestFile> for Test {
    fn from(input: TestFile) -> Self {
        Self { input, bytes: None }
    }
}

impl Test {
    pub fn run(&self, solution: &dyn Solution, options: RunOptions<'_>) -> Result<Run> {
        solution.run(
            &self.input,
            RunOptions {
                bytes: self.bytes.as_deref(),
                ..options
            },
        )
    }
}

/// One solution's runs, in the order of the files. Their output is not kept.
#[derive(Clone, Debug, Default)]
pub struct Runs(pub Vec<Run>);

impl Runs {
    /// The number of the first file that it fails, and that run.
    pub fn first_failure(&self) -> Option<(usize, &Run)> {
        self.0.iter().enumerate().find(|(_, run)| !run.passed())
    }

    pub fn verdict(&self) -> Verdict {
        self.first_failure()
            .map_or(Verdict::Pass, |(_, run)| run.verdict)
    }

    /// Whether it fails, and only ever with `verdict`.
    pub fn fails_only_with(&self, verdict: Verdict) -> bool {
        self.verdict() == verdict
            && self
                .0
                .iter()
                .all(|run| run.passed() || run.verdict == verdict)
    }

    pub fn slowest(&self) -> Duration {
        self.0.iter().map(|run| run.time).max().unwrap_or_default()
    }

    pub fn memory(&self) -> u64 {
        self.0
            .iter()
            .map(|run| run.memory)
            .max()
            .unwrap_or_default()
    }
}

/// Runs every solution on every file, in parallel. `load` gives a file by its
/// number, so that few are in memory at once.
///
/// A solution that cannot be run gets its error, and the others go on.
pub fn run_all<E: From<Error> + Send>(
    solutions: &[&dyn Solution],
    files: usize,
    load: impl Fn(usize) -> Result<Test, E> + Sync,
    cancel: Cancel<'_>,
) -> Result<Vec<Result<Runs>>, E> {
    let run_file = |file: usize| -> Result<Vec<Result<Run>>, E> {
        let test = load(file)?;
        let run = |solution: &&dyn Solution| {
            test.run(*solution, cancel.into()).map(|run| Run {
                output: String::new(),
                errors: String::new(),
                ..run
            })
        };
        let runs = solutions.par_iter().with_max_len(1).map(run).collect();
        cancel.check()?;
        Ok(runs)
    };
    let by_file = (0..files)
        .into_par_iter()
        .with_max_len(1)
        .map(run_file)
        .collect::<Result<Vec<_>, E>>()?;
    let mut by_file: Vec<_> = by_file.into_iter().map(Vec::into_iter).collect();
    let mut next_solution = || {
        by_file
            .iter_mut()
            .filter_map(Iterator::next)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<_>>()
    };
    Ok(solutions
        .iter()
        .map(|_| next_solution().map(Runs))
        .collect())
}
