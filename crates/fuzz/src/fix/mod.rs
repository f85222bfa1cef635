//! Searching for a patch: small edits are screened on a few quick tests, and
//! one that passes is then tested in full.

mod priority;
mod screen;
mod verify;

use std::sync::Arc;
use std::time::Duration;

use jailbreak_harness::text::counted;
use jailbreak_harness::{Budget, Cancel, Program, Result, SourceFile, TestFile, Verdict};
pub use jailbreak_repair::Patch;
use jailbreak_repair::{Edit, Source};
use rayon::prelude::*;

use self::priority::Clues;
use self::screen::{Score, Screen};
pub use self::verify::Passed;
use self::verify::{Verification, Verifier};
use crate::stress::Explanation;
use crate::stress::diagnose::diagnose;
use crate::stress::shrink::shrink;

/// The most edits in a patch.
const MOST_EDITS: usize = 2;

/// How many edits that correct only some failures are tried with a second edit.
const PARTIAL_EDITS: usize = 3;

/// The time for shrinking, and again for diagnosing, a failure that remains
/// after one edit.
const SECOND_DIAGNOSIS: Duration = Duration::from_millis(1500);

pub enum Outcome {
    Fixed(Patch, Passed),
    /// With this patch every answer was right, until a test ran out of time.
    TooSlow(Patch),
    NotFound {
        tried: usize,
        /// Whether the time ran out before the edits did.
        is_cut_short: bool,
        /// The line of the edit that came nearest, if one corrected the
        /// counterexample and most other failures.
        line: Option<usize>,
    },
    /// Why no search is possible, as a phrase.
    Unsupported(&'static str),
}

pub struct Fix<'a> {
    pub program: &'a Program,
    pub uses_sanitizers: bool,
    /// Of the search that found the failure. The patch is tested with another.
    pub seed: u64,
    pub cancel: Cancel<'a>,
    pub status: &'a (dyn Fn(String) + Sync),
}

/// Whether a program is one that can be patched.
pub fn supports(program: &Program) -> bool {
    program
        .executable
        .source()
        .is_some_and(|source| Source::supports(source.language.name))
}

/// An edit that corrects some failures, and an input on which the program still
/// fails.
struct Partial {
    edit: Edit,
    score: Score,
    failing: TestFile,
}

struct Search<'a> {
    fix: &'a Fix<'a>,
    file: &'a SourceFile,
    original: &'a Source,
    verifier: Verifier<'a>,
    /// The counterexample, and each input that has since failed an edit which
    /// passed the screen.
    failing: Vec<TestFile>,
    tried: usize,
    too_slow: Option<Edit>,
}

impl Fix<'_> {
    /// No edit is screened after `time`, but the full test of one that has
    /// passed is not cut short.
    pub fn search(&self, explanation: &Explanation, time: Duration) -> Result<Outcome> {
        let Some(file) = self
            .program
            .executable
            .source()
            .filter(|_| supports(self.program))
        else {
            return Ok(Outcome::Unsupported(
                "it needs source in C, C++, Java or Python",
            ));
        };
        let Some(original) = Source::parse(file.language.name, &file.bytes) else {
            return Ok(Outcome::Unsupported(
                "the source is over the limit of 64 kB",
            ));
        };
        let (budget, counterexample) = (Budget::new(time), &explanation.counterexample);
        let (verifier, failing) = (Verifier::new(self), vec![counterexample.input.clone()]);
        let mut search = Search {
            fix: self,
            file,
            original: &original,
            verifier,
            failing,
            tried: 0,
            too_slow: None,
        };
        let clues = Clues::of(&explanation.diagnosis, &counterexample.run, &original);
        let mut partials = Vec::new();
        let found =
            search.edits_after(None, &counterexample.input, &clues, budget, &mut partials)?;
        let nearest = partials
            .iter()
            .filter(|partial| partial.score.is_near())
            .min_by_key(|partial| partial.score);
        let line = nearest.map(|partial| original.line_of(&partial.edit));
        let is_cut_short = budget.is_spent();
        let patch = |edit: &Edit| {
            Patch::new(
                &file
                    .path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .replace(char::is_control, "_"),
                &original,
                edit,
            )
        };
        Ok(match (found, &search.too_slow) {
            (Some((edit, passed)), _) => Outcome::Fixed(patch(&edit), passed),
            (None, Some(edit)) => Outcome::TooSlow(patch(edit)),
            (None, None) => Outcome::NotFound {
                tried: search.tried,
                is_cut_short,
                line,
            },
        })
    }
}

