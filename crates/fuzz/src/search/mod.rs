//! Looking for a file on which a solution fails.

mod attempt;
mod excerpts;
mod state;

use std::time::Duration;

use jailbreak_harness::{Budget, Lock, Problem, Result, Run, Verdict, parallel};

use self::attempt::Attempt;
use self::state::SearchState;
use crate::plan::TestPlan;
use crate::subject::{Subject, Trial};

/// A build with sanitizers is many times slower, so its generated files
/// end at this size.
const SANITIZED_SIZE: usize = 60_000;

/// A parallel search. Whatever the number of threads, it finds the earliest
/// file of the plan that fails.
pub struct Search<'a, P: Problem> {
    pub subject: Subject<'a, P>,
    pub plan: &'a TestPlan<P::Test>,
    /// After this is spent, only the files that the plan requires start.
    pub budget: Budget<'a>,
    pub goal: Goal,
    pub on_pass: OnPass<'a, P::Test>,
}

/// Is given each trial that passes, and the progress with that one included.
pub type OnPass<'a, T> = &'a (dyn Fn(&Trial<T>, Progress) + Sync);

/// What counts as a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    AnyFailure,
    /// For a build with sanitizers, whose time and memory mean nothing.
    UndefinedBehaviour,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub passed: Totals,
    /// How many more files must pass, however little time is left.
    pub required_left: usize,
}

/// Over the files that passed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub files: u64,
    pub cases: u64,
    /// This and the next are of the cold runs.
    pub slowest: Duration,
    /// The highest peak, in bytes.
    pub memory: u64,
}

#[derive(Clone, Debug)]
pub struct Finding<T> {
    /// Its answer is confirmed.
    pub failure: Trial<T>,
    /// What the file holds, as a phrase.
    pub description: String,
}

#[derive(Debug)]
pub struct SearchResult<T> {
    /// The earliest file that failed twice or, if there is none, a flaky one.
    pub finding: Option<Finding<T>>,
    pub passed: Totals,
    /// A run that neither passed nor counts as a failure.
    pub ignored: Option<Run>,
}

type SharedState<'a, T> = Lock<SearchState<'a, T>>;

impl<'a, P: Problem> Search<'a, P> {
    /// Searches until a file fails or the budget is spent.
    pub fn run(&self) -> Result<SearchResult<P::Test>> {
        let required = self.required_files();
        let shared = Lock::new(SearchState::new(required));
        self.try_files(0..required, &shared)?;
        self.try_deferred(&shared)?;
        let further = (required..self.plan.all_files()).take_while(|_| !self.budget.is_spent());
        self.try_files(further, &shared)?;

        let state = shared.into_inner();
        if let Some(finding) = &state.result.finding {
            self.subject.confirm(&finding.failure)?;
        }
        Ok(state.result)
    }

    fn required_files(&self) -> usize {
        self.plan.required_files(self.subject.problem)
    }

    fn try_files(
        &self,
        numbers: impl Iterator<Item = usize> + Send,
        shared: &SharedState<'a, P::Test>,
    ) -> Result<()> {
        let mut numbers = numbers.take_while(|_| !shared.lock().is_decided());
        parallel::stream(&mut numbers, &|number| {
            self.attempt(number, shared, &|attempt| attempt.on_planned_file())
        })
    }

    /// Tries the whole of the files whose excerpts have passed, as far as it must or
    /// has time to.
    fn try_deferred(&self, shared: &SharedState<'a, P::Test>) -> Result<()> {
        let mut files = std::mem::take(&mut shared.lock().deferred);
        let required = excerpts::prioritize(&mut files);
        shared.lock().required_left = required;
        parallel::stream(&mut (0..files.len()), &|index| {
            let file = &files[index];
            let is_due = index < required || file.expected_time < self.budget.remaining();
            self.attempt(file.number, shared, &|attempt| {
                if is_due && !shared.lock().is_decided() {
                    attempt.on(file.whole.clone()).map(drop)
                } else {
                    attempt.add_pass(&file.excerpt);
                    Ok(())
                }
            })
        })
    }

    /// Does the `work` on file `number`, but stops if an earlier file fails.
    fn attempt(
        &self,
        number: usize,
        shared: &SharedState<'a, P::Test>,
        work: &dyn Fn(&Attempt<'_, 'a, P>) -> Result<()>,
    ) -> Result<()> {
        let is_past_cutoff = || shared.lock().is_past_cutoff(number);
        let done = self.subject.until(is_past_cutoff, |subject| {
            work(&Attempt {
                search: self,
                subject,
                number,
                shared,
            })
        });
        done.map(drop)
    }
}

impl Goal {
    pub(crate) fn size_limit(self) -> usize {
        match self {
            Self::AnyFailure => usize::MAX,
            Self::UndefinedBehaviour => SANITIZED_SIZE,
        }
    }

    fn is_met_by(self, failure: Verdict) -> bool {
        self == Self::AnyFailure || failure == Verdict::UndefinedBehaviour
    }
}
