//! Making sure that it is the program under test which is at fault, before a
//! failure is reported.

use jailbreak_harness::text::duration;
use jailbreak_harness::{Cancel, Error, Program, Result, Test, Verdict};

use crate::jury::{advice_on_disagreement, contradiction};
use crate::problem::CustomProblem;
use crate::test::{CustomTest, Origin, SpecOrigin};

/// How many references must agree with an answer, if there are so many.
const OPINIONS: usize = 3;

/// If an accepted solution needs more than this share of a limit, then a right
/// program may exceed it here.
const FAIR_SHARE: f64 = 0.75;

impl CustomProblem {
    pub(crate) fn ensure_fair(
        &self,
        test: &CustomTest,
        verdict: Verdict,
        cancel: Cancel<'_>,
    ) -> Result<()> {
        // Any other input has been validated already.
        let is_own = matches!(test.input.origin, Origin::Sample(_) | Origin::Stored(_));
        if is_own && self.validators.is_ok() && !self.rejects_all_samples(cancel)? {
            self.ensure_legal(&test.input, cancel)?;
        }
        match verdict {
            Verdict::WrongAnswer => self.ensure_references_agree(test, OPINIONS, cancel),
            Verdict::TimeLimit | Verdict::MemoryLimit => {
                self.ensure_limit_is_fair(test, verdict, cancel)
            }
            Verdict::Crash if matches!(test.input.origin, Origin::Spec(_)) => {
                self.ensure_no_reference_crashes(test, cancel)
            }
            _ => Ok(()),
        }
    }

    /// A validator may miss a rule. An input that breaks it often goes unnoticed
    /// in C++ and raises an exception elsewhere, so every language is asked.
    fn ensure_no_reference_crashes(&self, test: &CustomTest, cancel: Cancel<'_>) -> Result<()> {
        if !self.jury.parts.are_references_accepted {
            return Ok(());
        }
        for reference in self.jury.references(cancel) {
            let reference = reference?;
            let run = reference.call(&[], &test.input.text, cancel.into())?;
            if run.verdict == Verdict::Crash {
                return Err(shared_crash(&reference, test, &run.detail));
            }
        }
        Ok(())
    }

    /// Runs up to `count` references on `test`. One that does not finish has no
    /// opinion.
    pub(crate) fn ensure_references_agree(
        &self,
        test: &CustomTest,
        count: usize,
        cancel: Cancel<'_>,
    ) -> Result<()> {
        let mut agreeing = None;
        for reference in self.jury.references(cancel).take(count) {
            let reference = reference?;
            let run = reference.run(test, cancel.into())?;
            if run.passed() {
                agreeing.get_or_insert(reference);
            } else if run.verdict == Verdict::WrongAnswer {
                return Err(match (agreeing, &test.answer_file) {
                    (Some(first), _) => disagreement(&first, &reference, test, &run.detail),
                    (None, Some(_)) => contradiction(&reference, test, &run.detail),
                    (None, None) => inconsistency(&reference, test, &run.detail),
                });
            }
        }
        Ok(())
    }

    /// `verdict` says which limit was exceeded.
    fn ensure_limit_is_fair(
        &self,
        test: &CustomTest,
        verdict: Verdict,
        cancel: Cancel<'_>,
    ) -> Result<()> {
        // One that answers an input of the maximum size is no brute force.
        let is_maximum = test.input.spec_origin().is_some_and(SpecOrigin::is_maximum);
        let is_efficient =
            self.jury.parts.are_references_accepted || (is_maximum && test.has_answer());
        if !is_efficient {
            return Ok(());
        }
        // A jury would have set the limit by the slowest of them.
        let is_guess = !self.has_time_limit();
        let count = match verdict {
            Verdict::TimeLimit if is_guess => usize::MAX,
            _ => 1,
        };
        for reference in self.jury.references(cancel).take(count) {
            self.ensure_limit_suits(&*reference?, test, verdict, cancel)?;
        }
        Ok(())
    }

    fn ensure_limit_suits(
        &self,
        reference: &Program,
        test: &CustomTest,
        verdict: Verdict,
        cancel: Cancel<'_>,
    ) -> Result<()> {
        let limits = self.limits_for(reference);
        let run = reference.call(&[], &test.input.text, cancel.into())?;
        let megabytes = run.memory.div_ceil(1 << 20);
        let (usage, flag) = match (verdict, limits.time, limits.megabytes) {
            (Verdict::TimeLimit, Some(limit), _) if run.time > limit.mul_f64(FAIR_SHARE) => (
                format!("{} of its {}", duration(run.time), duration(limit)),
                "--time-limit",
            ),
            (Verdict::MemoryLimit, _, Some(limit))
                if megabytes as f64 > FAIR_SHARE * limit as f64 =>
            {
                (
                    format!("{megabytes} MB of its {limit} MB"),
                    "--memory-limit",
                )
            }
            _ => return Ok(()),
        };
        let role = if self.jury.parts.are_references_accepted {
            "accepted"
        } else {
            "reference"
        };
        let message = format!(
            "the problem's limit is too tight on this machine: even the \
             {role} {} takes {usage} on {}; raise {flag}",
            reference.name(),
            test.input.origin
        );
        Err(Error::broken_on(&test.input.text, message))
    }
}

fn shared_crash(reference: &Program, test: &CustomTest, detail: &str) -> Error {
    let message = format!(
        "the accepted {} also crashes on {}: {detail}. It has a mistake, or the \
         input breaks a rule that nothing checks",
        reference.name(),
        test.input.origin
    );
    Error::broken_on(&test.input.text, message)
}

fn inconsistency(reference: &Program, test: &CustomTest, detail: &str) -> Error {
    let message = format!(
        "the reference {} gives another answer each time on {}: {detail}. It \
         has a mistake, or the problem may need a checker",
        reference.name(),
        test.input.origin
    );
    Error::broken_on(&test.input.text, message)
}

fn disagreement(first: &Program, other: &Program, test: &CustomTest, detail: &str) -> Error {
    let advice = advice_on_disagreement(test);
    let message = format!(
        "two accepted solutions, {} and {}, disagree on {}: {detail}. {advice}",
        first.name(),
        other.name(),
        test.input.origin
    );
    Error::broken_on(&test.input.text, message)
}
