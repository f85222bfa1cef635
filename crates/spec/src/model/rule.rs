//! Constraints in a form that can be checked.

use std::sync::Arc;

use super::lower::Lowering;
use super::properties;
use super::structure::{ScopeId, Structure, VariableId};
use super::term::Term;
use crate::error::{Mistake, Place};
use crate::syntax::{Claim, Comparison, Constraint, Expression, Name};

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub source: Source,
    /// Each row of this scope meets the rule or breaks it.
    pub scope: ScopeId,
    pub demand: Demand,
}

/// The constraint that a rule is from.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub place: Place,
    pub text: Arc<str>,
}

#[derive(Clone, Debug)]
pub(crate) enum Demand {
    Compare(Term, Comparison, Term),
    /// No two rows of a group have the same values.
    Distinct(Vec<VariableId>),
    /// The same, where the two values of a row count in either order.
    DistinctEdges([VariableId; 2]),
    /// As [`Self::Distinct`]. Other rules give its bounds.
    Permutation(VariableId),
    Sorted(VariableId, Direction),
    Connected(Edges),
    Matched(Matching),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Ascending,
    Descending,
}

#[derive(Clone, Debug)]
pub(crate) struct Edges {
    pub vertices: Term,
    /// The number of the first vertex.
    pub base: i64,
    pub ends: [VariableId; 2],
}

/// Each row of one alternative takes away an earlier row of another.
#[derive(Clone, Debug)]
pub(crate) struct Matching {
    pub giver: ScopeId,
    pub taker: ScopeId,
    /// Their values that must be equal, in the same order.
    pub keys: Option<[VariableId; 2]>,
}

impl Demand {
    pub fn variables(&self) -> Vec<VariableId> {
        match self {
            Self::Compare(left, _, right) => [left.variables(), right.variables()].concat(),
            Self::Distinct(columns) => columns.clone(),
            Self::DistinctEdges(ends) => ends.to_vec(),
            Self::Permutation(column) | Self::Sorted(column, _) => vec![*column],
            Self::Connected(edges) => edges.vertices.variables(),
            Self::Matched(matching) => matching.keys.into_iter().flatten().collect(),
        }
    }
}

impl Rule {
    /// The rules of `constraint`, which is one of `all`.
    pub fn lower(
        constraint: &Constraint,
        all: &[Constraint],
        structure: &Structure,
    ) -> Result<Vec<Self>, Mistake> {
        let source = Source {
            place: constraint.place,
            text: constraint.claim.to_string().into(),
        };
        let mut rules = Vec::new();
        match &constraint.claim {
            Claim::Chain(..) => {
                for (left, comparison, right) in constraint.claim.links() {
                    rules.extend(compare(structure, &source, left, comparison, right)?);
                }
            }
            // Reading checks these.
            Claim::Alphabet(names, _) | Claim::Words(names, _) => {
                for name in names {
                    let home = homes(structure, &[name])[0];
                    Lowering::within(structure, home).variable(name)?;
                }
            }
            Claim::Property(property, arguments) => {
                for home in homes(structure, &constraint.claim.names()) {
                    let lowering = Lowering::within(structure, home);
                    rules.extend(properties::lower(
                        lowering, &source, *property, arguments, all,
                    )?);
                }
            }
        }
        Ok(rules)
    }
}

fn compare(
    structure: &Structure,
    source: &Source,
    left: &Expression,
    comparison: Comparison,
    right: &Expression,
) -> Result<Vec<Rule>, Mistake> {
    let mut rules = Vec::new();
    for home in homes(structure, &[left.names(), right.names()].concat()) {
        let lowering = Lowering::within(structure, home);
        ensure_clear(lowering, left, comparison, right)?;
        let left = lowering.lower(left)?;
        let right = lowering.lower(right)?;
        let scope = lowering.join(left.scope, right.scope, source.place)?;
        for sum in [left.term.sums(), right.term.sums()].concat() {
            if let Term::Sum(rows, _) = *sum
                && rows != ScopeId::FILE
                && !structure.encloses(scope, structure.parent(rows))
            {
                let message = "a sum or a count can be compared only with values outside its list";
                return Err(Mistake::new(source.place, message));
            }
        }
        let decimals = left.decimals.max(right.decimals);
        let demand = Demand::Compare(left.at(decimals), comparison, right.at(decimals));
        rules.push(Rule {
            source: source.clone(),
            scope,
            demand,
        });
    }
    Ok(rules)
}

/// Refuses what a statement means in another way than a spec would.
fn ensure_clear(
    lowering: Lowering<'_>,
    left: &Expression,
    comparison: Comparison,
    right: &Expression,
) -> Result<(), Mistake> {
    match (left, comparison, right) {
        (Expression::Name(first), _, Expression::Name(second)) if first.text == second.text => {
            let message = format!(
                "this compares each {first} with itself; to compare it with the \
                 others, write distinct({first}) or sorted({first})"
            );
            Err(Mistake::new(second.place, message))
        }
        (
            _,
            Comparison::Less | Comparison::AtMost | Comparison::Equal,
            Expression::Bars(place, inner),
        )
        | (Expression::Bars(place, inner), Comparison::Equal, _) => match &**inner {
            Expression::Name(name) if !lowering.is_string(name) => {
                let message = format!(
                    "if {name} is a string, give its alphabet, as in `{name} in \
                     [a-z]`; if it is a number, write abs({name})"
                );
                Err(Mistake::new(*place, message))
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

/// The innermost scope of `names`: one for each alternative that has them all,
/// and never none.
fn homes(structure: &Structure, names: &[&Name]) -> Vec<ScopeId> {
    let declared: Vec<Vec<ScopeId>> = names
        .iter()
        .map(|name| structure.named(&name.text))
        .filter(|variables| !variables.is_empty())
        .map(|variables| {
            variables
                .into_iter()
                .map(|each| structure.scope_of(each))
                .collect()
        })
        .collect();
    let mut homes: Vec<ScopeId> = declared.concat();
    homes.sort_unstable();
    homes.dedup();
    homes.retain(|&home| {
        let mut each_name = declared.iter();
        each_name.all(|scopes| scopes.iter().any(|&scope| structure.encloses(scope, home)))
    });
    if homes.is_empty() {
        homes.push(ScopeId::FILE);
    }
    homes
}
