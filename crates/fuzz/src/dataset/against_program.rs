//! A test that is aimed at one program.

use std::path::Path;

use jailbreak_harness::text::excerpt;
use jailbreak_harness::{Budget, Problem, Result, Test};

use super::draft::{Draft, Purpose};
use crate::plan::TestPlan;
use crate::search::{Goal, Search};
use crate::subject::{Subject, Trial};

/// Searches for a test that fails `subject`.
///
/// It is not shrunk. Shrinking goes by the clock, which would make the bytes
/// vary, and a large file is the more reliable test of a fault that depends on
/// speed or on the contents of memory.
pub(super) fn search<P: Problem>(
    subject: Subject<'_, P>,
    seed: u64,
    budget: Budget<'_>,
) -> Result<Option<Draft<P::Test>>> {
    let search = Search {
        subject,
        plan: &TestPlan::generated(seed),
        budget,
        goal: Goal::AnyFailure,
        on_pass: &|_, _| {},
    };
    let finding = search.run()?.finding;
    let Some(finding) = finding.filter(|finding| finding.failure.test.has_answer()) else {
        return Ok(None);
    };
    let Trial { test, run } = finding.failure;
    let path = Path::new(subject.solution.name());
    let program = path.file_name().unwrap_or_default().to_string_lossy();
    let purpose = Purpose::FailsProgram {
        program: program.to_string(),
        verdict: run.verdict,
    };
    Ok(Some(Draft::ready(test_name(&program), purpose, seed, test)))
}

/// `fails-my-cpp` for `My.cpp`.
fn test_name(program: &str) -> String {
    let safe = excerpt(program).replace(|each: char| !each.is_ascii_alphanumeric(), "-");
    let name = format!("fails-{}", safe.to_lowercase());
    name.trim_end_matches('-').into()
}
