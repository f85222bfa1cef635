//! Which tests of a user's problem a program passed.

use jailbreak_custom::{CustomTest, Origin};
use jailbreak_fuzz::Trial;
use serde::Serialize;

use crate::cli::stress::stressable::Coverage;

#[derive(Default, Serialize)]
pub struct TestCoverage {
    pub samples: u64,
    /// The problem's other tests, or the files of `--input`.
    pub given: u64,
    pub generated: u64,
    pub smallest_bytes: Option<u64>,
    pub largest_bytes: Option<u64>,
}

impl Coverage<CustomTest> for TestCoverage {
    fn measure(passed: &Trial<CustomTest>) -> Self {
        let input = &passed.test.input;
        let mut coverage = Self {
            smallest_bytes: Some(input.text.len()),
            largest_bytes: Some(input.text.len()),
            ..Self::default()
        };
        match input.origin {
            Origin::Sample(_) => coverage.samples = 1,
            Origin::Stored(_) | Origin::Given(_) => coverage.given = 1,
            Origin::Generated { .. } | Origin::Remembered => coverage.generated = 1,
        }
        coverage
    }

    fn add(&mut self, other: &Self) {
        self.samples += other.samples;
        self.given += other.given;
        self.generated += other.generated;
        self.smallest_bytes = self
            .smallest_bytes
            .into_iter()
            .chain(other.smallest_bytes)
            .min();
        self.largest_bytes = self.largest_bytes.max(other.largest_bytes);
    }
}
