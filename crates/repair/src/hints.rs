//! What the edits need to know about the problem that a program solves.

use crate::sum::Sum;

/// Enough room for a border, a terminator or indices from 1.
const SLACK: i64 = 5;

/// Room for the sizes that statements most often allow.
const USUAL_SIZES: [i64; 2] = [200_005, 1_000_005];

/// No array that is larger than this fits a usual memory limit.
pub(crate) const LARGEST_SIZE: i64 = 50_000_000;

/// A number up to this may be a count that is off by one.
const LARGEST_COUNT: i64 = 1000;

/// The infinity that can be added to in 64 bits.
pub(crate) const LONG_INFINITY: i64 = 1_000_000_000_000_000_000;

/// One that can be doubled in 32 bits, one that only just fits those, and one
/// for 64 bits.
const INFINITIES: [i64; 3] = [1_000_000_000, 2_000_000_000, LONG_INFINITY];

/// Knowledge of one problem, which makes the proposed edits suit its solutions.
///
/// Every method has a default that assumes nothing about the problem.
pub trait Hints: Sync {
    /// Whether a term of `sum` may be a marker such as -1 or infinity, so that
    /// it is worth trying to skip the sum in that case.
    ///
    /// A statement that keeps a total or a minimum is always guarded.
    fn needs_guard(&self, _sum: &Sum<'_>) -> bool {
        false
    }

    /// The values to try in place of the `size` of an array, unless that is
    /// small.
    fn other_sizes(&self, size: i64) -> Vec<i64> {
        let larger = [
            size.saturating_add(SLACK),
            size.saturating_mul(2),
            size.saturating_mul(10),
        ];
        let mut sizes = Vec::from(larger);
        sizes.extend(USUAL_SIZES.into_iter().filter(|&usual| usual > larger[2]));
        sizes.retain(|&each| each <= LARGEST_SIZE);
        sizes
    }

    /// The values to try in place of any other `magnitude` that is not small,
    /// such as that of an infinity.
    fn other_values(&self, magnitude: i64) -> Vec<i64> {
        let mut values = Vec::new();
        if magnitude <= LARGEST_COUNT {
            values.extend([magnitude - 1, magnitude + 1]);
        }
        values.extend(INFINITIES.into_iter().filter(|&each| each > magnitude));
        values.extend(INFINITIES.into_iter().rfind(|&each| each < magnitude / 2));
        values
    }

    /// A value to use for infinity in place of the largest `int`, which
    /// overflows when anything is added to it.
    fn infinity(&self) -> i64 {
        INFINITIES[0]
    }

    /// A value that is larger than any real total, and smaller than any usual
    /// infinity. A guard takes whatever exceeds it for infinity.
    fn infinity_threshold(&self) -> i64 {
        100_000_000
    }

    /// The character with which a solution would blank an array of characters
    /// between cases, if there is one.
    fn blank_character(&self) -> Option<char> {
        None
    }
}

/// The hints for a problem of which nothing is known.
#[derive(Clone, Copy, Debug)]
pub struct NoHints;

impl Hints for NoHints {}
