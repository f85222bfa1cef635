//! Finding how far the validator lets each quantity go.
//!
//! Statements have round bounds, so those are tried first: it bisects a coarse
//! ladder of values, and takes a finer one only if the next value is legal too.

use super::change::{Adjustment, Change};
use super::{Prober, first_illegal, round_numbers};
use crate::infer::facts::Facts;
use crate::infer::relation::Relation;
use crate::input::Input;
use crate::limits::USUAL_VALUES;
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

    /// With its row.
    fn highest_in(self, input: &Input) -> Option<(i128, usize)> {
        let heights = input.columns[self.variable]
            .iter()
            .map(|&value| self.sign * i128::from(value));
        heights.zip(0..).max()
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
        self.most_size = UNCHECKED_SIZE;
        for variable in facts.quantities() {
            self.probe_side(facts, Side { variable, sign: 1 });
        }
    }

    fn probe_side(&mut self, facts: &mut Facts, side: Side) {
        let is_led = side.sign > 0 && facts.leader(side.variable).is_some();
        if is_led || facts.definition(side.variable).is_some() {
            return;
        }
        let before = facts.clone();
        self.climb(facts, side);
        // Where the validator checks nothing, the examples are all that is known.
        let limit = side.limit(facts);
        if limit > 0 && side.height(facts) >= limit {
            *facts = before;
        }
    }

    fn climb(&mut self, facts: &mut Facts, side: Side) {
        let limit = side.limit(facts);
        let mut illegal = limit + 1;
        for ladder in [Ladder::Known, Ladder::PowersOfTen, Ladder::Round] {
            if !self.steps_further(facts, side, illegal) {
                return;
            }
            let mut rungs = ladder.rungs(facts, side);
            rungs.retain(|&rung| side.height(facts) < rung && rung < illegal);
            illegal =
                first_illegal(&rungs, |rung| self.reaches(facts, side, rung)).unwrap_or(illegal);
        }
        if !self.steps_further(facts, side, illegal)
            || (illegal > limit && self.reaches(facts, side, limit))
        {
            return;
        }
        let is_slow = facts.is_size(side.variable) && side.height(facts) > LARGE_SIZE;
        if !is_slow {
            self.bisect(facts, side, illegal);
        }
    }

    /// For a bound that is not round.
    fn bisect(&mut self, facts: &mut Facts, side: Side, mut illegal: i128) {
        let mut legal = side.height(facts);
        while legal + 1 < illegal {
            let middle = i128::midpoint(legal, illegal);
            if self.reaches(facts, side, middle) {
                legal = middle;
            } else {
                illegal = middle;
            }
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
        let known = side.height(facts);
        if known >= height {
            return true;
        }
        for (attempt, &adjustment) in adjustments(facts, side.variable, height).iter().enumerate() {
            let mut bases = facts.inputs.clone();
            bases.retain(|input| !input.columns[side.variable].is_empty());
            let wants_smallest =
                attempt == 0 || height > LARGE_SIZE || adjustment == Adjustment::Repeat;
            let choice = if wants_smallest {
                0
            } else {
                self.dice.below(bases.len())
            };
            let Some(base) = bases.get(choice) else {
                return false;
            };
            let change = Change {
                variable: side.variable,
                row: side.highest_in(base).map_or(0, |(_, row)| row),
                value: (side.sign * height) as i64,
            };
            let probe = self
                .changed(facts, base, change, adjustment)
                .filter(|probe| {
                    side.highest_in(probe)
                        .is_some_and(|(own, _)| own > known && own >= height - 1)
                });
            if self.learn(facts, probe) {
                return true;
            }
        }
        false
    }
}

/// The likeliest to give a legal input first.
fn adjustments(facts: &Facts, variable: VariableId, height: i128) -> &'static [Adjustment] {
    use Adjustment::{Least, LengthsMove, Move, Repeat, Roomy, Stay, Translate};
    if facts.is_size(variable) && height > LARGE_SIZE {
        &[Least, Roomy, Move, Repeat]
    } else if facts.is_size(variable) {
        &[Move, LengthsMove, Least, Roomy, Repeat]
    } else if facts.is_extent(variable) {
        &[Least, Stay, Move]
    } else if facts.is_index(variable) {
        &[Stay, Least, Move, Translate]
    } else {
        &[Stay, Move, Translate]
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
