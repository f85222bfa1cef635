//! Which tests of a user's problem a program passed.

use jailbreak_custom::{CustomTest, Origin};
use jailbreak_fuzz::Trial;
use jailbreak_harness::Test;
use serde::{Serialize, Serializer};

use crate::cli::other_problem::ranges_json;
use crate::cli::stress::stressable::Coverage;

#[derive(Default, Serialize)]
pub struct TestCoverage {
    pub samples: u64,
    /// The problem's other tests, or the files of `--input`.
    pub given: u64,
    pub generated: u64,
    /// Of those, the ones that a spec made.
    pub from_spec: u64,
    /// Those that were checked only for crashes and time.
    pub unanswered: u64,
    /// What the spec's inputs that had an answer cover.
    #[serde(serialize_with = "as_spans")]
    pub ranges: jailbreak_spec::Coverage,
    #[serde(serialize_with = "as_spans")]
    pub unanswered_ranges: jailbreak_spec::Coverage,
    /// Whether one was made with all its sizes as large as they can be together.
    #[serde(skip)]
    pub has_maximum: bool,
    pub smallest_bytes: Option<u64>,
    pub largest_bytes: Option<u64>,
}

impl TestCoverage {
    /// With an answer or without.
    pub fn all_ranges(&self) -> jailbreak_spec::Coverage {
        let mut all = self.ranges.clone();
        all.add(&self.unanswered_ranges);
        all
    }
}

fn as_spans<S: Serializer>(
    coverage: &jailbreak_spec::Coverage,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    ranges_json(coverage).serialize(serializer)
}

impl Coverage<CustomTest> for TestCoverage {
    fn measure(passed: &Trial<CustomTest>) -> Self {
        let input = &passed.test.input;
        let mut coverage = Self {
            smallest_bytes: Some(input.text.len()),
            largest_bytes: Some(input.text.len()),
            unanswered: u64::from(!passed.test.has_answer()),
            ..Self::default()
        };
        match &input.origin {
            Origin::Sample(_) => coverage.samples = 1,
            Origin::Stored(_) | Origin::Given(_) => coverage.given = 1,
            Origin::Generated { .. } | Origin::Remembered => coverage.generated = 1,
            Origin::Spec(made) => {
                coverage.generated = 1;
                coverage.from_spec = 1;
                coverage.has_maximum = made.scale == Some(jailbreak_spec::Scale::AllMaximum);
                if passed.test.has_answer() {
                    coverage.ranges.add(&made.coverage);
                } else {
                    coverage.unanswered_ranges.add(&made.coverage);
                }
            }
        }
        coverage
    }

    fn add(&mut self, other: &Self) {
        self.samples += other.samples;
        self.given += other.given;
        self.generated += other.generated;
        self.from_spec += other.from_spec;
        self.unanswered += other.unanswered;
        self.ranges.add(&other.ranges);
        self.unanswered_ranges.add(&other.unanswered_ranges);
        self.has_maximum |= other.has_maximum;
        self.smallest_bytes = self
            .smallest_bytes
            .into_iter()
            .chain(other.smallest_bytes)
            .min();
        self.largest_bytes = self.largest_bytes.max(other.largest_bytes);
    }
}
