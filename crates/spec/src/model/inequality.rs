//! Comparisons as inequalities, and the further ones that follow from them.
//!
//! Values are chosen one variable at a time. For `1 <= U < V <= N`, the choice
//! of U must leave room for V, so `U <= N-1` has to be known beforehand.

use super::ranges::Ranges;
use super::rule::{Demand, Rule, Source};
use super::structure::{ScopeId, Structure, VariableId};
use super::term::{Linear, Operation, Term};
use crate::syntax::Comparison;

// Elimination can grow exponentially. What it leaves out is only met by trying
// again.
const MOST_DERIVED: usize = 400;
const MOST_PARTS: usize = 40;

/// `term` ≤ 0 in every row of `scope`.
#[derive(Clone, Debug)]
pub(super) struct Inequality {
    pub term: Term,
    pub scope: ScopeId,
    pub source: Source,
}

impl Inequality {
    /// Those that say what `rule` does, if there are any.
    pub fn from_rule(rule: &Rule) -> Vec<Self> {
        let Demand::Compare(left, comparison, right) = &rule.demand else {
            return Vec::new();
        };
        let terms = match comparison {
            Comparison::Less => differences(left, right, 1),
            Comparison::AtMost => differences(left, right, 0),
            Comparison::Equal => {
                [differences(left, right, 0), differences(right, left, 0)].concat()
            }
            Comparison::Unequal => Vec::new(),
            Comparison::AtLeast => differences(right, left, 0),
            Comparison::Greater => differences(right, left, 1),
        };
        terms
            .into_iter()
            .map(|term| Self {
                term,
                scope: rule.scope,
                source: rule.source.clone(),
            })
            .collect()
    }

    fn with(&self, term: Term, scope: ScopeId) -> Self {
        Self {
            term,
            scope,
            source: self.source.clone(),
        }
    }

    /// If it is `addend` summed over the rows of a scope, plus a rest: that
    /// scope, the addend and the rest.
    pub fn as_total(&self) -> Option<(ScopeId, Term, Term)> {
        let [sum @ Term::Sum(rows, addend)] = self.term.sums()[..] else {
            return None;
        };
        let Linear { coefficient, rest } = self.term.linear_in(sum)?;
        Some((
            *rows,
            addend.clone().scaled(coefficient.as_constant()?),
            rest,
        ))
    }

    /// What a bound on a sum says of one addend, and of the number of addends.
    pub fn consequences_of_total(&self, ranges: &Ranges<'_>) -> Vec<Self> {
        let Some((rows, addend, rest)) = self.as_total() else {
            return Vec::new();
        };
        let each = ranges.interval(&addend);
        let scope = &ranges.structure.scopes[rows];
        let mut found = Vec::new();
        if scope.parent == self.scope && each.has_low() {
            let least = scope.length.clone().scaled(each.low);
            found.push(self.with(least.plus(rest.clone()), self.scope));
        }
        if each.low >= 0 {
            found.push(self.with(addend.plus(rest), rows));
        }
        found
    }

    /// As a bound on `variable`.
    pub fn linear_in(&self, variable: VariableId) -> Option<Linear> {
        self.term.linear_in(&Term::Variable(variable))
    }
}

/// Terms that are all at most 0 just when `left` + `gap` ≤ `right`.
fn differences(left: &Term, right: &Term, gap: i128) -> Vec<Term> {
    /// Two sides that both split would multiply.
    const MOST_PARTS_TO_SPLIT: usize = 100;
    let can_split = left.parts().len() + right.parts().len() <= MOST_PARTS_TO_SPLIT;
    match (left, right) {
        (Term::Binary(Operation::Max, each), _) if can_split => each
            .iter()
            .flat_map(|left| differences(left, right, gap))
            .collect(),
        (_, Term::Binary(Operation::Min, each)) if can_split => each
            .iter()
            .flat_map(|right| differences(left, right, gap))
            .collect(),
        _ => vec![left.clone().minus(right.clone()).plus(Term::Constant(gap))],
    }
}

/// Fourier–Motzkin elimination: from the last variable to the first, adds to
/// `all` that each lower bound is at most each upper bound.
pub(super) fn eliminate(all: &mut Vec<Inequality>, ranges: &Ranges<'_>) {
    let structure = ranges.structure;
    let most = all.len() + MOST_DERIVED;
    let mut latest: Vec<Option<VariableId>> = Vec::new();
    for variable in structure.in_order().into_iter().rev() {
        latest.extend(
            all[latest.len()..]
                .iter()
                .map(|each| structure.latest(&each.term)),
        );
        let own = all
            .iter()
            .zip(&latest)
            .filter(|(_, latest)| **latest == Some(variable));
        let own: Vec<&Inequality> = own.map(|(each, _)| each).collect();
        for derived in without(variable, &own, ranges) {
            if all.len() < most && !all.iter().any(|each| each.term == derived.term) {
                all.push(derived);
            }
        }
    }
}

/// What `bounds` on `variable` say of the variables before it.
fn without(variable: VariableId, bounds: &[&Inequality], ranges: &Ranges<'_>) -> Vec<Inequality> {
    let mut lower = Vec::new();
    let mut upper = Vec::new();
    let mut derived = Vec::new();
    for &bound in bounds {
        let Some(Linear { coefficient, rest }) = bound.linear_in(variable) else {
            continue;
        };
        match coefficient.as_constant() {
            Some(0) => derived.push(bound.with(rest, bound.scope)),
            Some(factor @ ..0) => lower.push((factor.saturating_neg(), rest, bound)),
            Some(factor) => upper.push((factor, rest, bound)),
            None => {}
        }
    }
    let pairs = lower
        .iter()
        .flat_map(|low| upper.iter().map(move |high| (low, high)));
    for ((low_factor, low, first), (high_factor, high, second)) in pairs.take(MOST_DERIVED) {
        let term = low
            .clone()
            .scaled(*high_factor)
            .plus(high.clone().scaled(*low_factor));
        let later = if first.source.place > second.source.place {
            first
        } else {
            second
        };
        derived.push(later.with(term, ranges.structure.scope_of(variable)));
    }

    derived.retain(|each| {
        each.term.parts().len() <= MOST_PARTS
            && each.term.sums().is_empty()
            && ranges.interval(&each.term).high > 0
    });
    for each in &mut derived {
        each.scope = outermost_scope(each, ranges);
    }
    derived
}

/// An inequality binds an outer scope only if its own surely has a row.
fn outermost_scope(inequality: &Inequality, ranges: &Ranges<'_>) -> ScopeId {
    let structure = ranges.structure;
    let mut scope = inequality.scope;
    while scope != ScopeId::FILE
        && !varies_in(&inequality.term, scope, structure)
        && ranges.interval(&structure.scopes[scope].length).low > 0
    {
        scope = structure.parent(scope);
    }
    scope
}

/// Whether `term` can differ between the rows of one group of `scope`.
pub(super) fn varies_in(term: &Term, scope: ScopeId, structure: &Structure) -> bool {
    term.parts().into_iter().any(|part| match *part {
        Term::Variable(variable) => structure.scope_of(variable) == scope,
        Term::Position(list) => list == scope,
        _ => false,
    })
}
