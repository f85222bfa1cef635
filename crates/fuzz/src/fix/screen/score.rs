//! Scoring an edit. It must first change what happens on the target. It must then
//! do no worse on any quick test. If it does not pass the target, it must do
//! clearly better on those.

use std::time::Duration;

use jailbreak_harness::{Result, Run, StartPolicy, Test, Verdict};

use super::Screen;
use crate::builds::Candidate;
use crate::fix::fixable::Fixable;

/// No edit is charged less than this, so that even the quickest program gets a
/// bounded number of them.
const LEAST_CHARGE_FOR_EDIT: Duration = Duration::from_millis(20);

/// An edit that corrects one part in so many of the wrong cases has made progress.
const PROGRESS_PARTS: usize = 8;

/// An edit that leaves one part in so many of the wrong cases is nearly right.
const NEARLY_RIGHT_PARTS: usize = 10;

/// An edit that corrects fewer cases than this could do so by chance.
const LEAST_CORRECTED: usize = 12;

/// How an edit does on the quick tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::fix) struct Score {
    /// The cases that it gets wrong.
    pub wrong: usize,
    /// The same without the edit. If `wrong` is 0, only [`Screen::complete`] sets it.
    pub wrong_before: usize,
    pub first_failed: Option<FailedTest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::fix) enum FailedTest {
    /// The target may show two mistakes at once.
    Target,
    /// The quick test with this index.
    Quick(usize),
}

impl Score {
    pub fn is_progress(self) -> bool {
        self.wrong <= self.wrong_before - self.wrong_before.div_ceil(PROGRESS_PARTS)
    }

    /// Whether it corrects most of the wrong cases, and too many for chance.
    pub fn corrects_most(self) -> bool {
        let corrected = self.wrong_before.saturating_sub(self.wrong);
        corrected >= LEAST_CORRECTED.max(self.wrong)
    }

    pub fn is_nearly_right(self) -> bool {
        self.wrong * NEARLY_RIGHT_PARTS <= self.wrong_before
    }
}

#[derive(Clone, Copy)]
pub(super) struct QuickResult {
    /// The number of wrong cases.
    wrong: usize,
    verdict: Verdict,
}

impl<'a, P: Fixable> Screen<'a, P> {
    /// `None` rejects the edit.
    pub fn score(&self, candidate: &Candidate) -> Result<Option<Score>> {
        let on_target = match self.target_time {
            Some(time) => self.run_for(candidate, &self.target, time, StartPolicy::Cold)?,
            None => self.run(candidate, &self.target)?,
        };
        self.context
            .effort
            .charge(LEAST_CHARGE_FOR_EDIT.saturating_sub(on_target.time));
        if on_target.passed() {
            return self.score_on_quick_tests(candidate);
        }
        let has_changed =
            on_target.finished() && self.wrong_output.as_ref() != Some(&on_target.output);
        if !has_changed {
            return Ok(None);
        }
        let score = self.score_on_quick_tests(candidate)?;
        let progress = score.filter(|own| own.wrong > 0 && own.is_progress());
        Ok(progress.map(|own| Score {
            first_failed: Some(FailedTest::Target),
            ..own
        }))
    }

    /// `None` if it does worse than before on one of them.
    pub fn score_on_quick_tests(&self, candidate: &Candidate) -> Result<Option<Score>> {
        let mut score = Score::default();
        for (index, &test) in self.quick_tests.iter().enumerate() {
            let run = self.run(candidate, test)?;
            let has_timed_out = run.verdict == Verdict::TimeLimit;
            // It may be right but slow, and only the full test can tell.
            if has_timed_out && score.wrong == 0 && 2 * index >= self.quick_tests.len() {
                break;
            }
            let wrong = self.wrong_cases(&run, test)?;
            if wrong == 0 {
                continue;
            }
            let before = self.baseline()?;
            // It was slow before, besides being wrong.
            if has_timed_out
                && before[index].verdict == Verdict::TimeLimit
                && self.wrong_output.is_some()
            {
                continue;
            }
            if wrong > before[index].wrong {
                return Ok(None);
            }
            score.wrong += wrong;
            score = self.complete(score)?;
            score.first_failed.get_or_insert(FailedTest::Quick(index));
        }
        Ok(Some(score))
    }

    /// `score` with the number of cases that are wrong without the edit.
    pub fn complete(&self, score: Score) -> Result<Score> {
        let wrong_before = self.baseline()?.iter().map(|each| each.wrong).sum();
        Ok(Score {
            wrong_before,
            ..score
        })
    }

    /// A quick test that the source fails in a way that spoils a whole file, which the
    /// target does not show. That is a crash, or else most cases wrong, as when
    /// one upsets the later ones.
    pub fn masking_failure(&self) -> Result<Option<&'a P::Test>> {
        if self.wrong_output.is_none() {
            return Ok(None);
        }
        let results = self.quick_tests.iter().copied().zip(self.baseline()?);
        let crashing = results.clone().find(|(_, result)| {
            matches!(result.verdict, Verdict::Crash | Verdict::UndefinedBehaviour)
        });
        let mostly_wrong = results
            .clone()
            .find(|(test, result)| result.wrong > 1 && 2 * result.wrong > test.cases());
        // A target of several cases shows their effect on each other already.
        let upset = mostly_wrong.filter(|_| self.target.cases() == 1);
        Ok(crashing.or(upset).map(|(test, _)| test))
    }

    /// After a crash, the cases with no answer count as wrong.
    fn wrong_cases(&self, run: &Run, test: &P::Test) -> Result<usize> {
        if run.passed() {
            return Ok(0);
        }
        let mismatch = test.check(&run.output, self.context.request.cancel)?;
        Ok(mismatch.map_or(1, |mismatch| mismatch.wrong_cases))
    }

    /// What comes of each quick test with no edit.
    fn baseline(&self) -> Result<&[QuickResult]> {
        // One thread does the runs, so that they are charged once.
        let _turn = self.baseline_turn.lock();
        if let Some(known) = self.baseline.get() {
            return Ok(known);
        }
        let mut results = Vec::new();
        for &test in &self.quick_tests {
            let run = self.run(&self.unedited, test)?;
            results.push(QuickResult {
                wrong: self.wrong_cases(&run, test)?,
                verdict: run.verdict,
            });
        }
        Ok(self.baseline.get_or_init(|| results))
    }
}
