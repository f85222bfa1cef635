//! The result of `stress`, as text.

mod failure;
mod fix;
mod limits;
mod pass;

use super::result::StressResult;

pub fn describe(result: &StressResult) -> String {
    match &result.failure {
        Some(failure) => failure::describe(result, failure),
        None => pass::describe(result),
    }
}
