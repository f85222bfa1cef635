//! Whether a search included the files that take longest to solve.

use jailbreak_builtin::Jailbreak;
use jailbreak_harness::text::duration;

use crate::cli::stress::result::StressResult;

pub fn is_tested(result: &StressResult<'_, Jailbreak>) -> bool {
    result.has_searched && result.problem.scope().tests_speed()
}

pub fn describe(result: &StressResult<'_, Jailbreak>) -> String {
    match result.coverage.slowest_full_file {
        Some(time) if is_tested(result) => format!(
            "the slowest full file took {}, of a limit of {}",
            duration(time),
            duration(result.program.limits.time)
        ),
        _ if result.has_searched => {
            "not tested: --size or --family excludes the slowest full files".into()
        }
        _ => "not tested: --input replaces the slowest full files".into(),
    }
}
