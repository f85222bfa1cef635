//! Finding which orders, such as `K < N`, are only coincidences.

use super::Prober;
use super::change::{Adjustment, Change};
use crate::infer::facts::{Facts, Order};
use crate::input::Input;

impl Prober<'_> {
    pub(super) fn probe_orders(&mut self, facts: &mut Facts) {
        let mut upheld: Vec<Order> = Vec::new();
        while let Some(&order) = facts.orders.iter().find(|order| !upheld.contains(order)) {
            if !self.break_order(facts, order) {
                upheld.push(order);
            }
        }
    }

    /// It starts from the two values that come closest to breaking `order`.
    fn break_order(&mut self, facts: &mut Facts, order: Order) -> bool {
        let closest = facts
            .inputs
            .iter()
            .filter_map(|input| Some((order.gaps(input).min()?, input)));
        let Some(((_, rows), base)) = closest.min_by_key(|((gap, _), _)| *gap) else {
            return false;
        };
        let base = base.clone();
        if self.learn(facts, swapped(facts, order, &base, rows)) {
            return true;
        }

        let mut without = facts.clone();
        without.orders.retain(|other| *other != order);
        for adjustment in [Adjustment::Stay, Adjustment::Move] {
            for change in least_breaking_changes(order, &base, rows) {
                let probe = self.changed(&without, &base, change, adjustment);
                let probe = probe.filter(|probe| order.gaps(probe).any(|(gap, _)| gap < order.gap));
                if self.learn(facts, probe) {
                    return true;
                }
            }
        }
        false
    }
}

fn least_breaking_changes(
    order: Order,
    base: &Input,
    [lesser_row, greater_row]: [usize; 2],
) -> [Change; 2] {
    let step = 1 - order.gap as i64;
    let raise_lesser = Change {
        variable: order.lesser,
        row: lesser_row,
        value: base.columns[order.greater][greater_row].saturating_add(step),
    };
    let lower_greater = Change {
        variable: order.greater,
        row: greater_row,
        value: base.columns[order.lesser][lesser_row].saturating_sub(step),
    };
    [raise_lesser, lower_greater]
}

/// `base` with the two values exchanged, if they differ and are in one row. Any
/// other change to an edge would break a tree.
fn swapped(facts: &Facts, order: Order, base: &Input, [row, _]: [usize; 2]) -> Option<Input> {
    let Order {
        lesser, greater, ..
    } = order;
    let is_in_one_row = facts.structure.scope_of(lesser) == facts.structure.scope_of(greater);
    if !is_in_one_row || facts.is_size(lesser) || facts.is_size(greater) {
        return None;
    }
    let mut probe = base.clone();
    probe.columns[lesser][row] = base.columns[greater][row];
    probe.columns[greater][row] = base.columns[lesser][row];
    (probe != *base).then_some(probe)
}
