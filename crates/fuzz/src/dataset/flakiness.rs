//! Noticing a wrong program that a set catches only some of the time.

use jailbreak_harness::table::Runs;
use jailbreak_harness::{Cancel, Result, Run, Solution, Test, parallel};

use super::draft::Draft;

// So many of the tests that it failed are each run again so many times.
const TESTS: usize = 3;
const RERUNS: usize = 4;

/// Whether `program` failed some test, but can pass each of the first few such
/// tests when it is run again. `runs` are its runs on `drafts`.
pub(super) fn is_flaky<T: Test + Clone + Send + 'static>(
    program: &dyn Solution<T>,
    runs: &Runs,
    drafts: &[&Draft<T>],
    cancel: Cancel<'_>,
) -> Result<bool> {
    for (file, _) in runs.failures().take(TESTS) {
        let test = drafts[file].test(cancel)?;
        let reruns: Vec<Run> = parallel::try_map(0..RERUNS, |_| program.run(&test, cancel.into()))?;
        if !reruns.iter().any(Run::passed) {
            return Ok(false);
        }
    }
    Ok(runs.first_failure().is_some())
}
