//! A solution under test, together with its problem.

use jailbreak_harness::{Cancel, Problem, Result, Run, RunOptions, Solution};

/// A solution, the problem that it should solve, and the token that stops the
/// work on it.
pub struct Subject<'a, P: Problem> {
    pub problem: &'a P,
    pub solution: &'a dyn Solution<P::Test>,
    pub cancel: Cancel<'a>,
}

impl<P: Problem> Clone for Subject<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Subject<'_, P> {}

/// A test, and a solution's run on it.
#[derive(Clone, Debug)]
pub struct Trial<T> {
    pub test: T,
    pub run: Run,
}

impl<'a, P: Problem> Subject<'a, P> {
    /// A subject whose work is never cancelled.
    pub fn new(problem: &'a P, solution: &'a dyn Solution<P::Test>) -> Self {
        Self {
            problem,
            solution,
            cancel: Cancel::NEVER,
        }
    }

    /// `input` with its right answer.
    pub fn answer(self, input: P::Input) -> Result<P::Test> {
        self.problem.answer(input, self.cancel)
    }

    /// Has the problem check that the verdict of `trial` is fair.
    pub fn confirm(self, trial: &Trial<P::Test>) -> Result<()> {
        self.problem
            .confirm(&trial.test, trial.run.verdict, self.cancel)
    }

    /// Runs the solution under its own limits.
    pub fn run(self, test: &P::Test) -> Result<Run> {
        self.solution.run(test, self.cancel.into())
    }

    /// As [`Self::run`], and keeps the test with the run.
    pub fn try_on(self, test: P::Test) -> Result<Trial<P::Test>> {
        let run = self.run(&test)?;
        Ok(Trial { test, run })
    }

    /// Runs it with its time limit multiplied by `time_factor`.
    pub fn run_for(self, test: &P::Test, time_factor: f64) -> Result<Run> {
        let options = RunOptions::from(self.cancel).with_time_factor(time_factor);
        self.solution.run(test, options)
    }

    /// Does `work`, but stops it, even in the middle of a run, once `condition`
    /// holds. That gives `None`.
    pub fn until<T>(
        self,
        condition: impl Fn() -> bool + Sync,
        work: impl FnOnce(Subject<'_, P>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.cancel.until(condition, |cancel| {
            work(Subject {
                problem: self.problem,
                solution: self.solution,
                cancel,
            })
        })
    }
}
