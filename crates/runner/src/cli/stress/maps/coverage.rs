//! Which maps a program passed.

use std::time::Duration;

use jailbreak_builtin::{Coverage, TestFile};
use jailbreak_fuzz::Trial;

/// Why a search did not try the maps that take longest to solve.
pub const SLOWEST_EXCLUDED: &str = "--size or --family excludes the slowest full files";

/// Over the files that a program has passed.
#[derive(Default)]
pub struct SearchCoverage {
    pub maps: Coverage,
    pub slowest_full_file: Option<Duration>,
}

impl SearchCoverage {
    /// That of one file.
    pub fn measure(passed: &Trial<TestFile>) -> Self {
        let maps = Coverage::measure(&passed.test);
        Self {
            slowest_full_file: (maps.full_files > 0).then_some(passed.run.time),
            maps,
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.maps.add(&other.maps);
        self.slowest_full_file = self.slowest_full_file.max(other.slowest_full_file);
    }
}
