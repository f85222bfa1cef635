//! The special cases of a spec, which solutions tend to forget: a boundary value,
//! or equal values in a list.

use std::fmt;

use foldhash::HashSet;

use crate::boundary::Boundary;
use crate::input::Input;
use crate::model::{ScopeId, VariableId};
use crate::spec::Spec;

/// It displays as it completes "when ...".
#[derive(Clone, Debug)]
pub struct SpecialCase(Condition);

#[derive(Clone, Debug)]
enum Condition {
    /// At least one of these is reached.
    Boundaries(Vec<Boundary>),
    TwoEqual(List),
    AllEqual(List),
}

#[derive(Clone, Debug)]
struct List {
    variable: VariableId,
    name: String,
}

impl Spec {
    /// Each boundary, each two sizes of which one is least, and the equal values of
    /// each list of numbers.
    pub fn special_cases(&self) -> Vec<SpecialCase> {
        let boundaries = self.boundaries().into_iter();
        let mut conditions: Vec<Condition> = boundaries
            .map(|each| Condition::Boundaries(vec![each]))
            .collect();

        let dimensions = self.dimensions().into_iter();
        let least: Vec<Boundary> = dimensions
            .filter_map(|size| self.ends_of(size).into_iter().next())
            .collect();
        for (index, first) in least.iter().enumerate() {
            let pairs = least[index + 1..]
                .iter()
                .map(|second| vec![first.clone(), second.clone()]);
            conditions.extend(pairs.map(Condition::Boundaries));
        }

        for (variable, declared) in self.structure.variables.iter_enumerated() {
            if declared.scope != ScopeId::FILE && declared.is_quantity() && !declared.is_length() {
                let name = declared.label();
                let list = List { variable, name };
                conditions.extend([Condition::AllEqual(list.clone()), Condition::TwoEqual(list)]);
            }
        }
        conditions.into_iter().map(SpecialCase).collect()
    }
}

impl SpecialCase {
    /// `input` must be from the same spec.
    pub fn holds_for(&self, input: &Input) -> bool {
        match &self.0 {
            Condition::Boundaries(any) => any.iter().any(|each| each.is_reached_by(input)),
            Condition::TwoEqual(list) => list.distinct_values(input) < list.values(input).len(),
            Condition::AllEqual(list) => {
                list.distinct_values(input) == 1 && list.values(input).len() > 1
            }
        }
    }
}

impl List {
    fn values<'a>(&self, input: &'a Input) -> &'a [i64] {
        &input.columns[self.variable]
    }

    fn distinct_values(&self, input: &Input) -> usize {
        self.values(input).iter().collect::<HashSet<_>>().len()
    }
}

impl fmt::Display for SpecialCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Condition::Boundaries(any) => {
                let equations: Vec<String> = any.iter().map(Boundary::to_string).collect();
                f.write_str(&equations.join(" or "))
            }
            Condition::TwoEqual(list) => write!(f, "two values of {} are equal", list.name),
            Condition::AllEqual(list) => write!(f, "all values of {} are equal", list.name),
        }
    }
}
