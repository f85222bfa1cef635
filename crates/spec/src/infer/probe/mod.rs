//! Asking a validator about inputs that break the facts.
//!
//! A fact is given up only when the validator accepts an input that breaks it.
//! So a probe that is rejected for some other reason leaves the spec too
//! narrow, and never too wide.

mod alphabets;
mod bounds;
mod change;
mod loads;
mod orders;
mod readings;
mod relations;

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::Validator;
use super::facts::Facts;
use crate::dice::Dice;
use crate::input::Input;

/// The largest size in each round. Small inputs are quick, and show which
/// relations a large one has to keep.
const SMALL_ROUNDS: [i128; 4] = [10, 40, 40, 40];

pub(super) struct Prober<'a> {
    validator: &'a mut dyn Validator,
    /// Digests of the inputs that it has rejected.
    rejected: HashSet<u64>,
    dice: Dice,
    /// No probe raises a size above this.
    most_size: i128,
}

impl<'a> Prober<'a> {
    /// `None` if `validator` accepts nonsense, since it then vouches for
    /// nothing.
    pub fn new(validator: &'a mut dyn Validator) -> Option<Self> {
        let nonsense: [&[u8]; 2] = [b"", b"?\n\n? ?\n"];
        let is_blind = nonsense.iter().all(|text| validator.accepts(text));
        (!is_blind).then(|| Self {
            validator,
            rejected: HashSet::default(),
            dice: Dice::new(0),
            most_size: i128::MAX,
        })
    }

    /// `readings` are the facts under each likely layout.
    pub fn probe(&mut self, readings: Vec<Facts>) -> Facts {
        let mut facts = self.best_reading(readings);
        self.probe_alphabets(&mut facts);
        for most_size in SMALL_ROUNDS {
            self.most_size = most_size;
            self.probe_bounds(&mut facts);
            let before = facts.clone();
            self.probe_orders(&mut facts);
            self.probe_relations(&mut facts);
            // A fact that has gone may have held back a bound, or another fact.
            let has_settled = before.orders == facts.orders && before.relations == facts.relations;
            if has_settled && most_size > SMALL_ROUNDS[0] {
                break;
            }
        }
        self.probe_large_sizes(&mut facts);
        self.probe_loads(&mut facts);
        facts
    }

    pub fn accepts_text(&mut self, text: &[u8]) -> bool {
        let digest = FixedState::default().hash_one(text);
        if self.must_stop() || self.rejected.contains(&digest) {
            return false;
        }
        let is_legal = self.validator.accepts(text);
        if !is_legal {
            self.rejected.insert(digest);
        }
        is_legal
    }

    fn accepts(&mut self, probe: &Input) -> bool {
        self.accepts_text(&probe.to_bytes())
    }

    /// Whether there is a `probe` and it is legal. If so, the facts allow for
    /// it.
    fn learn(&mut self, facts: &mut Facts, probe: Option<Input>) -> bool {
        let Some(legal) = probe.filter(|probe| self.accepts(probe)) else {
            return false;
        };
        facts.observe(legal);
        true
    }

    fn must_stop(&self) -> bool {
        self.validator.must_stop()
    }
}

/// Bisects for the first of `rungs` that is not legal. `is_legal` is called on
/// rungs that rise while it holds, so it may record each success.
fn first_illegal(rungs: &[i128], mut is_legal: impl FnMut(i128) -> bool) -> Option<i128> {
    rungs
        .get(rungs.partition_point(|&rung| is_legal(rung)))
        .copied()
}

/// The bounds that statements usually have, from 10 up, in order.
fn round_numbers() -> Vec<i128> {
    let mut all = Vec::new();
    for power in (0..=17).map(|exponent| 10_i128.pow(exponent)) {
        all.extend([10, 15, 20, 25, 30, 40, 50, 60, 70, 80].map(|digits| digits * power));
    }
    all.extend([(1 << 31) - 1, 1 << 31]);
    all.sort_unstable();
    all
}
