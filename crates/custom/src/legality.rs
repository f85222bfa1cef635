//! The ground on which an input counts as legal. One that the validators reject
//! is refused, with a word on whose fault that is.

use jailbreak_harness::{Cancel, Error, Legality, Result};

use crate::input_spec::SpecSource;
use crate::problem::CustomProblem;
use crate::test::{CustomInput, Origin};
use crate::validator::not_legal;

impl CustomProblem {
    pub(crate) fn legality_of(&self, input: &CustomInput) -> Legality {
        match &input.origin {
            Origin::Sample(_) | Origin::Stored(_) => Legality::Given,
            Origin::Spec(made) => made.legality,
            // It may have been shrunk, and the validator may check nothing.
            Origin::Remembered
                if self
                    .spec()
                    .is_some_and(|spec| spec.source == SpecSource::Examples) =>
            {
                Legality::Inferred
            }
            _ if !self.validator_names().is_empty() => Legality::Validator,
            _ if self.written_spec().is_some() => Legality::Spec,
            Origin::Given(_) => Legality::Given,
            Origin::Generated { .. } => Legality::Generator,
            Origin::Remembered => Legality::Inferred,
        }
    }

    /// Fails if a validator cannot be used.
    pub(crate) fn rejection(
        &self,
        input: &CustomInput,
        cancel: Cancel<'_>,
    ) -> Result<Option<String>> {
        let validators = self.validators.as_ref().map_err(Error::duplicate)?;
        match input.origin {
            Origin::Sample(_) | Origin::Stored(_) => {
                validators.rejection_by_programs(input, cancel)
            }
            _ => validators.rejection(input, cancel),
        }
    }

    /// Whether there are samples, and the validators reject each. The samples
    /// are legal, so the validators are then at fault.
    pub(crate) fn rejects_all_samples(&self, cancel: Cancel<'_>) -> Result<bool> {
        let mut has_sample = false;
        for test in &self.tests {
            if let Origin::Sample(_) = test.input.origin {
                if self.rejection(&test.input, cancel)?.is_none() {
                    return Ok(false);
                }
                has_sample = true;
            }
        }
        Ok(has_sample)
    }

    pub(crate) fn ensure_legal(&self, input: &CustomInput, cancel: Cancel<'_>) -> Result<()> {
        let Some(reason) = self.rejection(input, cancel)? else {
            return Ok(());
        };
        if !self.rejects_all_samples(cancel)? {
            return Err(not_legal(input, &reason));
        }
        let message = format!(
            "the validator seems to be wrong, since it accepts no sample, nor \
             {}: {reason}",
            input.origin
        );
        Err(Error::broken_on(&input.text, message))
    }
}