impl Search<'_> {
    /// Tries the edits of the source that `first` gives, which fails on
    /// `target`.
    fn edits_after(
        &mut self,
        first: Option<&Edit>,
        target: &TestFile,
        clues: &Clues,
        budget: Budget<'_>,
        partials: &mut Vec<Partial>,
    ) -> Result<Option<(Edit, Passed)>> {
        let edited = first
            .and_then(|first| Source::parse(self.file.language.name, &self.original.apply(first)));
        let source = edited.as_ref().unwrap_or(self.original);
        let whole = |edit: &Edit| {
            first
                .map_or_else(|| Some(edit.clone()), |first| first.then(edit))
                .filter(|whole| whole.count <= MOST_EDITS)
        };
        let Some(screen) = Screen::new(self.fix, self.file, source, target, clues.is_slow)? else {
            return Ok(None);
        };
        let mut edits = source.edits();
        edits.retain(|edit| whole(edit).is_some());
        let (batches, mut continued) = (clues.batches(source, edits), 0);
        for (number, batch) in batches.iter().enumerate() {
            for candidates in screen
                .build(batch, budget)?
                .chunks(4 * rayon::current_num_threads())
            {
                if budget.is_spent() {
                    return Ok(None);
                }
                (self.fix.status)(format!(
                    "looking for a fix: {} tried",
                    counted(self.tried, "edit")
                ));
                self.tried += candidates.len();
                let scores: Vec<_> = candidates
                    .par_iter()
                    .with_max_len(1)
                    .map(|(_, candidate)| screen.score(candidate))
                    .collect::<Result<_>>()?;
                for ((edit, candidate), score) in candidates.iter().zip(scores) {
                    let (Some(edit), Some(score)) = (whole(edit), score) else {
                        continue;
                    };
                    let mut failing = Screen::failed_test(score).map_or_else(
                        || screen.first_failure(candidate, &self.failing[1..]),
                        |test| Ok(Some(test)),
                    )?;
                    if failing.is_none() && !budget.is_spent() {
                        match self.confirm(&edit)? {
                            Ok(found) => return Ok(Some(found)),
                            Err(input) => failing = input,
                        }
                    }
                    partials.extend(failing.filter(|_| edit.count < MOST_EDITS).map(|failing| {
                        Partial {
                            edit,
                            score,
                            failing,
                        }
                    }));
                }
            }
            // After the likeliest edits, a second edit comes first if the
            // diagnosis or the tests point to a second fault.
            let is_last = number + 1 == batches.len();
            let is_late = budget.share(0.6).is_spent();
            while let Some(best) =
                (continued..partials.len()).min_by_key(|&index| partials[index].score)
                && continued < PARTIAL_EDITS
                && (is_last
                    || is_late
                    || (continued == 0
                        && (clues.has_second_fault || partials[best].score.is_near())))
            {
                partials.swap(continued, best);
                let share = if is_last { 0.5 } else { 0.3 };
                let rest = budget.restart(budget.length.saturating_sub(budget.elapsed()).mul_f64(
                    if continued + 1 == partials.len() && is_last {
                        1.0
                    } else {
                        share
                    },
                ));
                if let Some(found) = self.continue_from(&partials[continued], rest)? {
                    return Ok(Some(found));
                }
                continued += 1;
            }
        }
        Ok(None)
    }

    /// Diagnoses what `partial` leaves, and tries a second edit.
    fn continue_from(
        &mut self,
        partial: &Partial,
        budget: Budget<'_>,
    ) -> Result<Option<(Edit, Passed)>> {
        let (bytes, cancel) = (self.original.apply(&partial.edit), self.fix.cancel);
        let Some(source) =
            Source::parse(self.file.language.name, &bytes).filter(|_| !budget.is_spent())
        else {
            return Ok(None);
        };
        let file = self.file.with_bytes(bytes);
        let Some((program, run)) = screen::failing_build(self.fix, &file, &partial.failing)? else {
            return Ok(None);
        };
        let (input, run) =
            if run.verdict == Verdict::TimeLimit && partial.failing.area() > screen::LARGE_FILE {
                (partial.failing.clone(), run)
            } else {
                let shrunk = shrink(
                    &program,
                    &partial.failing,
                    &run,
                    budget.restart(SECOND_DIAGNOSIS),
                    cancel,
                )?;
                (shrunk.input, shrunk.run)
            };
        let diagnosis = diagnose(
            &program,
            Some(&file),
            (&input, &run),
            budget.restart(SECOND_DIAGNOSIS),
            cancel,
        )?;
        self.edits_after(
            Some(&partial.edit),
            &input,
            &Clues::of(&diagnosis, &run, &source),
            budget,
            &mut Vec::new(),
        )
    }

    /// Drops any needless change from `edit`, and tests it in full. The error
    /// is an input that fails it, if it builds.
    fn confirm(&mut self, edit: &Edit) -> Result<Result<(Edit, Passed), Option<TestFile>>> {
        loop {
            let minimal =
                screen::minimized(self.fix, self.file, self.original, edit, &self.failing)?;
            let source = Arc::new(self.file.with_bytes(self.original.apply(&minimal)));
            match self.verifier.verify(source, &self.failing) {
                Ok(Verification::Passed(passed)) => return Ok(Ok((minimal, passed))),
                Ok(Verification::Failed(input, Verdict::TimeLimit))
                    if input.area() > screen::LARGE_FILE =>
                {
                    self.too_slow.get_or_insert(minimal);
                    return Ok(Err(Some(input)));
                }
                Ok(Verification::Failed(input, _)) => {
                    let is_new = !self.failing.contains(&input);
                    self.failing.extend(is_new.then(|| input.clone()));
                    // The new test may show that a dropped change was needed.
                    if !is_new || self.original.apply(&minimal) == self.original.apply(edit) {
                        return Ok(Err(Some(input)));
                    }
                }
                Ok(Verification::Inconclusive) => return Ok(Err(None)),
                Err(error) if error.is_compile_error() => return Ok(Err(None)),
                Err(error) => return Err(error),
            }
        }
    }
}
