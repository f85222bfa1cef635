//! The lines that say which maps a program passed.

use jailbreak_fuzz::stress::Tested;

use crate::cli::terminal::coverage;

/// Why a search did not try the maps that take longest to solve.
pub const SLOWEST_EXCLUDED: &str = "--size or --family excludes the slowest full files";

pub fn describe(tested: &Tested) -> String {
    coverage::describe(&tested.search.coverage)
}
