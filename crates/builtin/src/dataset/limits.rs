//! The limits of a package.

use std::time::Duration;

use jailbreak_harness::Limits;

use crate::constraints::Constraints;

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
