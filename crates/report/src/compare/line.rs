//! One ratio of a comparison, and whether it is a regression.

use super::ratio::Ratio;
use crate::saved::{Name, Unit};

/// With fewer pairs, the spread of the samples says too little about the noise.
pub(super) const LEAST_PAIRS: usize = 5;

/// One solver or program on one family, or on all.
pub struct Line {
    pub solver: Name,
    pub unit: Unit,
    /// `None` for all families.
    pub family: Option<Name>,
    /// Maps or files behind the ratio.
    pub pairs: usize,
    /// New time over old, with any drift taken out. For the reference itself, it
    /// is as measured.
    pub ratio: Ratio,
    /// New instructions over old, if they were counted.
    pub instruction_ratio: Option<f64>,
    /// Whether it is significantly slower by more than the threshold.
    pub is_regression: bool,
}

/// A ratio, and how many pairs of times it comes from.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub ratio: Ratio,
    pub pairs: usize,
}

impl Estimate {
    /// `limit` is the greatest ratio that is not a regression.
    pub fn is_regression(self, limit: f64) -> bool {
        self.pairs >= LEAST_PAIRS && self.ratio.is_significantly_above(limit)
    }
}

impl Line {
    pub(super) fn new(
        solver: &Name,
        unit: Unit,
        family: Option<&Name>,
        estimate: Estimate,
        limit: f64,
    ) -> Self {
        Self {
            solver: solver.clone(),
            unit,
            family: family.cloned(),
            pairs: estimate.pairs,
            ratio: estimate.ratio,
            instruction_ratio: None,
            is_regression: estimate.is_regression(limit),
        }
    }

    /// Its family, or `all`.
    pub fn family_name(&self) -> &str {
        self.family.as_deref().unwrap_or("all")
    }

    /// Whether `other` is of the same solver or program.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        self.solver == other.solver && self.unit == other.unit
    }
}
