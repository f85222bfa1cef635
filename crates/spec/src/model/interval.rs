//! The least and the greatest value that a term can have.

use super::structure::{Structure, VariableId};
use super::term::{Operation, Term};

const INFINITY: i128 = i128::MAX;

/// Anything as large as this has come from [`INFINITY`], or might as well have.
const HUGE: i128 = INFINITY / 4;

/// Both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self {
        low: -INFINITY,
        high: INFINITY,
    };

    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Self {
        Self {
            low: low.into(),
            high: high.into(),
        }
    }

    pub fn point(value: impl Into<i128> + Copy) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    pub fn has_low(self) -> bool {
        self.low > -HUGE
    }

    pub fn has_high(self) -> bool {
        self.high < HUGE
    }

    pub fn contains(self, value: impl Into<i128>) -> bool {
        (self.low..=self.high).contains(&value.into())
    }

    /// How far apart its ends are.
    pub fn width(self) -> i128 {
        self.high.saturating_sub(self.low)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// As [`Self::intersection`], but never empty: if the two do not meet, it
    /// is the end of this one that is nearer to `other`.
    pub fn narrowed_to(self, other: Self) -> Self {
        let low = other.low.max(self.low).min(self.high);
        Self::new(low, other.high.min(self.high).max(low))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Its value that is nearest to `value`. It must lie within 64 bits.
    pub fn nearest(self, value: impl Into<i128>) -> i64 {
        value.into().min(self.high).max(self.low) as i64
    }

    /// The values of x for which `coefficient` × x + `rest` ≤ 0.
    pub fn solving(coefficient: i128, rest: i128) -> Self {
        match coefficient {
            0 if rest <= 0 => Self::ALL,
            0 => Self::new(1, 0),
            1 => Self::new(-INFINITY, rest.saturating_neg()),
            -1 => Self::new(rest, INFINITY),
            2.. => Self::new(-INFINITY, rest.saturating_neg().div_euclid(coefficient)),
            ..-1 => {
                let below = rest
                    .saturating_neg()
                    .div_euclid(coefficient.saturating_neg());
                Self::new(-below, INFINITY)
            }
        }
    }

    /// As [`Self::solving`], for some values in these intervals.
    pub fn solving_for_some(coefficient: Self, rest: Self) -> Self {
        if coefficient.contains(0) || !rest.has_low() {
            return Self::ALL;
        }
        Self::solving(coefficient.low, rest.low).hull(Self::solving(coefficient.high, rest.low))
    }

    fn apply(self, operation: Operation, right: Self) -> Self {
        match operation {
            Operation::Equals => Self::new(0, 1),
            _ if self.is_point() && right.is_point() => self.at_corners(operation, right),
            Operation::Remainder if right.low > 0 => Self::new(0, right.high - 1),
            Operation::Divide if right.low > 0 => {
                let quotient = self.at_corners(operation, right);
                Self::new(
                    if self.has_low() {
                        quotient.low
                    } else {
                        -INFINITY
                    },
                    if self.has_high() {
                        quotient.high
                    } else {
                        INFINITY
                    },
                )
            }
            Operation::Power if self.low >= 0 && right.low >= 0 => {
                self.at_corners(operation, right)
            }
            Operation::Remainder | Operation::Divide | Operation::Power => Self::ALL,
            Operation::Add => Self::new(
                if self.has_low() && right.has_low() {
                    self.low.saturating_add(right.low)
                } else {
                    -INFINITY
                },
                if self.has_high() && right.has_high() {
                    self.high.saturating_add(right.high)
                } else {
                    INFINITY
                },
            ),
            Operation::Multiply | Operation::Min | Operation::Max => {
                self.at_corners(operation, right)
            }
        }
    }

    fn at_corners(self, operation: Operation, right: Self) -> Self {
        let [at_low, at_high] = [self.low, self.high].map(|left| {
            Self::point(operation.apply(left, right.low))
                .hull(Self::point(operation.apply(left, right.high)))
        });
        at_low.hull(at_high)
    }
}

impl Term {
    /// It holds every value of the term, if `range` does for each variable.
    pub fn interval(
        &self,
        structure: &Structure,
        range: &dyn Fn(VariableId) -> Interval,
    ) -> Interval {
        match self {
            Self::Constant(value) => Interval::point(*value),
            Self::Variable(variable) => range(*variable),
            Self::Position(scope) => {
                let length = structure.scopes[*scope].length.interval(structure, range);
                Interval::new(1, length.high.max(1))
            }
            Self::Binary(operation, operands) => {
                let [left, right] = operands
                    .each_ref()
                    .map(|each| each.interval(structure, range));
                left.apply(*operation, right)
            }
            Self::Sum(..) => Interval::ALL,
        }
    }
}
