//! Which maps a program passed.

use std::time::Duration;

use jailbreak_builtin::{Coverage, TestFile};
use jailbreak_fuzz::Trial;

use crate::cli::stress::stressable;

/// Over the files that a program has passed.
#[derive(Default)]
pub struct SearchCoverage {
    pub maps: Coverage,
    pub slowest_full_file: Option<Duration>,
}

impl stressable::Coverage<TestFile> for SearchCoverage {
    fn measure(passed: &Trial<TestFile>) -> Self {
        let maps = Coverage::measure(&passed.test);
        Self {
            slowest_full_file: (maps.full_files > 0).then_some(passed.run.time),
            maps,
        }
    }

    fn add(&mut self, other: &Self) {
        self.maps.add(&other.maps);
        self.slowest_full_file = self.slowest_full_file.max(other.slowest_full_file);
    }
}
