//! Integer arithmetic over variables.

use super::structure::{ScopeId, VariableId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Constant(i128),
    Variable(VariableId),
    /// The number of a row in its group, from 1.
    Position(ScopeId),
    Binary(Operation, Box<[Term; 2]>),
    /// Over the rows of this scope that lie under the current row.
    Sum(ScopeId, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Add,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// 1 or 0.
    Equals,
}

/// `coefficient` × something + `rest`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Linear {
    pub coefficient: Term,
    pub rest: Term,
}

impl Operation {
    /// It saturates. Division by 0 gives 0, and leaves all as the remainder.
    pub fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div_euclid(right).unwrap_or(0),
            Self::Remainder => left.checked_rem_euclid(right).unwrap_or(left),
            Self::Power if right < 0 => 0,
            Self::Power => left.saturating_pow(right.try_into().unwrap_or(u32::MAX)),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Equals => i128::from(left == right),
        }
    }
}

impl Term {
    /// Constants are folded.
    pub fn binary(operation: Operation, left: Self, right: Self) -> Self {
        use Operation::{Add, Multiply};
        use Term::Constant;
        match (operation, left, right) {
            (_, Constant(left), Constant(right)) => Constant(operation.apply(left, right)),
            (Multiply, Constant(0), _) | (Multiply, _, Constant(0)) => Constant(0),
            (Add, Constant(0), other)
            | (Add, other, Constant(0))
            | (Multiply, Constant(1), other)
            | (Multiply, other, Constant(1)) => other,
            (_, left, right) => Self::Binary(operation, [left, right].into()),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self::binary(Operation::Add, self, other)
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.scaled(-1))
    }

    pub fn times(self, other: Self) -> Self {
        Self::binary(Operation::Multiply, self, other)
    }

    /// A minimum or a maximum stays outermost, where a bound can be read off
    /// it.
    pub fn scaled(self, factor: i128) -> Self {
        let Self::Binary(operation @ (Operation::Min | Operation::Max), operands) = self else {
            return self.times(Self::Constant(factor));
        };
        let is_max = (operation == Operation::Max) == (factor >= 0);
        let [left, right] = operands.map(|operand| operand.scaled(factor));
        Self::binary(
            if is_max {
                Operation::Max
            } else {
                Operation::Min
            },
            left,
            right,
        )
    }

    pub fn as_constant(&self) -> Option<i128> {
        match *self {
            Self::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// Itself, and every term inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut visited = 0;
        while let Some(&part) = parts.get(visited) {
            match part {
                Self::Binary(_, operands) => parts.extend(operands.iter()),
                Self::Sum(_, addend) => parts.push(addend),
                _ => {}
            }
            visited += 1;
        }
        parts
    }

    /// Each once.
    pub fn variables(&self) -> Vec<VariableId> {
        let mut all = Vec::new();
        for part in self.parts() {
            if let Self::Variable(variable) = part {
                all.push(*variable);
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    pub fn sums(&self) -> Vec<&Self> {
        let mut parts = self.parts();
        parts.retain(|part| matches!(part, Self::Sum(..)));
        parts
    }

    pub fn contains(&self, part: &Self) -> bool {
        self.parts().contains(&part)
    }

    /// With `new` wherever it has `old`.
    pub fn replaced(&self, old: &Self, new: &Self) -> Self {
        match self {
            _ if self == old => new.clone(),
            Self::Binary(operation, operands) => {
                let [left, right] = operands.each_ref().map(|each| each.replaced(old, new));
                Self::binary(*operation, left, right)
            }
            Self::Sum(scope, addend) => Self::Sum(*scope, addend.replaced(old, new).into()),
            _ => self.clone(),
        }
    }

    /// `None` unless it is linear in `unknown`.
    pub fn linear_in(&self, unknown: &Self) -> Option<Linear> {
        if self == unknown {
            return Some(Linear {
                coefficient: Self::Constant(1),
                rest: Self::Constant(0),
            });
        }
        if !self.contains(unknown) {
            return Some(Linear {
                coefficient: Self::Constant(0),
                rest: self.clone(),
            });
        }
        let Self::Binary(operation, operands) = self else {
            return None;
        };
        let left = operands[0].linear_in(unknown)?;
        let right = operands[1].linear_in(unknown)?;
        match operation {
            Operation::Add => Some(Linear {
                coefficient: left.coefficient.plus(right.coefficient),
                rest: left.rest.plus(right.rest),
            }),
            Operation::Multiply if right.is_flat() => Some(left.times(&right.rest)),
            Operation::Multiply if left.is_flat() => Some(right.times(&left.rest)),
            _ => None,
        }
    }
}

impl Linear {
    /// Whether it does not depend on the unknown.
    pub fn is_flat(&self) -> bool {
        self.coefficient == Term::Constant(0)
    }

    fn times(self, factor: &Term) -> Self {
        Self {
            coefficient: self.coefficient.times(factor.clone()),
            rest: self.rest.times(factor.clone()),
        }
    }
}
