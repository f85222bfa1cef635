//! What a user's problem adds to the general causes.

mod rounding;
mod special_case;
mod stale_state;

use std::time::Duration;

use jailbreak_fuzz::Trial;
use jailbreak_fuzz::diagnose::{Cause, Diagnosable, Experiments, GeneralCause, TINY_INPUT};
use jailbreak_harness::text::tokens;
use jailbreak_harness::tokens::{TokenRules, Tolerance};
use jailbreak_harness::{Budget, Cancel, Described, Result, Test, parallel};
use jailbreak_spec::Scale;

use crate::problem::CustomProblem;
use crate::spec_generator::scale_of;
use crate::test::{CustomTest, Origin};

/// So many inputs are generated to compare with, if that takes no longer than
/// [`GENERATING_TIME`].
const GENERATED_TESTS: usize = 24;
const GENERATING_TIME: Duration = Duration::from_secs(4);

/// Statements seldom allow a larger error than this in a real number.
const PLAUSIBLE_TOLERANCE: Tolerance = Tolerance {
    absolute: 1e-6,
    relative: 1e-2,
    covers_integers: false,
};

impl Diagnosable for CustomProblem {
    type Cause = GeneralCause;

    /// The samples, and then the others from the smallest up.
    fn other_tests(
        &self,
        counterexample: &CustomTest,
        cancel: Cancel<'_>,
    ) -> Result<Vec<Described<CustomTest>>> {
        let mut tests = self.tests.clone();
        tests.extend(self.generated_tests(counterexample, cancel)?);
        tests.retain(|test| test != counterexample);
        tests.sort_by_key(|test| (!matches!(test.input.origin, Origin::Sample(_)), test.size()));
        tests.dedup();
        Ok(tests.into_iter().map(CustomTest::described).collect())
    }

    fn algorithm_causes(
        experiments: &mut Experiments<'_, Self>,
    ) -> Result<Vec<Cause<GeneralCause>>> {
        // These show whether a sanitizer's finding goes with the failure.
        experiments.other_trials()?;
        for check in [rounding::cause, stale_state::cause, special_case::cause] {
            if let Some(cause) = check(experiments)? {
                return Ok(vec![cause]);
            }
        }
        if let Some(observation) = near_miss(experiments.failure)? {
            experiments.observe(observation);
        }
        Ok(Vec::new())
    }
}

impl CustomProblem {
    fn generated_tests(
        &self,
        counterexample: &CustomTest,
        cancel: Cancel<'_>,
    ) -> Result<Vec<CustomTest>> {
        if !self.can_generate() || self.jury.reference(0, cancel)?.is_none() {
            return Ok(Vec::new());
        }
        let budget = Budget::new(GENERATING_TIME);
        let mut numbers: Vec<usize> = (0..GENERATED_TESTS).collect();
        // Large inputs take long to answer, and serve only to time a slow program.
        if counterexample.size() <= TINY_INPUT && self.generators.all.is_empty() {
            numbers.retain(|&number| scale_of(number) <= Scale::Small);
        }
        parallel::try_filter_map(numbers, |number| {
            let in_time = cancel.until(
                || budget.is_spent(),
                |cancel| self.generated_test(number, cancel),
            )?;
            Ok(in_time.flatten())
        })
    }
}

/// A phrase, if the output would be right under a rule that many problems have.
fn near_miss(Trial { test, run }: &Trial<CustomTest>) -> Result<Option<&'static str>> {
    let has_stated_rules = test.input.settings.token_rules != TokenRules::default();
    if run.difference.is_none() || has_stated_rules {
        return Ok(None);
    }
    let with_tolerance = TokenRules {
        tolerance: Some(PLAUSIBLE_TOLERANCE),
        ..TokenRules::default()
    };
    let in_any_case = TokenRules {
        ignores_case: true,
        ..TokenRules::default()
    };
    let is_whole = test.answer().is_in_memory() && run.output.is_in_memory();
    Ok(
        if with_tolerance
            .compare(&test.answer(), &run.output)?
            .is_none()
        {
            Some(
                "only real numbers differ, and only slightly. If the statement \
                 allows an error, give it with --tolerance",
            )
        } else if in_any_case.compare(&test.answer(), &run.output)?.is_none() {
            Some("the output differs from the answer only in the case of its letters")
        } else if is_whole
            && sorted_tokens(test.answer().text()) == sorted_tokens(run.output.text())
        {
            Some(
                "the output has the tokens of the answer in another order. If \
                 several answers are right, the problem needs a --checker",
            )
        } else {
            None
        },
    )
}

fn sorted_tokens(text: &str) -> Vec<&str> {
    let mut sorted: Vec<&str> = tokens(text).collect();
    sorted.sort_unstable();
    sorted
}
