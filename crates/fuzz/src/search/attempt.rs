//! Trying one file of a search, and recording what comes of it.

use std::time::Duration;

use jailbreak_harness::{Described, Problem, Result, Run, RunOptions, Verdict};

use super::excerpts::{self, Deferred};
use super::{Finding, Progress, Search, SharedState};
use crate::subject::{Subject, Trial};

/// How much longer to look for a failure that repeats, after one that does not.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Attempt<'s, 'a, P: Problem> {
    pub search: &'s Search<'a, P>,
    /// Its work is cancelled once the file no longer matters.
    pub subject: Subject<'s, P>,
    /// The file's place in the plan.
    pub number: usize,
    pub shared: &'s SharedState<'a, P::Test>,
}

impl<P: Problem> Attempt<'_, '_, P> {
    pub fn on_planned_file(&self) -> Result<()> {
        let Subject {
            problem, cancel, ..
        } = self.subject;
        let Search { plan, goal, .. } = self.search;
        cancel.check()?;
        let Some(planned) = plan.file(problem, self.number, goal.size_limit(), cancel)? else {
            self.count_required();
            return Ok(());
        };
        let may_be_spared = self.is_required()
            && !plan.is_given(self.number)
            && self.shared.lock().is_slow != Some(false);
        match may_be_spared
            .then(|| problem.excerpt(&planned.file))
            .flatten()
        {
            Some(excerpt) => self.on_excerpt(excerpt, planned),
            None => self.on(planned).map(drop),
        }
    }

    fn is_required(&self) -> bool {
        self.number < self.search.required_files()
    }

    fn on_excerpt(&self, test: P::Test, whole: Described<P::Test>) -> Result<()> {
        let share = excerpts::share(&test, &whole.file);
        let run = self.subject.run_for(&test, share * excerpts::SAFE_SHARE)?;
        let startup = self.shared.lock().startup();
        let file = Deferred {
            number: self.number,
            whole,
            expected_time: excerpts::expected_time(run.time, startup, share),
            excerpt: Trial { test, run },
        };
        if file.excerpt.run.passed() && self.shared.lock().decide_speed(file.expected_time) {
            self.count_required();
            self.shared.lock().deferred.push(file);
            return Ok(());
        }

        let description = format!("the first cases of {}", file.whole.description);
        let on_whole = self.on(file.whole)?;
        self.shared.lock().decide_speed(on_whole.time);
        let is_wrong = !matches!(file.excerpt.run.verdict, Verdict::Pass | Verdict::TimeLimit);
        if is_wrong && on_whole.passed() {
            self.add_failure(file.excerpt, description)?;
        }
        Ok(())
    }

    /// Runs on `planned`, and records the run.
    pub fn on(&self, planned: Described<P::Test>) -> Result<Run> {
        let test = planned.file;
        let run = self.run(&test)?;
        let trial = Trial {
            test,
            run: run.clone(),
        };
        self.count_required();
        if run.passed() {
            self.add_pass(&trial);
        } else {
            self.add_failure(trial, planned.description)?;
        }
        Ok(run)
    }

    /// The files that the plan requires get a cold start, and so does any that may be
    /// the slowest.
    fn run(&self, test: &P::Test) -> Result<Run> {
        if self.is_required() {
            return self.subject.run(test);
        }
        let options = RunOptions::warm_if_passing(self.subject.cancel);
        let run = self.subject.solution.run(test, options)?;
        if !run.is_cold() && self.shared.lock().may_be_slowest(run.time) {
            return self.subject.run(test);
        }
        Ok(run)
    }

    fn count_required(&self) {
        let mut state = self.shared.lock();
        state.required_left = state.required_left.saturating_sub(1);
    }

    pub fn add_pass(&self, trial: &Trial<P::Test>) {
        let mut state = self.shared.lock();
        let progress = Progress {
            passed: state.add_pass(trial),
            required_left: state.required_left,
        };
        drop(state);
        (self.search.on_pass)(trial, progress);
    }

    fn add_failure(&self, failure: Trial<P::Test>, description: String) -> Result<()> {
        if !self.search.goal.is_met_by(failure.run.verdict) {
            self.shared.lock().result.ignored.get_or_insert(failure.run);
            return Ok(());
        }
        let is_reliable = self.fails_again(&failure)?;
        let finding = Finding {
            failure,
            description,
        };
        let mut state = self.shared.lock();
        if is_reliable {
            state.add_reliable(self.number, finding);
        } else {
            state.add_flaky(finding, self.search.budget.restart(GRACE));
        }
        Ok(())
    }

    fn fails_again(&self, failure: &Trial<P::Test>) -> Result<bool> {
        // A time limit is too slow to repeat here. The shrinker does that.
        if failure.run.verdict == Verdict::TimeLimit {
            return Ok(true);
        }
        Ok(!self.subject.run(&failure.test)?.passed())
    }
}
