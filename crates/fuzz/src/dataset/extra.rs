//! Tests that are aimed at one program.

use std::path::Path;
use std::time::Duration;

use jailbreak_harness::text::excerpt;
use jailbreak_harness::{Budget, Cancel, Result, Solution, TestFile};

use crate::stress::plan::{Generated, TestPlan};
use crate::stress::search::Search;
use crate::stress::shrink::shrink;
use crate::themes::Scope;

/// A test that is not in the recipe.
pub struct ExtraTest {
    pub(super) name: String,
    pub(super) input: TestFile,
    pub purpose: String,
    /// The program fails it only some of the time.
    pub is_flaky: bool,
}

impl ExtraTest {
    /// Searches for a test that fails `solution`.
    pub fn against(
        solution: &dyn Solution,
        seed: u64,
        budget: Budget<'_>,
        cancel: Cancel<'_>,
    ) -> Result<Option<Self>> {
        let generated = Generated { themes: super::recipe::search_order, scope: Scope::default(), seed };
        let plan = &TestPlan { generated: Some(generated), ..TestPlan::default() };
        let search = Search { solution, has_sanitizers: false, plan, budget, cancel, progress: &|_| {} };
        let Some(finding) = search.run()?.finding else { return Ok(None) };
        // The file is only run again. Shrinking goes by the clock, which would make the bytes vary, and a large file
        // is the more reliable test of a fault that depends on speed or on the contents of memory.
        let rerun = shrink(solution, &finding.input, &finding.run, budget.restart(Duration::ZERO), cancel)?;
        let file = Path::new(solution.name()).file_name().unwrap_or_default().to_string_lossy();
        let name = excerpt(&file).replace(|each: char| !each.is_ascii_alphanumeric(), "-").to_lowercase();
        Ok(Some(Self {
            name: format!("fails-{name}").trim_end_matches('-').into(),
            purpose: format!("fails {file}: {}", rerun.run.verdict),
            is_flaky: rerun.is_flaky(),
            input: rerun.input,
        }))
    }
}
