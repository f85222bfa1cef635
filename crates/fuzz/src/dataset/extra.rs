//! Tests that are aimed at one program.

use std::path::Path;

use jailbreak_harness::text::excerpt;
use jailbreak_harness::{Budget, Cancel, Result, Solution};

use super::draft::Draft;
use crate::constraints::Constraints;
use crate::stress::plan::TestPlan;
use crate::stress::search::Search;

/// Searches for a test that fails `solution`.
///
/// It is not shrunk. Shrinking goes by the clock, which would make the bytes
/// vary, and a large file is the more reliable test of a fault that depends on
/// speed or on the contents of memory.
pub(super) fn against(
    solution: &dyn Solution,
    constraints: &Constraints,
    seed: u64,
    budget: Budget<'_>,
    cancel: Cancel<'_>,
) -> Result<Option<Draft>> {
    let plan = &TestPlan::generated(constraints.clone().into(), seed);
    let search = Search {
        solution,
        has_sanitizers: false,
        plan,
        budget,
        cancel,
        progress: &|_| {},
    };
    let Some(finding) = search.run()?.finding else {
        return Ok(None);
    };
    let file = Path::new(solution.name())
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let name = excerpt(&file)
        .replace(|each: char| !each.is_ascii_alphanumeric(), "-")
        .to_lowercase();
    let (name, purpose) = (
        format!("fails-{name}"),
        format!("fails {file}: {}", finding.run.verdict),
    );
    Ok(Some(Draft::of_maps(
        name.trim_end_matches('-').into(),
        purpose,
        seed,
        finding.input.maps,
    )))
}
