//! Bringing a sum or a count within its bound.

use super::assembly::Assembly;
use crate::input::Row;
use crate::model::{Interval, Total, VariableId};

/// A row whose value could be changed to lower the sum.
struct Adjustable {
    row: usize,
    /// The value that would lower it most.
    best: i64,
    gain: i128,
}

impl Assembly<'_> {
    /// Changes values of `variable` until `total` holds, and no further.
    pub(super) fn balance(&mut self, variable: VariableId, total: &Total) {
        let scope = self.spec.structure.scope_of(variable);
        for index in 0..self.input.rows(total.owner) {
            let owner = Row::new(total.owner, index);
            let rows = self.input.under(owner, scope);
            let addends = rows.clone().map(|row| self.addend(variable, total, row));
            let mut excess = addends.fold(
                self.input.evaluate(&total.rest, owner),
                i128::saturating_add,
            );
            if excess <= 0 {
                continue;
            }

            let counted = self.guide(variable).counted_values();
            let mut adjustable: Vec<Adjustable> = rows
                .filter_map(|row| self.adjustable(variable, total, row, &counted))
                .collect();
            self.dice.shuffle(&mut adjustable);
            // A value that is counted is taken last, so as not to undo the work
            // for another total.
            adjustable
                .sort_by_key(|each| counted.contains(&self.input.columns[variable][each.row]));

            // Either every row gives its share, or a few give all they can.
            let is_shared = counted.is_empty() && self.dice.one_in(2);
            let mut gains = adjustable
                .iter()
                .fold(0, |sum: i128, each| sum.saturating_add(each.gain));
            for each in adjustable {
                if excess <= 0 {
                    break;
                }
                let share = if is_shared {
                    share_of(excess, each.gain, gains)
                } else {
                    excess
                };
                gains -= each.gain;
                excess = excess.saturating_sub(self.lower_by(variable, total, &each, share));
            }
        }
    }

    fn addend(&self, variable: VariableId, total: &Total, row: usize) -> i128 {
        let row = Row::new(self.spec.structure.scope_of(variable), row);
        self.input.evaluate(&total.addend, row)
    }

    /// How much lower the sum would be with `value` in `row`.
    fn gain(&mut self, variable: VariableId, total: &Total, row: usize, value: i64) -> i128 {
        let before = self.addend(variable, total, row);
        let own = std::mem::replace(&mut self.input.columns[variable][row], value);
        let after = self.addend(variable, total, row);
        self.input.columns[variable][row] = own;
        before.saturating_sub(after)
    }

    fn adjustable(
        &mut self,
        variable: VariableId,
        total: &Total,
        row: usize,
        counted: &[i64],
    ) -> Option<Adjustable> {
        let structure = &self.spec.structure;
        let scope = structure.scope_of(variable);
        let parent = self
            .input
            .above(Row::new(scope, row), structure.parent(scope));
        let allowed = self.allowed(&self.group(variable, parent), row);

        let filler = self.uncounted_value(variable, allowed, counted);
        let ends = [allowed.nearest(0), allowed.low as i64, allowed.high as i64];
        let mut found = None;
        for &wanted in filler.iter().chain(counted).chain(&ends) {
            let best = self.nearest(variable, allowed, wanted);
            let gain = self.gain(variable, total, row, best);
            if gain > found.as_ref().map_or(0, |found: &Adjustable| found.gain) {
                found = Some(Adjustable { row, best, gain });
            }
        }
        found
    }

    /// A random one, if some values are `counted`.
    fn uncounted_value(
        &mut self,
        variable: VariableId,
        allowed: Interval,
        counted: &[i64],
    ) -> Option<i64> {
        const TRIES: usize = 16;
        if counted.is_empty() {
            return None;
        }
        let members = &self.spec.structure.variables[variable].members;
        (0..TRIES)
            .map(|_| {
                self.dice
                    .pick(members)
                    .unwrap_or_else(|| self.dice.within(allowed) as i64)
            })
            .find(|value| !counted.contains(value))
    }

    /// Moves a value just far enough towards its best to gain `wanted`, or else
    /// all the way. Returns what it gained.
    fn lower_by(
        &mut self,
        variable: VariableId,
        total: &Total,
        each: &Adjustable,
        wanted: i128,
    ) -> i128 {
        let mut too_near = i128::from(self.input.columns[variable][each.row]);
        let mut enough = i128::from(each.best);
        let has_steps = self.spec.structure.variables[variable].members.is_empty();
        while has_steps && wanted < each.gain && (enough - too_near).abs() > 1 {
            let middle = i128::midpoint(too_near, enough);
            if self.gain(variable, total, each.row, middle as i64) >= wanted {
                enough = middle;
            } else {
                too_near = middle;
            }
        }
        let gained = self.gain(variable, total, each.row, enough as i64);
        self.input.columns[variable][each.row] = enough as i64;
        gained
    }
}

/// `part` / `whole` of `amount`, rounded up.
fn share_of(amount: i128, part: i128, whole: i128) -> i128 {
    if part >= whole {
        return amount;
    }
    ((amount as f64 * (part as f64 / whole as f64)).ceil() as i128).min(amount)
}
