//! The relations, other than orders, that examples are tested for.

use super::facts::Facts;
use super::statement::{compare, number};
use crate::error::Place;
use crate::input::Input;
use crate::model::{Direction, Notation, ScopeId, ScopeKind, VariableId};
use crate::syntax::{Claim, Comparison, Expression, Function, Name, Operator, POSITION, Property};

/// Each letter of an alphabet is counted only if it has at most so many.
const MOST_COUNTED_LETTERS: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Relation {
    Unequal([VariableId; 2]),
    NotZero(VariableId),
    Parity(VariableId, i128),
    /// The first is a multiple of the second.
    Multiple([VariableId; 2]),
    /// The first is twice the second.
    Double([VariableId; 2]),
    /// It compares so with the number of its row.
    Position(VariableId, Comparison),
    /// The sum of the first compares so with the second.
    Sum(VariableId, Comparison, VariableId),
    /// The number of times that a string has a letter compares so with a
    /// number.
    Count(VariableId, u8, Comparison, i128),
    Distinct(Vec<VariableId>),
    Sorted(VariableId, Direction),
    Permutation(VariableId),
    Simple([VariableId; 2]),
    Connected(VariableId, [VariableId; 2]),
    Tree(VariableId, [VariableId; 2]),
    MatchedKeys([VariableId; 2]),
    MatchedTags([String; 2]),
}

/// Those that might hold. `facts` has the ranges of `inputs`.
pub(super) fn candidates(facts: &Facts, inputs: &[Input]) -> Vec<Relation> {
    let structure = &facts.structure;
    let mut all = Vec::new();
    for variable in facts.quantities() {
        add_for_quantity(facts, variable, &mut all);
    }
    for (id, scope) in structure.scopes.iter_enumerated() {
        // A list that has never had two rows would meet everything.
        let mut groups = inputs.iter().flat_map(|input| input.groups(id));
        if scope.kind == ScopeKind::List && groups.any(|group| group.len() > 1) {
            add_for_list(facts, id, &mut all);
            add_for_alternatives(facts, id, &mut all);
        }
    }
    all
}

fn is_integer(facts: &Facts, variable: VariableId) -> bool {
    let notation = &facts.structure.variables[variable].notation;
    *notation == Notation::Number { decimals: 0 } && facts.ranges[variable].is_some()
}

fn add_for_quantity(facts: &Facts, id: VariableId, all: &mut Vec<Relation>) {
    let structure = &facts.structure;
    let variable = &structure.variables[id];
    let range = facts.range(id);
    if range.low < 0 && range.high > 0 {
        all.push(Relation::NotZero(id));
    }
    if variable.decimals() == 0 && facts.definition(id).is_none() {
        all.extend([0, 1].map(|remainder| Relation::Parity(id, remainder)));
    }
    if let Notation::Text { letters } = variable.notation
        && range.high > 1
    {
        add_counts(id, &structure.variables[letters].members, all);
    }

    for other in facts.quantities() {
        if !facts.are_comparable(id, other) {
            continue;
        }
        let are_integers = is_integer(facts, id) && is_integer(facts, other);
        let other_scope = structure.scope_of(other);
        if other_scope == variable.scope
            && other > id
            && !variable.is_length()
            && facts.definition(other).is_none()
        {
            all.push(Relation::Unequal([id, other]));
        }
        if variable.is_length() && is_integer(facts, other) && other < id {
            all.push(Relation::Double([id, other]));
        }
        if are_integers && other_scope == variable.scope && facts.range(other).low > 0 {
            all.push(Relation::Multiple([id, other]));
        }
        if are_integers
            && other_scope == ScopeId::FILE
            && structure.scopes[variable.scope].kind == ScopeKind::List
            && !facts.is_size(other)
        {
            let comparisons = [Comparison::AtMost, Comparison::AtLeast];
            all.extend(comparisons.map(|comparison| Relation::Sum(id, comparison, other)));
        }
    }
}

fn add_counts(text: VariableId, alphabet: &[i64], all: &mut Vec<Relation>) {
    if !(2..=MOST_COUNTED_LETTERS).contains(&alphabet.len()) {
        return;
    }
    let counts = [
        (Comparison::AtLeast, 1),
        (Comparison::AtMost, 1),
        (Comparison::Equal, 1),
        (Comparison::Equal, 2),
    ];
    for &letter in alphabet {
        all.extend(
            counts
                .map(|(comparison, count)| Relation::Count(text, letter as u8, comparison, count)),
        );
    }
}

