//! Finding how far the validator lets each quantity go.
//!
//! Statements have round bounds, so those are tried first: it bisects a coarse
//! ladder of values, and takes a finer one only if the next value is legal too.

use super::facts::Facts;
use super::probe::{Adjustment, Change, Prober};
use super::relation::Relation;
use crate::input::Input;
use crate::limits::USUAL_VALUES;
use crate::make::Scale;
use crate::model::{Notation, VariableId};

/// A validator that allows a number as large as this does not check it.
const UNCHECKED_VALUE: i128 = 9 * 10_i128.pow(18);

/// The same for a size.
const UNCHECKED_SIZE: i128 = USUAL_VALUES as i128 / 2 + 1;

/// A size above this makes a slow probe, so fewer ways are tried to reach it.
const LARGE_SIZE: i128 = 1000;

/// One bound of one quantity. Its *heights* are its values, negated for a lower
/// bound, so that higher always means further out.
#[derive(Clone, Copy)]
struct Side {
    variable: VariableId,
    /// 1 for the upper bound, and -1 for the lower.
    sign: i128,
}

#[derive(Clone, Copy)]
enum Ladder {
    /// 0, 1 and the bounds of the other quantities.
    Known,
    PowersOfTen,
    Round,
}

impl Side {
    fn height(self, facts: &Facts) -> i128 {
        let range = facts.range(self.variable);
        if self.sign > 0 {
            range.high
        } else {
            -range.low
        }
    }

    /// The height past which there is no point in looking.
    fn limit(self, facts: &Facts) -> i128 {
        let is_text = matches!(
            facts.structure.variables[self.variable].notation,
            Notation::Text { .. }
        );
        match (facts.is_size(self.variable), self.sign > 0) {
            (false, _) => UNCHECKED_VALUE,
            (true, true) => UNCHECKED_SIZE,
            (true, false) => -i128::from(is_text),
        }
    }
}

