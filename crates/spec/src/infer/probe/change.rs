//! Putting one value in a legal input, and adjusting the others to it.

use std::collections::VecDeque;

use super::Prober;
use crate::infer::facts::{Facts, Order};
use crate::infer::relation::Relation;
use crate::input::{Input, Row};
use crate::limits::USUAL_VALUES;
use crate::model::{ScopeId, ScopeKind, VariableId};
use crate::syntax::Comparison;

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub variable: VariableId,
    pub row: usize,
    pub value: i64,
}

/// What happens to the other values. Any fact may be a coincidence, so no one
/// of these always gives a legal input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Adjustment {
    /// They stay, even if that breaks a fact.
    Stay,
    /// The lengths of strings keep their orders, and numbers stay.
    LengthsMove,
    /// They move as far as the orders need.
    Move,
    /// The other sizes become least, and the lists are drawn afresh. That suits
    /// a bound such as `H*W <= 4e5`.
    Least,
    /// The bounds of indices grow with the value, and the lists are drawn
    /// afresh. That suits edges that must differ.
    Roomy,
    /// They move, and lists grow by repeating their own rows. That suits a rule about
    /// state, such as balanced brackets.
    Repeat,
    /// All the numbers of its list move by as much. That suits geometry.
    Translate,
}

impl Prober<'_> {
    /// `base` with a `change`. The result meets the facts, except for the
    /// ranges and for what the `adjustment` leaves broken.
    pub(super) fn changed(
        &mut self,
        facts: &Facts,
        base: &Input,
        change: Change,
        adjustment: Adjustment,
    ) -> Option<Input> {
        if self.must_stop() {
            return None;
        }
        let mut draft = base.clone();
        if adjustment.redraws() {
            resize_others(facts, &mut draft, change, adjustment);
        } else if adjustment == Adjustment::Translate {
            translate(facts, &mut draft, change);
        }
        draft.columns[change.variable][change.row] = change.value;
        keep_orders(facts, &mut draft, change.variable, adjustment);
        if adjustment.keeps_relations() {
            keep_sums(facts, &mut draft, change.variable);
        }
        if self.has_grown_too_large(facts, &draft) {
            return None;
        }
        if adjustment == Adjustment::Repeat {
            repeat_rows(&mut draft)?;
        }
        let spec = loosened_for(&draft, facts, change, adjustment).spec()?;
        if adjustment.redraws() {
            clear_deeper_columns(&mut draft, change.variable);
        }
        spec.repair(&draft, self.dice.seed())
    }

    fn has_grown_too_large(&self, facts: &Facts, draft: &Input) -> bool {
        facts.quantities().into_iter().any(|variable| {
            let allowed = self.most_size.max(facts.range(variable).high);
            facts.is_size(variable)
                && draft
                    .range(variable)
                    .is_some_and(|range| range.high > allowed)
        })
    }
}

impl Adjustment {
    fn redraws(self) -> bool {
        matches!(self, Self::Least | Self::Roomy)
    }

    fn keeps_relations(self) -> bool {
        matches!(self, Self::Move | Self::Least | Self::Roomy)
    }

    fn moves(self, facts: &Facts, variable: VariableId) -> bool {
        let is_length = facts.structure.variables[variable].is_length();
        match self {
            Self::Stay => false,
            Self::LengthsMove => is_length,
            Self::Translate => !facts.is_size(variable),
            Self::Move | Self::Least | Self::Roomy | Self::Repeat => true,
        }
    }
}

/// Facts that allow `draft`, so that repair does not undo its `change`.
fn loosened_for(draft: &Input, facts: &Facts, change: Change, adjustment: Adjustment) -> Facts {
    let mut loose = facts.clone();
    loose.loads.clear();
    loose.loosen_orders(draft);
    loose.widen_ranges(draft);
    if !adjustment.keeps_relations() {
        let has_right_lengths = adjustment == Adjustment::Repeat || !facts.is_size(change.variable);
        loose.drop_broken_relations(draft, |relation| {
            has_right_lengths || relation.is_within_row()
        });
        return loose;
    }
    // An index keeps pace with its size.
    for order in facts
        .quantities()
        .into_iter()
        .filter_map(|each| facts.leader(each))
    {
        let most = loose.range(order.greater).high - order.gap;
        if let Some(range) = &mut loose.ranges[order.lesser] {
            range.high = range.high.max(most);
        }
    }
    loose
}

fn clear_deeper_columns(draft: &mut Input, variable: VariableId) {
    let (own_depth, _) = draft.structure.rank(variable);
    for (other, column) in draft.columns.iter_mut_enumerated() {
        let (depth, _) = draft.structure.rank(other);
        if depth > own_depth {
            column.clear();
        }
    }
}

