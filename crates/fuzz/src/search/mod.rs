//! Looking for a file on which a solution fails.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jailbreak_harness::{Budget, Problem, Result, Run, RunOptions, Test, Verdict, parallel};

use crate::plan::TestPlan;
use crate::subject::{Subject, Trial};

/// How much longer to look for a failure that repeats, after one that does not.
const GRACE: Duration = Duration::from_secs(2);

/// A build with sanitizers is some twenty times slower, so its generated files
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

/// Is given each trial that passes, and the totals with that one included.
pub type OnPass<'a, T> = &'a (dyn Fn(&Trial<T>, Totals) + Sync);

/// What counts as a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    AnyFailure,
    /// For a build with sanitizers, whose time and memory mean nothing.
    UndefinedBehaviour,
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

/// What the threads share.
struct SearchState<'a, T> {
    result: SearchResult<T>,
    /// The number of the earliest file that failed twice. Later files no longer
    /// matter.
    cutoff: Option<usize>,
    /// Starts at the first flaky failure.
    grace: Option<Budget<'a>>,
}

type SharedState<'a, T> = Mutex<SearchState<'a, T>>;

fn lock<S>(shared: &Mutex<S>) -> MutexGuard<'_, S> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a, P: Problem> Search<'a, P> {
    /// Searches until a file fails or the budget is spent.
    pub fn run(&self) -> Result<SearchResult<P::Test>> {
        let problem = self.subject.problem;
        let required = self.plan.required_files(problem);
        let shared = Mutex::new(SearchState::new());
        let mut numbers = (0..self.plan.all_files())
            .take_while(|&number| number < required || !self.budget.is_spent())
            .take_while(|_| !lock(&shared).is_decided());
        parallel::stream(&mut numbers, &|number| {
            let tried = self.subject.until(
                || lock(&shared).is_past_cutoff(number),
                |subject| self.try_file(subject, number, &shared),
            );
            tried.map(drop)
        })?;

        let state = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(finding) = &state.result.finding {
            self.subject.confirm(&finding.failure)?;
        }
        Ok(state.result)
    }

    fn try_file(
        &self,
        subject: Subject<'_, P>,
        number: usize,
        shared: &SharedState<'a, P::Test>,
    ) -> Result<()> {
        let Subject {
            problem, cancel, ..
        } = subject;
        cancel.check()?;
        let size_limit = self.goal.size_limit();
        let Some(planned) = self.plan.file(problem, number, size_limit, cancel)? else {
            return Ok(());
        };
        let test = planned.file;
        let run = self.run_on(subject, &test, number, shared)?;
        let trial = Trial { test, run };

        if trial.run.passed() {
            let totals = lock(shared).add_pass(&trial);
            (self.on_pass)(&trial, totals);
        } else if self.goal.is_met_by(trial.run.verdict) {
            let is_reliable = fails_again(subject, &trial)?;
            let finding = Finding {
                failure: trial,
                description: planned.description,
            };
            if is_reliable {
                lock(shared).add_reliable(number, finding);
            } else {
                lock(shared).add_flaky(finding, self.budget.restart(GRACE));
            }
        } else {
            lock(shared).result.ignored.get_or_insert(trial.run);
        }
        Ok(())
    }

    /// The files that the plan requires get a cold start, and so does any that may be
    /// the slowest.
    fn run_on(
        &self,
        subject: Subject<'_, P>,
        test: &P::Test,
        number: usize,
        shared: &SharedState<'a, P::Test>,
    ) -> Result<Run> {
        if number < self.plan.required_files(subject.problem) {
            return subject.run(test);
        }
        let options = RunOptions::warm_if_passing(subject.cancel);
        let run = subject.solution.run(test, options)?;
        if !run.is_cold() && run.time > lock(shared).result.passed.slowest {
            return subject.run(test);
        }
        Ok(run)
    }
}

fn fails_again<P: Problem>(subject: Subject<'_, P>, failure: &Trial<P::Test>) -> Result<bool> {
    // A time limit is too slow to repeat here. The shrinker does that.
    if failure.run.verdict == Verdict::TimeLimit {
        return Ok(true);
    }
    Ok(!subject.run(&failure.test)?.passed())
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

impl<'a, T: Test> SearchState<'a, T> {
    fn new() -> Self {
        let result = SearchResult {
            finding: None,
            passed: Totals::default(),
            ignored: None,
        };
        Self {
            result,
            cutoff: None,
            grace: None,
        }
    }

    /// Whether no further file should start.
    fn is_decided(&self) -> bool {
        self.cutoff.is_some() || self.grace.is_some_and(Budget::is_spent)
    }

    fn is_past_cutoff(&self, number: usize) -> bool {
        self.cutoff.is_some_and(|cutoff| cutoff < number)
    }

    fn add_pass(&mut self, trial: &Trial<T>) -> Totals {
        let totals = &mut self.result.passed;
        totals.files += 1;
        totals.cases += trial.test.cases() as u64;
        if trial.run.is_cold() {
            totals.slowest = totals.slowest.max(trial.run.time);
            totals.memory = totals.memory.max(trial.run.memory);
        }
        *totals
    }

    fn add_reliable(&mut self, number: usize, finding: Finding<T>) {
        if !self.is_past_cutoff(number) {
            self.cutoff = Some(number);
            self.result.finding = Some(finding);
        }
    }

    fn add_flaky(&mut self, finding: Finding<T>, grace: Budget<'a>) {
        if self.result.finding.is_none() {
            self.grace = Some(grace);
            self.result.finding = Some(finding);
        }
    }
}
