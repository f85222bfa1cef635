//! What the edits need to know about the problem that a program solves.

use crate::edit::EditKind;
use crate::sum::Sum;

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

    /// The values to try in place of `number`, the likeliest first, each with
    /// the mistake that it would correct.
    ///
    /// This is asked only about numbers large enough to be a size or an
    /// infinity. A small number is always replaced with its neighbours.
    fn alternatives(&self, number: i64) -> Vec<(EditKind, i64)> {
        vec![
            (EditKind::Size, number.saturating_mul(2)),
            (EditKind::Sentinel, self.infinity()),
        ]
    }

    /// A value to use for infinity in place of the largest `int`, which
    /// overflows when anything is added to it.
    fn infinity(&self) -> i64 {
        1_000_000_000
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
