//! Combining the repeats of one solution on one case.

use jailbreak_harness::Verdict;

use super::times::log_time;
use crate::saved::{TimingRow, Unit};

/// The mean logarithm of a solver's times in `case`, over its repeats that
/// passed. Returns `None` if none did.
pub(crate) fn mean_log_time(case: &[TimingRow], solver: &str) -> Option<f64> {
    let mut sum = 0.0;
    let mut count = 0;
    for row in case {
        if *row.solver == *solver && row.unit == Unit::Map && row.status == Verdict::Pass {
            sum += log_time(row.nanoseconds);
            count += 1;
        }
    }
    (count > 0).then(|| sum / f64::from(count))
}

/// Whether `row` is the fastest of its solver's rows in `case`. On a tie, the
/// first is.
pub(super) fn is_fastest_repeat(row: &TimingRow, case: &[TimingRow]) -> bool {
    let repeats = case.iter().filter(|other| other.solver == row.solver);
    repeats.min_by_key(|repeat| repeat.nanoseconds) == Some(row)
}
