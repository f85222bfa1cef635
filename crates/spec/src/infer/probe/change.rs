//! Putting one value in a legal input, and adjusting the others to it.

use std::collections::VecDeque;

use super::Prober;
use crate::infer::facts::{Facts, Order};
use crate::input::Input;
use crate::model::VariableId;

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
        }
        draft.columns[change.variable][change.row] = change.value;
        keep_orders(facts, &mut draft, change.variable, adjustment);
        if self.has_grown_too_large(facts, &draft) {
            return None;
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

    fn moves_numbers(self) -> bool {
        !matches!(self, Self::Stay | Self::LengthsMove)
    }

    fn moves(self, facts: &Facts, variable: VariableId) -> bool {
        let is_length = facts.structure.variables[variable].is_length();
        self.moves_numbers() || (self == Self::LengthsMove && is_length)
    }
}

/// Facts that allow `draft`, so that repair does not undo its `change`.
fn loosened_for(draft: &Input, facts: &Facts, change: Change, adjustment: Adjustment) -> Facts {
    let mut loose = facts.clone();
    loose.loads.clear();
    loose.loosen_orders(draft);
    loose.widen_ranges(draft);
    if !adjustment.moves_numbers() {
        let has_right_lengths = !facts.is_size(change.variable);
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
    let scope = facts.structure.scope_of(change.variable);
    for other in facts.quantities() {
        let is_extent = facts.is_extent(other);
        if facts.structure.scope_of(other) == scope && (is_extent || facts.is_size(other)) {
            let grows = is_extent && adjustment == Adjustment::Roomy;
            let wanted = if grows { change.value } else { 1 };
            draft.columns[other][change.row] = facts.range(other).nearest(wanted);
            keep_orders(facts, draft, other, adjustment);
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
