//! Refusing an input that the validators reject, and deciding whose fault that
//! is.

use jailbreak_harness::{Cancel, Error, Result};

use crate::problem::CustomProblem;
use crate::test::{CustomInput, Origin};

impl CustomProblem {
    /// Fails if a validator cannot be used.
    pub(crate) fn rejection(
        &self,
        input: &CustomInput,
        cancel: Cancel<'_>,
    ) -> Result<Option<String>> {
        let validators = self.validators.as_ref().map_err(Error::duplicate)?;
        validators.rejection(input, cancel)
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
        let origin = &input.origin;
        let message = if self.rejects_all_samples(cancel)? {
            format!(
                "the validator seems to be wrong, since it accepts no sample, \
                 nor {origin}: {reason}"
            )
        } else {
            format!("{origin} is not legal, or else the validator is wrong: {reason}")
        };
        Err(Error::broken_on(&input.text, message))
    }
}
