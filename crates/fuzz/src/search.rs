//! Looking for a file on which a solution fails.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jailbreak_harness::{Budget, Cancel, Result, Run, Solution, TestFile, Verdict};
use rayon::prelude::*;

use super::plan::TestPlan;
use crate::coverage::Coverage;

/// How much longer to look for a failure that repeats, after one that does not.
const GRACE: Duration = Duration::from_secs(2);

/// A build with sanitizers is some twenty times slower, so its generated files
/// end at this many cells.
const SANITIZED_CELLS: usize = 60_000;

/// A parallel search. Whatever the number of threads, it finds the earliest
/// file of the plan that fails.
pub struct Search<'a> {
    pub solution: &'a dyn Solution,
    /// The solution is a build with sanitizers, so the only failure that counts
    /// is undefined behaviour.
    pub has_sanitizers: bool,
    pub plan: &'a TestPlan,
    /// After this is spent, only the files that the plan requires start.
    pub budget: Budget<'a>,
    pub cancel: Cancel<'a>,
    pub progress: &'a (dyn Fn(&Coverage) + Sync),
}

#[derive(Clone, Debug)]
pub struct Finding {
    /// The file, with confirmed answers.
    pub input: TestFile,
    pub run: Run,
    pub contents: String,
}

#[derive(Debug, Default)]
pub struct SearchResult {
    /// The earliest file that failed twice or, if there is none, a flaky one.
    pub finding: Option<Finding>,
    pub coverage: Coverage,
    pub slowest: Duration,
    pub slowest_full_file: Option<Duration>,
    /// A run that neither passed nor counts as a failure.
    pub ignored: Option<Run>,
    pub memory: u64,
}

#[derive(Default)]
struct Progress<'a> {
    result: SearchResult,
    /// The number of the earliest file that failed twice. Later files no longer
    /// matter.
    cutoff: Option<usize>,
    /// Starts at the first flaky failure.
    grace: Option<Budget<'a>>,
}

struct SharedProgress<'a>(Mutex<Progress<'a>>);

impl<'a> SharedProgress<'a> {
    fn lock(&self) -> MutexGuard<'_, Progress<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Search<'a> {
    /// Searches until a file fails or the budget is spent.
    pub fn run(&self) -> Result<SearchResult> {
        let (shared, required) = (SharedProgress(Mutex::default()), self.plan.required());
        let is_over = |number: usize| {
            let state = shared.lock();
            state.cutoff.is_some()
                || state.grace.is_some_and(Budget::is_spent)
                || (number >= required && self.budget.is_spent())
        };
        (0..self.plan.length())
            .take_while(|&number| !is_over(number))
            .par_bridge()
            .try_for_each(|number| {
                let is_obsolete = || shared.lock().cutoff.is_some_and(|cutoff| cutoff < number);
                self.cancel
                    .until(is_obsolete, |cancel| self.test(number, &shared, cancel))
                    .map(drop)
            })?;
        let result = std::mem::take(&mut shared.lock().result);
        result
            .finding
            .iter()
            .try_for_each(|finding| finding.input.confirm())?;
        Ok(result)
    }

    fn test(&self, number: usize, shared: &SharedProgress<'a>, cancel: Cancel<'_>) -> Result<()> {
        cancel.check()?;
        let (input, contents) = self.plan.file(
            number,
            if self.has_sanitizers {
                SANITIZED_CELLS
            } else {
                usize::MAX
            },
        );
        if input.maps.is_empty() {
            return Ok(());
        }
        let run = self.solution.run(&input, cancel.into())?;
        if run.passed() {
            let (coverage, result) = (Coverage::of(&input), &mut shared.lock().result);
            result.coverage.add(&coverage);
            (result.slowest, result.memory) =
                (result.slowest.max(run.time), result.memory.max(run.memory));
            result.slowest_full_file = result
                .slowest_full_file
                .max((coverage.full_files > 0).then_some(run.time));
            (self.progress)(&result.coverage);
        } else if !self.has_sanitizers || run.verdict == Verdict::UndefinedBehaviour {
            // A time limit is too slow to repeat here. The shrinker does that.
            let repeats = run.verdict == Verdict::TimeLimit
                || !self.solution.run(&input, cancel.into())?.passed();
            let (finding, mut state) = (
                Some(Finding {
                    input,
                    run,
                    contents,
                }),
                shared.lock(),
            );
            if repeats && state.cutoff.is_none_or(|cutoff| number < cutoff) {
                (state.cutoff, state.result.finding) = (Some(number), finding);
            } else if state.result.finding.is_none() {
                (state.grace, state.result.finding) = (Some(self.budget.restart(GRACE)), finding);
            }
        } else {
            shared.lock().result.ignored.get_or_insert(run);
        }
        Ok(())
    }
}
