//! Finding how large the sizes may be together.

use super::{Prober, first_illegal, round_numbers};
use crate::infer::facts::Facts;
use crate::input::Input;
use crate::make::Scale;

/// A bound below this shows only that large inputs break some other rule.
const LEAST_LOAD: i128 = 1000;

/// A load is seldom this many times that of one size at its maximum.
const MOST_GROWTH: i128 = 1000;

impl Prober<'_> {
    /// Drops or raises each load, as far as the largest input stays legal.
    pub(super) fn probe_loads(&mut self, facts: &mut Facts) {
        let mut loads = std::mem::take(&mut facts.loads);
        loads.retain(|load| load.most >= LEAST_LOAD && !facts.is_implied(load));
        if loads.is_empty() || self.allows_largest(facts) {
            return;
        }
        facts.loads = loads;
        for index in (0..facts.loads.len()).rev() {
            let mut without = facts.clone();
            without.loads.remove(index);
            if facts.loads.len() > 1 && self.allows_largest(&mut without) {
                *facts = without;
            } else {
                self.raise_load(facts, index);
            }
        }
    }

    fn raise_load(&mut self, facts: &mut Facts, index: usize) {
        let most = facts.loads[index].most;
        let mut rungs = round_numbers();
        rungs.retain(|&rung| most < rung && rung <= most.saturating_mul(MOST_GROWTH));
        // It is usually at its bound already.
        if rungs
            .first()
            .is_some_and(|&next| self.allows_load(facts, index, next))
        {
            first_illegal(&rungs, |rung| self.allows_load(facts, index, rung));
        }
    }

    /// The load rises only to what the input that was tried really has.
    fn allows_load(&mut self, facts: &mut Facts, index: usize, most: i128) -> bool {
        let mut raised = facts.clone();
        raised.loads[index].most = most;
        let largest = self.largest(&raised);
        self.learn(facts, largest)
    }

    fn allows_largest(&mut self, facts: &mut Facts) -> bool {
        let largest = self.largest(facts);
        self.learn(facts, largest)
    }

    fn largest(&mut self, facts: &Facts) -> Option<Input> {
        let spec = facts.spec().filter(|_| !self.must_stop())?;
        spec.generate(self.dice.seed(), Scale::AllMaximum)
    }
}