fn add_for_list(facts: &Facts, list: ScopeId, all: &mut Vec<Relation>) {
    let structure = &facts.structure;
    let mut columns: Vec<VariableId> = structure.variables_in(list).collect();
    columns.retain(|&each| structure.variables[each].is_in_layout());
    for &column in &columns {
        add_for_column(facts, column, all);
    }
    if columns.len() > 2 {
        all.push(Relation::Distinct(columns.clone()));
    }
    for pair in columns.windows(2) {
        all.push(Relation::Distinct(pair.into()));
        add_graphs(facts, list, [pair[0], pair[1]], all);
    }
}

fn add_for_column(facts: &Facts, column: VariableId, all: &mut Vec<Relation>) {
    all.push(Relation::Distinct(vec![column]));
    let notation = &facts.structure.variables[column].notation;
    if matches!(notation, Notation::Number { .. }) {
        let directions = [Direction::Ascending, Direction::Descending];
        all.extend(directions.map(|direction| Relation::Sorted(column, direction)));
    }
    if is_integer(facts, column) {
        all.push(Relation::Permutation(column));
        let comparisons = [Comparison::AtMost, Comparison::Unequal];
        all.extend(comparisons.map(|comparison| Relation::Position(column, comparison)));
    }
}

/// For each number outside `list` that could count the vertices of these `ends`.
fn add_graphs(facts: &Facts, list: ScopeId, ends: [VariableId; 2], all: &mut Vec<Relation>) {
    let structure = &facts.structure;
    let mut counts = facts.quantities();
    counts.retain(|&count| {
        is_integer(facts, count)
            && structure.scope_of(count) == structure.parent(list)
            && ends.iter().all(|&end| is_vertex(facts, end, count))
    });
    if !counts.is_empty() {
        all.push(Relation::Simple(ends));
    }
    for count in counts {
        all.push(Relation::Tree(count, ends));
        all.push(Relation::Connected(count, ends));
    }
}

fn is_vertex(facts: &Facts, variable: VariableId, count: VariableId) -> bool {
    let mut orders = facts.orders.iter();
    is_integer(facts, variable)
        && facts.range(variable).low >= 0
        && orders.any(|order| order.lesser == variable && order.greater == count)
}

fn add_for_alternatives(facts: &Facts, list: ScopeId, all: &mut Vec<Relation>) {
    let structure = &facts.structure;
    let mut alternatives = Vec::new();
    for child in structure.children(list) {
        if let ScopeKind::Alternative(tag) = &structure.scopes[child].kind {
            alternatives.push((tag, structure.variables_in(child).next()));
        }
    }
    for &(giver, given) in &alternatives {
        for &(taker, taken) in alternatives.iter().filter(|(taker, _)| *taker != giver) {
            all.push(Relation::MatchedTags([giver.clone(), taker.clone()]));
            all.extend(
                given
                    .zip(taken)
                    .map(|keys| Relation::MatchedKeys(keys.into())),
            );
        }
    }
}

impl Relation {
    pub fn claim(&self, facts: &Facts) -> Claim {
        use Comparison::{Equal, Unequal};
        match *self {
            Self::Unequal([first, second]) => {
                compare(facts.value(first), Unequal, facts.value(second))
            }
            Self::NotZero(variable) => compare(facts.value(variable), Unequal, number(0)),
            Self::Parity(variable, remainder) => {
                let parity =
                    Expression::binary(Operator::Remainder, facts.value(variable), number(2));
                compare(parity, Equal, number(remainder))
            }
            Self::Multiple([multiple, divisor]) => {
                let remainder = Expression::binary(
                    Operator::Remainder,
                    facts.value(multiple),
                    facts.value(divisor),
                );
                compare(remainder, Equal, number(0))
            }
            Self::Double([double, half]) => {
                let twice = Expression::binary(Operator::Multiply, number(2), facts.value(half));
                compare(facts.value(double), Equal, twice)
            }
            Self::Position(variable, comparison) => compare(
                facts.value(variable),
                comparison,
                Expression::Name(Name::new(POSITION)),
            ),
            Self::Sum(addend, comparison, bound) => compare(
                Expression::call(Function::Sum, [facts.value(addend)]),
                comparison,
                facts.value(bound),
            ),
            Self::Count(text, letter, comparison, count) => {
                let arguments = [facts.name(text), quoted(&char::from(letter).to_string())];
                compare(
                    Expression::call(Function::Count, arguments),
                    comparison,
                    number(count),
                )
            }
            Self::Sorted(column, Direction::Descending) => Claim::Property(
                Property::Sorted,
                vec![Expression::Negate(facts.name(column).into())],
            ),
            Self::Sorted(column, Direction::Ascending) => {
                property(facts, Property::Sorted, &[column])
            }
            Self::Distinct(ref columns) => property(facts, Property::Distinct, columns),
            Self::Permutation(column) => property(facts, Property::Permutation, &[column]),
            Self::Simple(ends) => property(facts, Property::Simple, &ends),
            Self::Connected(count, [from, to]) => {
                property(facts, Property::Connected, &[count, from, to])
            }
            Self::Tree(count, [from, to]) => property(facts, Property::Tree, &[count, from, to]),
            Self::MatchedKeys(keys) => property(facts, Property::Matched, &keys),
            Self::MatchedTags(ref tags) => Claim::Property(
                Property::Matched,
                tags.iter().map(|tag| quoted(tag)).collect(),
            ),
        }
    }

