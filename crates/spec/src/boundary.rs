//! The boundary values of a spec: the ways in which an input can just meet a
//! constraint.

use std::fmt;

use crate::decimal::Decimal;
use crate::error::Place;
use crate::input::Input;
use crate::model::{Demand, Rule, Source, Term, VariableId};
use crate::spec::Spec;
use crate::syntax::{Claim, Comparison, Constraint, Expression};

/// It displays as an equation, such as `N = 1` or `K = N-1`. It may be that no
/// input reaches it.
#[derive(Clone, Debug)]
pub struct Boundary(Rule);

impl Boundary {
    /// `input` must be from the same spec.
    pub fn is_reached_by(&self, input: &Input) -> bool {
        let rule = &self.0;
        input.rows_breaking(rule).count() < input.rows(rule.scope)
    }

    /// Its variable, if it says no more than that this has some constant value.
    fn only_variable(&self) -> Option<VariableId> {
        let Demand::Compare(left, _, right) = &self.0.demand else {
            return None;
        };
        let difference = left.clone().minus(right.clone());
        let is_plain = difference
            .parts()
            .iter()
            .all(|part| !matches!(part, Term::Sum(..) | Term::Position(_)));
        match difference.variables()[..] {
            [variable] if is_plain => Some(variable),
            _ => None,
        }
    }
}

impl fmt::Display for Boundary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.source.text)
    }
}

impl Spec {
    /// Both ends of each size and of each independent number, and then every
    /// other inequality as an equation.
    pub fn boundaries(&self) -> Vec<Boundary> {
        let mut stated = self.stated_boundaries();
        let relations = stated.iter().filter(|each| each.only_variable().is_none());
        let related: Vec<VariableId> = relations
            .flat_map(|relation| relation.0.demand.variables())
            .collect();
        let mut ranged: Vec<VariableId> = self.structure.variables.keys().collect();
        ranged.retain(|&each| {
            self.is_own_quantity(each) && (self.is_dimension(each) || !related.contains(&each))
        });
        stated.retain(|each| {
            each.only_variable()
                .is_none_or(|own| !ranged.contains(&own))
        });

        let ends = ranged.iter().flat_map(|&variable| self.ends_of(variable));
        ends.chain(stated).collect()
    }

    /// The least value first.
    pub(crate) fn ends_of(&self, id: VariableId) -> Vec<Boundary> {
        let variable = &self.structure.variables[id];
        let guide = &self.guides.each[id];
        let ends = match [guide.range.low, guide.range.high] {
            [low, high] if low == high => vec![],
            [low, _] if guide.is_open_ended() => vec![low],
            both => both.into(),
        };
        let boundaries = ends.into_iter().map(|units| {
            let decimals = variable.decimals();
            let value = Decimal { units, decimals };
            Boundary(Rule {
                source: Source {
                    place: variable.place,
                    text: format!("{} = {value}", self.quantity_name(id)).into(),
                },
                scope: variable.scope,
                demand: Demand::Compare(
                    Term::Variable(id),
                    Comparison::Equal,
                    Term::Constant(units),
                ),
            })
        });
        boundaries.collect()
    }

    /// One for each link of each chain of inequalities.
    fn stated_boundaries(&self) -> Vec<Boundary> {
        let all = &self.document.constraints;
        let links = all.iter().flat_map(|constraint| constraint.claim.links());
        links
            .filter_map(|(left, comparison, right)| self.equation(left, comparison, right))
            .filter_map(|equation| Rule::lower(&equation, all, &self.structure).ok())
            .flatten()
            .filter(|rule| !rule.demand.variables().is_empty())
            .map(Boundary)
            .collect()
    }

    /// What holds where an inequality only just does. There is none if that is
    /// strict and has a real number.
    fn equation(
        &self,
        left: &Expression,
        comparison: Comparison,
        right: &Expression,
    ) -> Option<Constraint> {
        let offset = match comparison {
            Comparison::Less => -1,
            Comparison::AtMost | Comparison::AtLeast => 0,
            Comparison::Greater => 1,
            Comparison::Equal | Comparison::Unequal => return None,
        };
        if offset != 0 && (self.has_real(left) || self.has_real(right)) {
            return None;
        }
        let sides = if left.names().is_empty() {
            [right.clone(), left.clone().offset_by(-offset)]
        } else {
            [left.clone(), right.clone().offset_by(offset)]
        };
        Some(Constraint {
            place: Place::default(),
            claim: Claim::Chain(sides.map(|side| vec![side]).into(), vec![Comparison::Equal]),
        })
    }

    fn has_real(&self, expression: &Expression) -> bool {
        let names = expression.names().into_iter();
        names
            .flat_map(|name| self.structure.named(&name.text))
            .any(|variable| self.structure.variables[variable].decimals() > 0)
    }
}
