//! A program that passes each test case of a file alone, and fails them together.

use jailbreak_fuzz::diagnose::{Cause, Experiments, GeneralCause};
use jailbreak_harness::text::tokens;
use jailbreak_harness::{Cancel, Result, Test};

use crate::problem::CustomProblem;
use crate::test::CustomTest;

/// A shrunk input with more cases than this has them for another reason.
const MOST_CASES: usize = 8;

pub(super) fn cause(
    experiments: &mut Experiments<'_, CustomProblem>,
) -> Result<Option<Cause<GeneralCause>>> {
    let failure = experiments.failure;
    // An output of another length suggests a missing separator or a missing case.
    if failure.run.finished()
        && failure.run.tokens().count() != tokens(failure.test.answer().text()).count()
    {
        return Ok(None);
    }
    let cancel = experiments.options().cancel;
    let Some(cases) = experiments
        .problem()
        .independent_cases(&failure.test, cancel)?
    else {
        return Ok(None);
    };
    for case in cases {
        if !experiments
            .try_on(case)?
            .is_some_and(|trial| trial.run.passed())
        {
            return Ok(None);
        }
    }
    Ok(Some(Cause::new(
        GeneralCause::StaleState,
        "lets an earlier case change the result of a later one",
        "each case passes in a file of its own, where it has the same answer",
        "reset every array, container and total for each case, and read each case to its end",
    )))
}

impl CustomProblem {
    /// A test for each round of the last `repeat` of `test`, if the reference answers
    /// each as it does within the whole.
    fn independent_cases(
        &self,
        test: &CustomTest,
        cancel: Cancel<'_>,
    ) -> Result<Option<Vec<CustomTest>>> {
        let Some(generator) = self.spec_generator.as_ref().filter(|_| test.has_answer()) else {
            return Ok(None);
        };
        let whole = generator.read(&test.input);
        let Some(rounds) =
            whole.and_then(|input| generator.spec.spec.single_rounds(&input, MOST_CASES))
        else {
            return Ok(None);
        };
        let mut cases = Vec::new();
        for round in rounds {
            let Some(case) = self.test_of(round, cancel)? else {
                return Ok(None);
            };
            cases.push(case);
        }
        Ok(is_sum_of(test, &cases).then_some(cases))
    }
}

/// Whether the answer to `whole` is the answers to `cases` in turn, except that a case
/// may have its own number in place of a 1.
fn is_sum_of(whole: &CustomTest, cases: &[CustomTest]) -> bool {
    let answer = whole.answer();
    let mut rest = tokens(answer.text());
    for (number, case) in (1..).zip(cases) {
        let own = case.answer();
        let is_next = tokens(own.text()).all(|token| {
            let is_label = token.contains(['#', ':']);
            rest.next().is_some_and(|next| {
                next == token || (is_label && next == token.replace('1', &format!("{number}")))
            })
        });
        if !is_next {
            return false;
        }
    }
    rest.next().is_none()
}