fn resize_others(facts: &Facts, draft: &mut Input, change: Change, adjustment: Adjustment) {
    let structure = &facts.structure;
    let changed = Row::new(structure.scope_of(change.variable), change.row);
    for other in facts.quantities() {
        let scope = structure.scope_of(other);
        let is_extent = facts.is_extent(other);
        let is_sibling_size = scope == changed.scope && facts.is_size(other);
        if is_sibling_size || (is_extent && structure.encloses(scope, changed.scope)) {
            let grows = is_extent && adjustment == Adjustment::Roomy;
            let wanted = if grows { change.value } else { 1 };
            let row = draft.above(changed, scope);
            draft.columns[other][row] = facts.range(other).nearest(wanted);
            keep_orders(facts, draft, other, adjustment);
        }
    }
}

fn translate(facts: &Facts, draft: &mut Input, change: Change) {
    let scope = facts.structure.scope_of(change.variable);
    let old = draft.columns[change.variable][change.row];
    let distance = change.value.saturating_sub(old);
    let mut numbers = facts.quantities();
    numbers.retain(|&each| facts.structure.scope_of(each) == scope && !facts.is_size(each));
    for &number in &numbers {
        for value in &mut draft.columns[number] {
            *value = value.saturating_add(distance);
        }
    }
    for number in numbers {
        keep_orders(facts, draft, number, Adjustment::Translate);
    }
}

/// Gives each list the length that it should have. `None` if one has no row to
/// repeat, or if the input would be too large.
fn repeat_rows(draft: &mut Input) -> Option<()> {
    let structure = draft.structure.clone();
    for (list, scope) in structure.scopes.iter_enumerated() {
        if list == ScopeId::FILE || matches!(scope.kind, ScopeKind::Alternative(_)) {
            continue;
        }
        let parent = structure.parent(list);
        let mut picks = Vec::new();
        for index in 0..draft.rows(parent) {
            let length = draft.evaluate(&scope.length, Row::new(parent, index));
            let length = usize::try_from(length).ok()?;
            let group = draft.group(list, index);
            if (group.is_empty() && length > 0) || length > USUAL_VALUES - picks.len() {
                return None;
            }
            picks.extend(group.cycle().take(length));
        }
        let copies = picks.len() / draft.rows(list).max(1);
        let inner_rows: usize = structure
            .children(list)
            .map(|child| draft.rows(child))
            .sum();
        if copies.saturating_mul(inner_rows) > USUAL_VALUES {
            return None;
        }
        draft.pick_rows(list, &picks);
    }
    Some(())
}

/// Moves each number that bounds the sum of `changed` to that sum, if it has
/// been passed.
fn keep_sums(facts: &Facts, draft: &mut Input, changed: VariableId) {
    for relation in &facts.relations {
        if let Relation::Sum(terms, Comparison::AtMost, bound) = *relation
            && terms == changed
        {
            let terms = draft.columns[terms].iter().copied();
            let sum = terms.fold(0, i64::saturating_add);
            for value in &mut draft.columns[bound] {
                *value = sum.max(*value);
            }
        }
    }
}

/// Moves other values of `draft` until the orders hold again, after `changed`
/// has broken some.
fn keep_orders(facts: &Facts, draft: &mut Input, changed: VariableId, adjustment: Adjustment) {
    let mut waiting = VecDeque::from([changed]);
    for _ in 0..=facts.orders.len() {
        let Some(moved) = waiting.pop_front() else {
            return;
        };
        for &order in facts
            .orders
            .iter()
            .filter(|order| order.lesser == moved || order.greater == moved)
        {
            let other = if order.lesser == moved {
                order.greater
            } else {
                order.lesser
            };
            if other != changed && adjustment.moves(facts, other) && mend(order, other, draft) {
                waiting.push_back(other);
            }
        }
    }
}

/// Moves `variable`, which is one side of `order`, wherever that is broken.
/// Returns whether it was.
fn mend(order: Order, variable: VariableId, draft: &mut Input) -> bool {
    let broken: Vec<_> = order
        .gaps(draft)
        .filter(|(gap, _)| *gap < order.gap)
        .collect();
    let gap = order.gap as i64;
    for &(_, [lesser_row, greater_row]) in &broken {
        let lesser = draft.columns[order.lesser][lesser_row];
        let greater = draft.columns[order.greater][greater_row];
        if variable == order.greater {
            draft.columns[variable][greater_row] = greater.max(lesser.saturating_add(gap));
        } else {
            draft.columns[variable][lesser_row] = lesser.min(greater.saturating_sub(gap));
        }
    }
    !broken.is_empty()
}
