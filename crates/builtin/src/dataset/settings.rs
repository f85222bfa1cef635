//! What a dataset is to be.

use std::time::Duration;

use jailbreak_fuzz::Status;
use jailbreak_harness::{Limits, Solution};
use jailbreak_package::write::Submission;
use jailbreak_package::{Format, Group};

use crate::constraints::Constraints;
use crate::test_file::TestFile;

const CONTEST_LIMITS: Limits = Limits {
    time: Duration::from_secs(1),
    megabytes: 256,
};

/// The cells of the contest's largest file.
const CONTEST_CELLS: usize = 1_000_000;

// Past that, the limits grow with the largest map. These are the cells for each
// further second, and for each further megabyte.
const CELLS_PER_SECOND: u64 = 1_000_000;
const CELLS_PER_MEGABYTE: u64 = 50_000;

pub struct Dataset<'a> {
    pub seed: u64,
    /// Variants of each random test.
    pub rounds: u32,
    pub constraints: Constraints,
    pub groups: Vec<Group<Constraints>>,
    pub minimize: bool,
    pub format: Format,
    /// Those of a package.
    pub limits: Limits,
    /// Programs that some test must fail.
    pub wrong: Vec<&'a dyn Solution<TestFile>>,
    /// Programs that must pass.
    pub right: Vec<&'a dyn Solution<TestFile>>,
    /// For each wrong program and then each right one, what a package should
    /// hold of it.
    pub submissions: Vec<Option<&'a Submission>>,
    /// How long to search for a test that fails a wrong program.
    pub search_time: Duration,
    pub status: Status<'a>,
}

impl Dataset<'_> {
    /// The most files that `--minimize` leaves in a set or a group.
    pub const MINIMIZED_FILES: usize = 8;
}

/// The contest's limits, or enough for the textbook solution on larger files.
pub fn default_limits(constraints: &Constraints) -> Limits {
    let (height, width) = constraints.size.largest();
    if height * width * constraints.cases <= CONTEST_CELLS {
        return CONTEST_LIMITS;
    }
    let area = (height * width) as u64;
    Limits {
        time: 2 * CONTEST_LIMITS.time + Duration::from_secs(area / CELLS_PER_SECOND),
        megabytes: CONTEST_LIMITS.megabytes + area / CELLS_PER_MEGABYTE,
    }
}
