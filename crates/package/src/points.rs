//! A subtask's points, which must add up exactly.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

/// The default grader of the problem package format prints a score with six
/// decimals.
const SCALE: u64 = 1_000_000;

/// A number with at most six decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Points {
    millionths: u64,
}

impl Points {
    /// `None` if `value` is negative or has more decimals.
    pub fn exactly(value: f64) -> Option<Self> {
        let points = Self::from(value);
        f64::from(points)
            .total_cmp(&value)
            .is_eq()
            .then_some(points)
    }

    pub fn is_zero(self) -> bool {
        self.millionths == 0
    }
}

impl From<f64> for Points {
    fn from(value: f64) -> Self {
        Self {
            millionths: (value * SCALE as f64).round() as u64,
        }
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        points.millionths as Self / SCALE as Self
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self {
            millionths: all.map(|points| points.millionths).sum(),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(values: &[f64]) -> Points {
        values.iter().copied().filter_map(Points::exactly).sum()
    }

    #[test]
    fn decimals_add_up_as_they_are_written() {
        assert_eq!(total(&[0.1, 0.2]).to_string(), "0.3");
        assert_eq!(total(&[33.3, 33.3, 33.4]).to_string(), "100");
        assert_eq!(total(&[0.000_001]).to_string(), "0.000001");
        assert_eq!(
            [0.000_000_1, -1.0, f64::NAN].map(Points::exactly),
            [None; 3]
        );
    }
}
