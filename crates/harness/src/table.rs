//! Running solutions on the files of a test set. `judge`, `grade` and `dataset`
//! all do that here.

use std::time::Duration;

use jailbreak_judge::Content;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::parallel;
use crate::run::{Run, RunOptions};
use crate::solution::Solution;
use crate::test::Test;
use crate::verdict::Verdict;

/// One file of a test set.
pub struct SavedTest<T> {
    pub test: T,
    /// The input as it was saved, if it is a user's.
    pub bytes: Option<Content>,
}

impl<T> From<T> for SavedTest<T> {
    fn from(test: T) -> Self {
        Self { test, bytes: None }
    }
}

impl<T: Test> SavedTest<T> {
    /// Runs `solution`. A program gets the saved bytes.
    pub fn run(&self, solution: &dyn Solution<T>, options: RunOptions<'_>) -> Result<Run> {
        let bytes = self.bytes.as_ref();
        solution.run(&self.test, RunOptions { bytes, ..options })
    }
}

/// One solution's runs, in the order of the files. Their output is not kept.
#[derive(Clone, Debug, Default)]
pub struct Runs(pub Vec<Run>);

impl Runs {
    /// Each run that failed, with the number of its file.
    pub fn failures(&self) -> impl Iterator<Item = (usize, &Run)> {
        self.0.iter().enumerate().filter(|(_, run)| !run.passed())
    }

    pub fn first_failure(&self) -> Option<(usize, &Run)> {
        self.failures().next()
    }

    /// That of the first failure, if there is one.
    pub fn verdict(&self) -> Verdict {
        self.first_failure()
            .map_or(Verdict::Pass, |(_, run)| run.verdict)
    }

    /// Whether it fails, and only ever with `verdict`.
    pub fn fails_only_with(&self, verdict: Verdict) -> bool {
        self.verdict() == verdict && self.failures().all(|(_, run)| run.verdict == verdict)
    }

    pub fn slowest(&self) -> Duration {
        self.0.iter().map(|run| run.time).max().unwrap_or_default()
    }

    pub fn memory(&self) -> u64 {
        self.0.iter().map(|run| run.memory).max().unwrap_or(0)
    }
}

/// Runs every solution on every file, in parallel, and returns the runs of each
/// solution. `load` gives a file by its number, so that few are in memory at
/// once.
///
/// A solution that cannot be run gets its error, and the others go on.
pub fn run_all<T: Test, E: From<Error> + Send>(
    solutions: &[&dyn Solution<T>],
    files: usize,
    load: impl Fn(usize) -> Result<SavedTest<T>, E> + Sync,
    cancel: Cancel<'_>,
) -> Result<Vec<Result<Runs>>, E> {
    let by_file: Vec<Vec<Result<Run>>> = parallel::try_map(0..files, |file| {
        Ok::<_, E>(run_on_file(solutions, &load(file)?, cancel)?)
    })?;

    let mut by_solution: Vec<Vec<Result<Run>>> = solutions.iter().map(|_| Vec::new()).collect();
    for runs in by_file {
        for (own, run) in by_solution.iter_mut().zip(runs) {
            own.push(run);
        }
    }
    Ok(by_solution.into_iter().map(runs_or_first_error).collect())
}

/// Fails as a whole only if it is cancelled.
fn run_on_file<T: Test>(
    solutions: &[&dyn Solution<T>],
    test: &SavedTest<T>,
    cancel: Cancel<'_>,
) -> Result<Vec<Result<Run>>> {
    let runs = parallel::map(solutions, |&solution| {
        test.run(solution, cancel.into()).map(without_output)
    });
    cancel.check()?;
    Ok(runs)
}

fn without_output(run: Run) -> Run {
    Run {
        output: Content::default(),
        errors: String::new(),
        ..run
    }
}

fn runs_or_first_error(runs: Vec<Result<Run>>) -> Result<Runs> {
    runs.into_iter().collect::<Result<_>>().map(Runs)
}
