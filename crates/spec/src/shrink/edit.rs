//! The edits that shrinking tries, each kind from the boldest down.

use super::column::ColumnChange;
use super::cut::Cut;
use crate::decimal::power_of_ten;
use crate::input::Input;
use crate::make::Scale;
use crate::model::{Demand, VariableId};
use crate::spec::Spec;

/// Single values are changed only in so many rows of a column. A longer one has
/// to be cut first.
const MOST_ROWS: usize = 64;

const FRESH_INPUTS: u64 = 240;

/// An input with no more values than this is not worth replacing.
const FEW_VALUES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub(super) enum EditKind {
    Cuts,
    Columns,
    CutsWithRaise,
    Values,
    Fresh,
}

#[derive(Clone)]
pub(super) enum Edit {
    Cut(Cut),
    /// The same change to all these columns, as if they were one.
    Columns(Vec<VariableId>, ColumnChange),
    /// An overflow needs a large sum, which fewer values give only if they are
    /// larger.
    CutAndRaise(Cut, Vec<VariableId>),
    Set {
        variable: VariableId,
        row: usize,
        value: i64,
    },
    Fresh(u64, Scale),
}

impl EditKind {
    /// How much its wasted effort counts against it. Cuts gain the most.
    pub fn handicap(self) -> usize {
        match self {
            Self::Cuts | Self::Fresh => 1,
            Self::Columns => 2,
            Self::CutsWithRaise | Self::Values => 5,
        }
    }

    pub fn edits(self, spec: &Spec, input: &Input) -> Vec<Edit> {
        match self {
            Self::Cuts => Cut::all(spec, input).into_iter().map(Edit::Cut).collect(),
            Self::Columns => column_edits(spec),
            Self::CutsWithRaise => raising_edits(spec, input),
            Self::Values => value_edits(spec, input),
            Self::Fresh => {
                let scales = [Scale::Tiny, Scale::Tiny, Scale::Small, Scale::Medium];
                let seeds = (0..FRESH_INPUTS).zip(scales.into_iter().cycle());
                // These are far from the seeds that a search has tried.
                seeds
                    .map(|(seed, scale)| Edit::Fresh(!seed, scale))
                    .collect()
            }
        }
    }
}

impl Edit {
    /// The result meets the spec.
    pub fn apply(&self, spec: &Spec, input: &Input) -> Option<Input> {
        let mut draft = input.clone();
        match self {
            Self::Cut(cut) => cut.apply(spec, &mut draft),
            Self::Columns(variables, change) => change.apply(spec, variables, &mut draft),
            Self::CutAndRaise(cut, variables) => {
                cut.apply(spec, &mut draft);
                ColumnChange::Greatest.apply(spec, variables, &mut draft);
            }
            Self::Set {
                variable,
                row,
                value,
            } => draft.columns[*variable][*row] = *value,
            Self::Fresh(_, _) if input.values() <= FEW_VALUES => return None,
            Self::Fresh(seed, scale) => return spec.generate(*seed, *scale),
        }
        if draft == *input {
            return None;
        }
        // Repair would change these rows, but deleting them is simpler.
        for rule in &spec.rules {
            if let (
                Self::Cut(_),
                Demand::Distinct(_) | Demand::DistinctEdges(_) | Demand::Matched(_),
            ) = (self, &rule.demand)
            {
                draft.delete_rows_breaking(rule);
            }
        }
        spec.repair(&draft, 0)
    }
}

/// The variables that are not sizes.
fn value_columns(spec: &Spec) -> Vec<VariableId> {
    let mut all = spec.order.clone();
    all.retain(|&variable| !spec.guides.each[variable].is_size);
    all
}

/// All the numbers that are not sizes or indices together, and then each alone.
fn amount_sets(spec: &Spec) -> Vec<Vec<VariableId>> {
    let mut amounts = value_columns(spec);
    amounts.retain(|&variable| {
        let guide = &spec.guides.each[variable];
        spec.structure.variables[variable].is_quantity()
            && guide.extents.is_empty()
            && !guide.is_extent
    });
    let mut sets = vec![amounts.clone()];
    if amounts.len() > 1 {
        sets.extend(amounts.into_iter().map(|variable| vec![variable]));
    }
    sets
}

fn column_edits(spec: &Spec) -> Vec<Edit> {
    let mut numbers = value_columns(spec);
    numbers.retain(|&variable| spec.structure.variables[variable].is_quantity());
    let mut sets = amount_sets(spec);
    for set in value_columns(spec)
        .into_iter()
        .map(|variable| vec![variable])
        .chain([numbers])
    {
        if !sets.contains(&set) {
            sets.push(set);
        }
    }
    let mut edits = Vec::new();
    for change in ColumnChange::SIMPLIFYING {
        edits.extend(sets.iter().map(|set| Edit::Columns(set.clone(), change)));
    }
    edits
}

fn raising_edits(spec: &Spec, input: &Input) -> Vec<Edit> {
    let mut edits = Vec::new();
    for cut in Cut::tails(spec, input) {
        edits.extend(
            amount_sets(spec)
                .into_iter()
                .map(|set| Edit::CutAndRaise(cut, set)),
        );
    }
    edits
}

fn value_edits(spec: &Spec, input: &Input) -> Vec<Edit> {
    let mut edits = Vec::new();
    for variable in value_columns(spec) {
        for (row, &own) in input.columns[variable].iter().enumerate().take(MOST_ROWS) {
            let simpler = simpler_values(spec, variable, own).into_iter();
            edits.extend(simpler.map(|value| Edit::Set {
                variable,
                row,
                value,
            }));
        }
    }
    edits
}

/// A large number is only rounded. Finding the least that fails would take many
/// runs, and would be no easier to read.
fn simpler_values(spec: &Spec, variable: VariableId, own: i64) -> Vec<i64> {
    const LARGE: u64 = 100;
    let members = &spec.structure.variables[variable].members;
    let range = spec.guides.each[variable].range;
    let mut values = members.iter().copied().take(2).collect::<Vec<_>>();
    if members.is_empty() {
        let sign = own.signum();
        let unit = power_of_ten(own.unsigned_abs().max(1).ilog10()) as i64;
        let simplest = range.nearest(0);
        values = vec![
            simplest,
            simplest.saturating_add(sign),
            own / 1000,
            own / 10,
        ];
        values.extend([sign * unit, own / unit * unit, own / 2]);
        if own.unsigned_abs() <= LARGE {
            values.push(own - sign);
        }
    }
    values.retain(|&value| range.contains(value) && value.unsigned_abs() < own.unsigned_abs());
    values.dedup();
    values
}
