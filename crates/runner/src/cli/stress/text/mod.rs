//! The result of `stress`, as text.

mod failure;
mod fix;
mod limits;
mod pass;

use anyhow::Result;

use super::result::StressResult;
use super::stressable::Stressable;

pub fn describe<P: Stressable>(result: &StressResult<'_, P>) -> Result<String> {
    match &result.failure {
        Some(failure) => failure::describe(result, failure),
        None => Ok(pass::describe(result)),
    }
}
