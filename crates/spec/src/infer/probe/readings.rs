//! Choosing between layouts that all read the examples. Under the right one,
//! every size can change. Under a wrong one, the lines then no longer match the
//! counts.

use super::Prober;
use super::change::{Adjustment, Change};
use crate::infer::facts::Facts;
use crate::model::VariableId;

impl Prober<'_> {
    /// On a tie, the earlier of `readings` wins.
    pub(super) fn best_reading(&mut self, mut readings: Vec<Facts>) -> Facts {
        for facts in &mut readings {
            facts.trusts_orders = true;
        }
        let mut best = 0;
        let mut best_score = isize::MIN;
        for (index, facts) in readings.iter().enumerate().filter(|_| readings.len() > 1) {
            let sizes = facts
                .quantities()
                .into_iter()
                .filter(|&each| facts.is_size(each));
            let (free, stuck): (Vec<_>, Vec<_>) =
                sizes.partition(|&size| self.is_free(facts, size));
            let score = free.len() as isize - stuck.len() as isize;
            if score > best_score {
                best = index;
                best_score = score;
            }
            if stuck.is_empty() && !free.is_empty() {
                break;
            }
        }
        readings.swap_remove(best)
    }

    fn is_free(&mut self, facts: &Facts, size: VariableId) -> bool {
        // A coincidence can leave no room for another row.
        let unrelated = Facts {
            relations: Vec::new(),
            ..facts.clone()
        };
        self.can_change(facts, size) || self.can_change(&unrelated, size)
    }

    fn can_change(&mut self, facts: &Facts, size: VariableId) -> bool {
        let Some(base) = facts.largest_input_with(size) else {
            return false;
        };
        for step in [1, -1] {
            let value = base.columns[size][0].saturating_add(step);
            let change = Change {
                variable: size,
                row: 0,
                value,
            };
            for adjustment in [Adjustment::Stay, Adjustment::LengthsMove] {
                if let Some(probe) = self.changed(facts, base, change, adjustment)
                    && probe.columns[size].first() == Some(&value)
                    && self.accepts(&probe)
                {
                    return true;
                }
            }
        }
        false
    }
}