    /// Whether it is about the values of one row, so that it can be checked
    /// while the lengths of lists are wrong.
    pub fn is_within_row(&self) -> bool {
        matches!(
            self,
            Self::Unequal(_)
                | Self::NotZero(_)
                | Self::Parity(..)
                | Self::Multiple(_)
                | Self::Double(_)
        )
    }

    /// Whether it says that `variable` takes the values from 0 or 1 to a count.
    pub fn numbers(&self, variable: VariableId) -> bool {
        match self {
            Self::Permutation(column) => *column == variable,
            Self::Tree(_, ends) | Self::Connected(_, ends) => ends.contains(&variable),
            _ => false,
        }
    }

    /// Whether it would be lost if the rows that start with `first` were split
    /// into alternatives by that value, and is unlikely to be a coincidence.
    pub fn spans_rows_of(&self, first: VariableId, facts: &Facts) -> bool {
        let structure = &facts.structure;
        match *self {
            Self::Simple(ends) | Self::Tree(_, ends) | Self::Connected(_, ends) => ends[0] == first,
            Self::Sorted(column, _) | Self::Permutation(column) => {
                column != first && structure.scope_of(column) == structure.scope_of(first)
            }
            _ => false,
        }
    }

    /// Whether it tends to follow from the ranges, as `sum(A) >= K` does when A
    /// is positive and K is at most N.
    pub fn is_often_idle(&self) -> bool {
        matches!(self, Self::Sum(_, Comparison::AtLeast, _))
    }

    /// Whether the other facts say as much.
    pub fn is_implied(&self, facts: &Facts) -> bool {
        let by_ranges = match *self {
            Self::Unequal(pair) => {
                let is_strict = facts.orders.iter().any(|order| {
                    order.gap > 0 && pair.contains(&order.lesser) && pair.contains(&order.greater)
                });
                is_strict
                    || facts
                        .range(pair[0])
                        .intersection(facts.range(pair[1]))
                        .is_empty()
            }
            Self::Parity(variable, _) => facts.range(variable).is_point(),
            Self::Multiple([multiple, divisor]) => {
                facts.range(divisor).high == 1
                    || (facts.range(multiple).is_point() && facts.range(divisor).is_point())
            }
            _ => false,
        };
        by_ranges
            || facts
                .relations
                .iter()
                .any(|other| other != self && other.implies(self, facts))
    }

    fn implies(&self, other: &Self, facts: &Facts) -> bool {
        match (self, other) {
            (Self::Distinct(fewer), Self::Distinct(more)) => {
                fewer.iter().all(|each| more.contains(each))
            }
            (Self::Permutation(column), Self::Distinct(columns)) => columns.contains(column),
            (Self::Simple(ends) | Self::Tree(_, ends), Self::Distinct(columns)) => {
                ends.iter().all(|end| columns.contains(end))
            }
            (Self::Simple(ends), Self::Unequal(pair))
            | (Self::Tree(_, ends), Self::Unequal(pair) | Self::Simple(pair)) => ends == pair,
            (Self::Tree(count, ends), Self::Connected(other_count, pair)) => {
                count == other_count && ends == pair
            }
            (
                Self::Count(text, letter, Comparison::Equal, _),
                Self::Count(other_text, other_letter, ..),
            ) => text == other_text && letter == other_letter,
            (Self::MatchedKeys(keys), Self::MatchedTags(tags)) => {
                keys.iter().zip(tags).all(|(&key, tag)| {
                    let scope = &facts.structure.scopes[facts.structure.scope_of(key)];
                    matches!(&scope.kind, ScopeKind::Alternative(own) if own == tag)
                })
            }
            _ => false,
        }
    }
}

fn property(facts: &Facts, property: Property, arguments: &[VariableId]) -> Claim {
    Claim::Property(
        property,
        arguments.iter().map(|&each| facts.name(each)).collect(),
    )
}

fn quoted(text: &str) -> Expression {
    Expression::Quoted(Place::default(), text.into())
}
