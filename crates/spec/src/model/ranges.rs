//! The least and the greatest value of each variable, whatever the others are.

use typed_index_collections::TiVec;

use super::inequality::{Inequality, eliminate};
use super::interval::Interval;
use super::rule::{Demand, Rule, Source};
use super::structure::{Notation, Structure, VariableId};
use super::term::Term;
use crate::decimal::Decimal;
use crate::error::Mistake;
use crate::limits::MOST_INPUT_BYTES;
use crate::syntax::Comparison;

/// Narrowing settles in a few passes, except around a cycle such as `A < B < A`,
/// which elimination finds.
const MOST_PASSES: usize = 32;

/// How long a `repeat until` or an `A[]` may be if the spec does not say.
pub(super) const MOST_ROUNDS: i128 = MOST_INPUT_BYTES as i128;

pub(super) struct Ranges<'a> {
    pub structure: &'a Structure,
    pub each: TiVec<VariableId, Interval>,
    /// Those of the rules, and those that follow from them.
    pub inequalities: Vec<Inequality>,
}

impl<'a> Ranges<'a> {
    /// Fails if a variable lacks a bound or has no possible value. A bound that
    /// is only understood is added to `rules`.
    pub fn find(structure: &'a Structure, rules: &mut Vec<Rule>) -> Result<Self, Mistake> {
        let listed = structure
            .variables
            .iter()
            .map(|variable| match variable.members[..] {
                [] => Interval::ALL,
                [only] => Interval::point(only),
                [first, .., last] => Interval::new(first, last),
            });
        let mut ranges = Self {
            structure,
            each: listed.collect(),
            inequalities: rules.iter().flat_map(Inequality::from_rule).collect(),
        };
        ranges.narrow()?;
        for variable in structure.in_order() {
            let understood = ranges.understood_bounds(variable);
            if !understood.is_empty() {
                ranges
                    .inequalities
                    .extend(understood.iter().flat_map(Inequality::from_rule));
                rules.extend(understood);
                ranges.narrow()?;
            }
        }

        let totals = ranges.inequalities.iter();
        let of_totals: Vec<Inequality> = totals
            .flat_map(|each| each.consequences_of_total(&ranges))
            .collect();
        ranges.inequalities.extend(of_totals);
        ranges.narrow()?;
        let mut all = ranges.inequalities.clone();
        eliminate(&mut all, &ranges);
        ranges.inequalities = all;
        ranges.narrow()?;
        ranges.ensure_bounded()?;
        Ok(ranges)
    }

    pub fn interval(&self, term: &Term) -> Interval {
        term.interval(self.structure, &|variable| self.each[variable])
    }

    /// A rule of a list says nothing while the list is empty, so it narrows only
    /// the variables of that list.
    fn narrow(&mut self) -> Result<(), Mistake> {
        let mut bounds = Vec::new();
        for inequality in &self.inequalities {
            for variable in inequality.term.variables() {
                if self.structure.scope_of(variable) == inequality.scope {
                    let linear = inequality.linear_in(variable);
                    bounds.extend(linear.map(|linear| (variable, linear, inequality)));
                }
            }
        }
        for _ in 0..MOST_PASSES {
            let before = self.each.clone();
            for (variable, linear, inequality) in &bounds {
                let coefficient = self.interval(&linear.coefficient);
                let allowed = Interval::solving_for_some(coefficient, self.interval(&linear.rest));
                let narrowed = self.each[*variable].intersection(allowed);
                if narrowed.is_empty() {
                    return Err(self.contradiction(inequality, *variable));
                }
                self.each[*variable] = narrowed;
            }
            if self.each == before {
                break;
            }
        }
        match self
            .inequalities
            .iter()
            .find(|each| self.interval(&each.term).low > 0)
        {
            Some(never) => Err(cannot_hold(&never.source, "")),
            None => Ok(()),
        }
    }

    fn contradiction(&self, inequality: &Inequality, variable: VariableId) -> Mistake {
        let range = self.each[variable];
        let variable = &self.structure.variables[variable];
        let mut sides = Vec::new();
        for (word, units, is_known) in [
            ("least", range.low, range.has_low()),
            ("most", range.high, range.has_high()),
        ] {
            if is_known {
                let decimals = variable.decimals();
                sides.push(format!("at {word} {}", Decimal { units, decimals }));
            }
        }
        let reason = format!(
            ", since {} must be {}",
            variable.label(),
            sides.join(" and ")
        );
        cannot_hold(
            &inequality.source,
            if sides.is_empty() { "" } else { &reason },
        )
    }

    /// Bounds for the sides of `variable` that have none of their own. In
    /// `1 <= A <= N`, a statement means that N is at least 1 too. A length is
    /// at least 1 unless the spec allows 0.
    fn understood_bounds(&self, id: VariableId) -> Vec<Rule> {
        let variable = &self.structure.variables[id];
        let range = self.each[id];
        if range.has_low() && range.has_high() {
            return Vec::new();
        }
        let mut understood = Interval::ALL;
        for linear in self
            .inequalities
            .iter()
            .filter_map(|each| each.linear_in(id))
        {
            let coefficient = self.interval(&linear.coefficient);
            let allowed = Interval::solving_for_some(coefficient, self.interval(&linear.rest));
            understood = understood.intersection(allowed);
        }
        if variable.is_length() {
            understood.low = understood.low.max(1);
        }
        if matches!(variable.notation, Notation::Rounds | Notation::Elements) {
            understood.high = understood.high.min(MOST_ROUNDS);
        }

        let mut rules = Vec::new();
        if !range.has_low() && understood.has_low() {
            rules.push(self.bound(id, Comparison::AtLeast, understood.low));
        }
        if !range.has_high() && understood.has_high() {
            rules.push(self.bound(id, Comparison::AtMost, understood.high));
        }
        rules
    }

    fn bound(&self, id: VariableId, comparison: Comparison, units: i128) -> Rule {
        let variable = &self.structure.variables[id];
        let limit = Decimal {
            units,
            decimals: variable.decimals(),
        };
        let text = format!("{} {comparison} {limit}", variable.label());
        Rule {
            source: Source {
                place: variable.place,
                text: text.into(),
            },
            scope: variable.scope,
            demand: Demand::Compare(Term::Variable(id), comparison, Term::Constant(units)),
        }
    }

    fn ensure_bounded(&self) -> Result<(), Mistake> {
        for (variable, range) in self.structure.variables.iter().zip(&self.each) {
            let label = variable.label();
            let mut example = format!("as in `1 <= {label} <= 100`");
            if variable.is_length() {
                example = format!("{example} or `{label} = 1`");
            }
            let message = match (range.has_low(), range.has_high()) {
                (false, false) => format!(
                    "{label} has no bounds; give them {example}, or for a string \
                     an alphabet, as in `{label} in [a-z]`"
                ),
                (false, true) => format!("{label} has no lower bound; give one, {example}"),
                (true, false) => format!("{label} has no upper bound; give one, {example}"),
                _ if variable.is_length() && range.low < 0 => format!("{label} cannot be negative"),
                _ if i64::try_from(range.low).is_ok() && i64::try_from(range.high).is_ok() => {
                    continue;
                }
                _ => format!(
                    "{label} does not fit in 64 bits, with its decimals; a longer \
                     number can be a string, as in `{label} in [1-9]`"
                ),
            };
            return Err(Mistake::new(variable.place, message));
        }
        Ok(())
    }
}

fn cannot_hold(source: &Source, reason: &str) -> Mistake {
    let message = format!(
        "the constraints cannot all hold: nothing meets `{}`{reason}",
        source.text
    );
    Mistake::new(source.place, message)
}