impl Prober<'_> {
    pub(super) fn probe_bounds(&mut self, facts: &mut Facts) {
        for variable in facts.quantities() {
            self.probe_side(facts, Side { variable, sign: -1 });
            self.probe_side(facts, Side { variable, sign: 1 });
        }
    }

    pub(super) fn probe_large_sizes(&mut self, facts: &mut Facts) {
        self.most_size = UNCHECKED_SIZE as i64;
        for variable in facts.quantities() {
            self.probe_side(facts, Side { variable, sign: 1 });
        }
        self.probe_loads(facts);
    }

    fn probe_side(&mut self, facts: &mut Facts, side: Side) {
        let is_led = side.sign > 0 && facts.leader(side.variable).is_some();
        if is_led || facts.definition(side.variable).is_some() {
            return;
        }
        let before = facts.clone();
        let limit = side.limit(facts);
        let mut illegal = limit + 1;
        for ladder in [Ladder::Known, Ladder::PowersOfTen, Ladder::Round] {
            if !self.steps_further(facts, side, illegal) {
                return self.undo_if_unchecked(facts, before, side);
            }
            let mut rungs = ladder.rungs(facts, side);
            rungs.retain(|&rung| side.height(facts) < rung && rung < illegal);
            let first_illegal = rungs.partition_point(|&rung| self.reaches(facts, side, rung));
            illegal = rungs.get(first_illegal).copied().unwrap_or(illegal);
        }
        if self.steps_further(facts, side, illegal) {
            if illegal > limit {
                self.reaches(facts, side, limit);
            }
            let is_slow = facts.is_size(side.variable) && side.height(facts) > LARGE_SIZE;
            let mut legal = side.height(facts);
            while !is_slow && legal + 1 < illegal {
                let middle = i128::midpoint(legal, illegal);
                if self.reaches(facts, side, middle) {
                    legal = middle;
                } else {
                    illegal = middle;
                }
            }
        }
        self.undo_if_unchecked(facts, before, side);
    }

    /// Where the validator checks nothing, the examples are all that is known.
    fn undo_if_unchecked(&self, facts: &mut Facts, before: Facts, side: Side) {
        let limit = side.limit(facts);
        if limit > 0 && side.height(facts) >= limit {
            *facts = before;
        }
    }

    fn steps_further(&mut self, facts: &mut Facts, side: Side, illegal: i128) -> bool {
        let mut relations = facts.relations.iter();
        let has_parity =
            relations.any(|each| matches!(each, Relation::Parity(own, _) if *own == side.variable));
        let height = side.height(facts);
        let mut next = (height + 1..illegal).take(if has_parity { 2 } else { 1 });
        next.any(|next| self.reaches(facts, side, next))
    }

    /// Whether some legal input gets to `height`, or as near as its parity
    /// allows.
    fn reaches(&mut self, facts: &mut Facts, side: Side, height: i128) -> bool {
        let Side { variable, sign } = side;
        let known = side.height(facts);
        if known >= height {
            return true;
        }
        let ways: &[Adjustment] = match (facts.is_size(variable), facts.is_extent(variable)) {
            (true, _) if height > LARGE_SIZE => {
                &[Adjustment::Least, Adjustment::Roomy, Adjustment::Move]
            }
            (true, _) => &[
                Adjustment::Move,
                Adjustment::LengthsMove,
                Adjustment::Least,
                Adjustment::Roomy,
            ],
            (false, true) => &[Adjustment::Least, Adjustment::Stay, Adjustment::Move],
            (false, false) => &[Adjustment::Stay, Adjustment::Move],
        };
        for (attempt, &others) in ways.iter().enumerate() {
            let mut bases = facts.inputs.clone();
            bases.retain(|input| !input.columns[variable].is_empty());
            let choice = if attempt == 0 || height > LARGE_SIZE {
                0
            } else {
                self.dice.below(bases.len())
            };
            let Some(base) = bases.get(choice) else {
                return false;
            };
            let column = &base.columns[variable];
            let row = (0..column.len())
                .max_by_key(|&row| sign * i128::from(column[row]))
                .unwrap_or(0);
            let change = Change {
                variable,
                row,
                value: (sign * height) as i64,
            };
            let probe = self.changed(facts, base, change, others).filter(|probe| {
                let mut heights = probe.columns[variable]
                    .iter()
                    .map(|&value| sign * i128::from(value));
                heights.any(|own| own > known && own >= height - 1)
            });
            if probe.is_some_and(|probe| self.learn(facts, probe)) {
                return true;
            }
        }
        false
    }

    /// Raises each load as far as the largest input stays legal.
    fn probe_loads(&mut self, facts: &mut Facts) {
        /// A bound below this shows only that large inputs break some other
        /// rule.
        const LEAST_LOAD: i128 = 1000;
        /// A load is seldom this many times that of one size at its maximum.
        const MOST_GROWTH: i128 = 1000;
        facts.loads.retain(|load| load.most >= LEAST_LOAD);
        let mut without = facts.clone();
        without.loads.clear();
        if facts.loads.iter().all(|load| facts.is_implied(load))
            || self.allows_largest(&mut without)
        {
            *facts = without;
            return;
        }
        for index in (0..facts.loads.len()).rev() {
            let most = facts.loads[index].most;
            let mut rungs = round_numbers();
            rungs.retain(|&rung| most < rung && rung <= MOST_GROWTH * most);
            let mut without = facts.clone();
            without.loads.remove(index);
            if facts.loads.len() > 1 && self.allows_largest(&mut without) {
                *facts = without;
            } else if rungs
                .first()
                .is_some_and(|&next| self.allows_load(facts, index, next))
            {
                _ = rungs.partition_point(|&rung| self.allows_load(facts, index, rung));
            }
        }
    }

    fn allows_load(&mut self, facts: &mut Facts, index: usize, most: i128) -> bool {
        let mut raised = facts.clone();
        raised.loads[index].most = most;
        let largest = self.largest(&raised);
        largest.is_some_and(|largest| self.learn(facts, largest))
    }

    fn largest(&mut self, facts: &Facts) -> Option<Input> {
        let spec = facts.spec().filter(|_| !self.has_stopped())?;
        spec.generate(self.dice.seed(), Scale::AllMaximum)
    }

    fn allows_largest(&mut self, facts: &mut Facts) -> bool {
        let largest = self.largest(facts);
        largest.is_some_and(|largest| self.learn(facts, largest))
    }
}

impl Ladder {
    /// Heights, in order.
    fn rungs(self, facts: &Facts, side: Side) -> Vec<i128> {
        let magnitudes: Vec<i128> = match self {
            Self::Known => {
                let ranges = facts.ranges.iter().flatten();
                let mut ends: Vec<i128> = ranges
                    .flat_map(|range| [range.low.abs(), range.high.abs()])
                    .collect();
                let round = round_numbers();
                ends.retain(|end| {
                    *end > LARGE_SIZE / 10 && round.contains(end) && !facts.is_size(side.variable)
                });
                ends.into_iter().chain([0, 1]).collect()
            }
            Self::PowersOfTen => (0..=18).map(|exponent| 10_i128.pow(exponent)).collect(),
            Self::Round => round_numbers(),
        };
        let mut rungs: Vec<i128> = magnitudes
            .into_iter()
            .flat_map(|each| [-each, each])
            .collect();
        rungs.sort_unstable();
        rungs.dedup();
        rungs
    }
}

/// In order.
fn round_numbers() -> Vec<i128> {
    let mut all = Vec::new();
    for power in (0..=17).map(|exponent| 10_i128.pow(exponent)) {
        all.extend([10, 15, 20, 25, 30, 40, 50, 60, 70, 80].map(|digits| digits * power));
    }
    all.extend([(1 << 31) - 1, 1 << 31]);
    all.sort_unstable();
    all
}
