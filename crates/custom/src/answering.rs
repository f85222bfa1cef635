//! Answering an input that the reference may not be able to manage.
//!
//! A spec makes inputs up to the maximum sizes, which a brute force cannot
//! answer. Those still test a program for crashes and time.

use jailbreak_harness::{Cancel, Error, Legality, Program, Result, Run, RunOptions, Test, Verdict};
use jailbreak_spec::Input;

use crate::answer::Answer;
use crate::jury::blame_reference;
use crate::messages;
use crate::problem::CustomProblem;
use crate::test::{CustomInput, CustomTest, Origin};

/// A reference that crashes on no more bytes than this has not run out of room.
const TINY_BYTES: u64 = 100;

/// One that times out on such an input, with no larger number than this, has
/// hung.
const TINY_MAGNITUDE: u64 = 8;

/// What to make of an input on which the reference has failed.
enum Conclusion {
    /// The input is too much for it, but is as legal as any other.
    TooLarge,
    /// The input may break a rule that is not known.
    Suspect,
    /// The reference is at fault, or else whatever vouches for the input is.
    Broken,
}

/// What a crash of the reference means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Crashes {
    /// A search can do without the input, if there may be a good reason.
    Excused,
    /// A set of tests would lack just the inputs that break solutions.
    Blamed,
}

impl CustomProblem {
    /// `None` if the input is suspect.
    pub(crate) fn answer_if_able(
        &self,
        input: CustomInput,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        self.try_to_answer(input, Crashes::Excused, cancel)
    }

    /// A test of an `input` of the spec. `None` unless that is legal, and gets an answer.
    pub(crate) fn test_of(&self, input: Input, cancel: Cancel<'_>) -> Result<Option<CustomTest>> {
        let Some(generator) = &self.spec_generator else {
            return Ok(None);
        };
        let Some(legal) = generator.filter(input, None, cancel)? else {
            return Ok(None);
        };
        Ok(self.answer_if_able(legal, cancel)?.filter(Test::has_answer))
    }

    pub(crate) fn try_to_answer(
        &self,
        input: CustomInput,
        crashes: Crashes,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        let reference = self.jury.reference_for(&input, cancel)?;
        let bulk = input.spec_origin().map(|made| made.bulk);
        if bulk.is_some_and(|bulk| self.capacity.is_exceeded_by(bulk)) {
            return Ok(Some(self.jury.test_with(input, None)));
        }
        let settings = &self.jury.builder.settings;
        let is_patient =
            self.jury.parts.are_references_accepted || matches!(input.origin, Origin::Given(_));
        let time = if is_patient {
            settings.tool_time
        } else {
            settings.patience
        };
        let time_factor = time.div_duration_f64(reference.limits.time);
        let options = RunOptions::warm_if_passing(cancel).with_time_factor(time_factor);
        let run = reference.call(&[], &input.text, options)?;
        if run.verdict == Verdict::Crash && crashes == Crashes::Blamed {
            return Err(blame_reference(
                &reference,
                &messages::failure(&run),
                &input,
            ));
        }
        if !run.passed() {
            return self.after_failure(input, &reference, &run);
        }

        if let Some(bulk) = bulk {
            self.capacity.record_answer(bulk);
        }
        let test = self
            .jury
            .test_with(input, Some(Answer::from_run(reference, run)));
        match self.jury.rules.ensure_answer_is_accepted(&test, cancel) {
            Err(Error::Problem(_)) if self.is_unverified(&test.input) => Ok(None),
            other => other.map(|()| Some(test)),
        }
    }

    fn after_failure(
        &self,
        input: CustomInput,
        reference: &Program,
        run: &Run,
    ) -> Result<Option<CustomTest>> {
        let error = blame_reference(reference, &messages::failure(run), &input);
        match self.conclusion(&input, run.verdict) {
            Conclusion::TooLarge => {
                if let Some(made) = input.spec_origin() {
                    self.capacity.record_failure(made.bulk);
                }
                self.reference_failure.get_or_init(|| error.to_string());
                Ok(Some(self.jury.test_with(input, None)))
            }
            Conclusion::Suspect => {
                self.suspect_input.get_or_init(|| error.to_string());
                Ok(None)
            }
            Conclusion::Broken => Err(error),
        }
    }

    fn conclusion(&self, input: &CustomInput, verdict: Verdict) -> Conclusion {
        let is_crash = verdict == Verdict::Crash;
        if self.could_be_too_large(input, is_crash) {
            return Conclusion::TooLarge;
        }
        let is_to_blame = match &input.origin {
            Origin::Given(_) => true,
            // A mutant or a shrunk input can be done without.
            Origin::Spec(made) => {
                let is_trusted = made.legality != Legality::Inferred && made.scale.is_some();
                let is_brute_force = !self.jury.parts.are_references_accepted;
                is_trusted && is_brute_force && is_crash && input.text.len() <= TINY_BYTES
            }
            _ => false,
        };
        if is_to_blame {
            Conclusion::Broken
        } else {
            Conclusion::Suspect
        }
    }

    fn could_be_too_large(&self, input: &CustomInput, is_crash: bool) -> bool {
        let bulk = input.spec_origin().map(|made| made.bulk);
        if self.jury.parts.are_references_accepted
            || bulk.is_some_and(|bulk| self.capacity.has_managed(bulk))
        {
            return false;
        }
        let is_tiny = input.text.len() <= TINY_BYTES;
        if is_crash {
            return !is_tiny && !self.is_unverified(input);
        }
        !is_tiny || bulk.is_none_or(|bulk| bulk.magnitude > TINY_MAGNITUDE)
    }

    fn is_unverified(&self, input: &CustomInput) -> bool {
        self.legality_of(input) == Legality::Inferred
    }
}
