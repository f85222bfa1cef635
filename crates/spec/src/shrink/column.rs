//! Changes to every value of some columns.

use crate::decimal::power_of_ten;
use crate::input::Input;
use crate::model::VariableId;
use crate::spec::Spec;

#[derive(Clone, Copy)]
pub(super) enum ColumnChange {
    /// The value that is nearest to 0.
    Simplest,
    /// The smallest values that have the same order and the same ties.
    Rank,
    /// The same differences, from the simplest value up.
    Shift,
    Modulo(i64),
    Divide(i64),
    /// A real loses its fraction.
    Truncate,
    Greatest,
}

impl ColumnChange {
    pub const SIMPLIFYING: [Self; 10] = [
        Self::Simplest,
        Self::Rank,
        Self::Truncate,
        Self::Modulo(10),
        Self::Divide(1000),
        Self::Shift,
        Self::Modulo(1000),
        Self::Modulo(2),
        Self::Divide(10),
        Self::Divide(2),
    ];

    /// Repair brings the results back within their bounds.
    pub fn apply(self, spec: &Spec, variables: &[VariableId], draft: &mut Input) {
        let mut present: Vec<i64> = Vec::new();
        if matches!(self, Self::Rank | Self::Shift) {
            present.extend(variables.iter().flat_map(|&each| &draft.columns[each]));
            present.sort_unstable();
            present.dedup();
        }
        let simplest_of_each = variables
            .iter()
            .map(|&each| spec.guides.each[each].range.nearest(0));
        let simplest_of_all = simplest_of_each.max().unwrap_or(0);

        for &id in variables {
            let range = spec.guides.each[id].range;
            let variable = &spec.structure.variables[id];
            let unit = power_of_ten(variable.decimals()) as i64;
            for value in &mut draft.columns[id] {
                *value = match self {
                    Self::Simplest => range.nearest(0),
                    Self::Greatest => range.high as i64,
                    Self::Rank => {
                        let rank = present.partition_point(|other| other < value);
                        let by_rank =
                            simplest_of_all.saturating_add((rank as i64).saturating_mul(unit));
                        variable.members.get(rank).copied().unwrap_or(by_rank)
                    }
                    _ if !variable.members.is_empty() => *value,
                    Self::Shift => value
                        .saturating_sub(present[0])
                        .saturating_add(simplest_of_all),
                    Self::Truncate => *value / unit * unit,
                    Self::Divide(divisor) => *value / divisor,
                    Self::Modulo(modulus) => {
                        let modulus = modulus.saturating_mul(unit);
                        let remainder = *value % modulus;
                        if range.contains(remainder) {
                            remainder
                        } else {
                            remainder.saturating_add(modulus)
                        }
                    }
                };
            }
        }
    }
}
