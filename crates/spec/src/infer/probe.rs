//! Asking a validator about inputs that break the facts.
//!
//! A fact is given up only when the validator accepts an input that breaks it.
//! So a probe that is rejected for some other reason leaves the spec too
//! narrow, and never too wide.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::facts::{Facts, Order};
use super::relation::Relation;
use super::{Answer, Validator};
use crate::dice::Dice;
use crate::input::Input;
use crate::make::Scale;
use crate::model::{Notation, VariableId};
use crate::syntax::Claim;

/// The largest size in each round. Small inputs are quick, and show which
/// relations a large one has to keep.
const SMALL_ROUNDS: [i64; 4] = [10, 40, 40, 40];

pub(super) struct Prober<'a> {
    validator: Validator<'a>,
    /// Digests of the inputs that it has rejected.
    rejected: HashSet<u64>,
    has_stopped: bool,
    pub dice: Dice,
    /// No probe has a larger size than this.
    pub most_size: i64,
}

/// One value to be put in a legal input.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub variable: VariableId,
    pub row: usize,
    pub value: i64,
}

/// What happens to the other values when one is changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Adjustment {
    /// They stay, even if that breaks a fact.
    Stay,
    /// Only the lengths of strings move, to keep the orders.
    LengthsMove,
    /// They move as far as the orders need.
    Move,
    /// The same, but first the other sizes become least, and the lists are
    /// drawn afresh.
    Least,
    /// The same, but the bounds of indices grow with the changed value.
    Roomy,
}

/// What came of trying to break a relation.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Breach {
    Legal,
    Illegal,
    /// No input was found that breaks it and meets the other facts.
    Impossible,
}

impl<'a> Prober<'a> {
    /// `None` if `validator` accepts nonsense, since it then vouches for
    /// nothing.
    pub fn new(validator: Validator<'a>) -> Option<Self> {
        let nonsense: [&[u8]; 2] = [b"", b"?\n\n? ?\n"];
        let is_blind = nonsense.iter().all(|text| validator(text) == Answer::Legal);
        (!is_blind).then(|| Self {
            validator,
            rejected: HashSet::default(),
            has_stopped: false,
            dice: Dice::new(0),
            most_size: 0,
        })
    }

    /// `readings` are the facts under each likely layout.
    pub fn probe(&mut self, readings: Vec<Facts>) -> Facts {
        let mut facts = self.best_reading(readings);
        self.probe_alphabets(&mut facts);
        for most_size in SMALL_ROUNDS {
            self.most_size = most_size;
            self.probe_bounds(&mut facts);
            let before = (facts.orders.clone(), facts.relations.clone());
            self.probe_orders(&mut facts);
            self.probe_relations(&mut facts);
            // A fact that has gone may have held back a bound, or another fact.
            if most_size > SMALL_ROUNDS[0]
                && (&before.0, &before.1) == (&facts.orders, &facts.relations)
            {
                break;
            }
        }
        self.probe_large_sizes(&mut facts);
        facts
    }

    /// Under the right layout, every size can change. Under a wrong one, the
    /// lines then no longer match the counts.
    fn best_reading(&mut self, mut readings: Vec<Facts>) -> Facts {
        self.most_size = i64::MAX;
        let mut best = (0, isize::MIN);
        let has_choice = readings.len() > 1;
        for (index, facts) in readings.iter_mut().enumerate() {
            facts.trusts_orders = true;
            let mut sizes = facts.quantities();
            sizes.retain(|&each| has_choice && facts.is_size(each));
            let count = sizes.len();
            let unrelated = Facts {
                relations: Vec::new(),
                ..facts.clone()
            };
            sizes.retain(|&each| {
                !self.can_change(facts, each) && !self.can_change(&unrelated, each)
            });
            let stuck = sizes.len();
            let score = count as isize - 2 * stuck as isize;
            if score > best.1 {
                best = (index, score);
            }
            if stuck == 0 && count > 0 {
                break;
            }
        }
        readings.swap_remove(best.0)
    }

    fn can_change(&mut self, facts: &Facts, size: VariableId) -> bool {
        let Some(base) = facts
            .inputs
            .iter()
            .rfind(|input| !input.columns[size].is_empty())
        else {
            return false;
        };
        for step in [1, -1] {
            let change = Change {
                variable: size,
                row: 0,
                value: base.columns[size][0] + step,
            };
            for others in [Adjustment::Stay, Adjustment::LengthsMove] {
                let probe = self.changed(facts, base, change, others);
                if probe.is_some_and(|probe| {
                    probe.columns[size].first() == Some(&change.value) && self.accepts(&probe)
                }) {
                    return true;
                }
            }
        }
        false
    }

    fn probe_orders(&mut self, facts: &mut Facts) {
        let mut upheld: Vec<Order> = Vec::new();
        while let Some(&order) = facts.orders.iter().find(|order| !upheld.contains(order)) {
            if !self.break_order(facts, order) {
                upheld.push(order);
            }
        }
    }

    fn break_order(&mut self, facts: &mut Facts, order: Order) -> bool {
        let closest = facts
            .inputs
            .iter()
            .filter_map(|input| Some((order.gaps(input).min()?, input)));
        let Some(((gap, rows), base)) = closest.min_by_key(|((gap, _), _)| *gap) else {
            return false;
        };
        let base = base.clone();
        if self.break_by_swapping(facts, order, &base, rows) {
            return true;
        }
        let step = gap - order.gap + 1;
        let mut without = facts.clone();
        without.orders.retain(|other| *other != order);
        for others in [Adjustment::Stay, Adjustment::Move] {
            for (variable, row, step) in [
                (order.lesser, rows[0], step),
                (order.greater, rows[1], -step),
            ] {
                let Ok(value) = i64::try_from(i128::from(base.columns[variable][row]) + step)
                else {
                    continue;
                };
                let probe = self.changed(
                    &without,
                    &base,
                    Change {
                        variable,
                        row,
                        value,
                    },
                    others,
                );
                let probe = probe.filter(|probe| order.gaps(probe).any(|(gap, _)| gap < order.gap));
                if probe.is_some_and(|probe| self.learn(facts, probe)) {
                    return true;
                }
            }
        }
        false
    }

    /// An edge that is reversed is the same edge, which no other change leaves
    /// it.
    fn break_by_swapping(
        &mut self,
        facts: &mut Facts,
        order: Order,
        base: &Input,
        rows: [usize; 2],
    ) -> bool {
        let Order {
            lesser, greater, ..
        } = order;
        let values = [
            base.columns[lesser][rows[0]],
            base.columns[greater][rows[1]],
        ];
        let is_in_one_row = facts.structure.scope_of(lesser) == facts.structure.scope_of(greater);
        if !is_in_one_row
            || facts.is_size(lesser)
            || facts.is_size(greater)
            || values[0] == values[1]
        {
            return false;
        }
        let mut probe = base.clone();
        probe.columns[lesser][rows[0]] = values[1];
        probe.columns[greater][rows[1]] = values[0];
        self.learn(facts, probe)
    }

    fn probe_relations(&mut self, facts: &mut Facts) {
        let mut upheld: Vec<Relation> = Vec::new();
        while let Some(relation) = next_to_break(facts, &upheld) {
            let mut without = facts.clone();
            without.loads.clear();
            without.relations.retain(|other| *other != relation);
            let mut breach = self.break_relation(facts, &relation, &without);
            // Relations can prop each other up, as `tree` and `connected` do.
            if breach == Breach::Impossible {
                without.relations.retain(|other| upheld.contains(other));
                breach = self.break_relation(facts, &relation, &without);
            }
            match breach {
                Breach::Legal => {}
                Breach::Impossible if relation.is_often_idle() => {
                    facts.relations.retain(|other| *other != relation)
                }
                Breach::Impossible | Breach::Illegal => upheld.push(relation),
            }
        }
    }

    /// Looks among the inputs that meet `without` for some that break
    /// `relation`.
    fn break_relation(
        &mut self,
        facts: &mut Facts,
        relation: &Relation,
        without: &Facts,
    ) -> Breach {
        const CANDIDATES: usize = 100;
        const QUESTIONS: usize = 4;
        let Some(spec) = without.spec().filter(|_| !self.has_stopped) else {
            return Breach::Illegal;
        };
        let bounds = facts.bounds();
        let involved = variables_in(&relation.claim(facts), facts);
        let mut questions = 0;
        for number in 0..CANDIDATES {
            let seed = self.dice.seed();
            let parent = &without.inputs[self.dice.below(without.inputs.len())];
            // A small change is the likeliest to break nothing else.
            let probe = if number < CANDIDATES / 2 && questions + 1 < QUESTIONS {
                spec.mutate_among(&involved, parent, seed)
            } else {
                spec.generate(seed, Scale::Small)
            };
            let Some(probe) = probe.filter(|probe| !facts.holds(relation, &bounds, probe)) else {
                continue;
            };
            if self.learn(facts, probe) {
                return Breach::Legal;
            }
            questions += 1;
            if questions == QUESTIONS {
                break;
            }
        }
        if questions == 0 {
            Breach::Impossible
        } else {
            Breach::Illegal
        }
    }

    /// Tries the first and the last letter that an alphabet lacks from each
    /// class that it draws on. If both are legal, so is the class.
    fn probe_alphabets(&mut self, facts: &mut Facts) {
        for variable in facts.structure.clone().variables.iter() {
            let Notation::Text { letters } = variable.notation else {
                continue;
            };
            for class in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
                let known = &facts.structure.variables[letters].members;
                let (present, missing): (Vec<u8>, Vec<u8>) =
                    class.partition(|&letter| known.contains(&letter.into()));
                if present.is_empty() || missing.is_empty() {
                    continue;
                }
                let ends = [missing[0], missing[missing.len() - 1]];
                let legal: Vec<u8> = if ends
                    .iter()
                    .all(|&end| self.allows_letter(facts, letters, end))
                {
                    missing
                } else {
                    missing
                        .into_iter()
                        .take_while(|&each| self.allows_letter(facts, letters, each))
                        .collect()
                };
                add_letters(facts, &variable.name, &legal);
            }
        }
    }

    fn allows_letter(&mut self, facts: &Facts, letters: VariableId, letter: u8) -> bool {
        let Some(base) = facts
            .inputs
            .iter()
            .rfind(|input| !input.columns[letters].is_empty())
        else {
            return false;
        };
        let mut probe = Input::clone(base);
        probe.columns[letters]
            .last_mut()
            .into_iter()
            .for_each(|last| *last = letter.into());
        self.accepts(&probe)
    }

    /// `base` with a `change`. The result meets the facts, except for the
    /// ranges and for what `others` leaves broken.
    pub fn changed(
        &mut self,
        facts: &Facts,
        base: &Input,
        change: Change,
        others: Adjustment,
    ) -> Option<Input> {
        if self.has_stopped {
            return None;
        }
        let structure = &facts.structure;
        let mut draft = base.clone();
        let is_redrawn = matches!(others, Adjustment::Least | Adjustment::Roomy);
        if is_redrawn {
            resize_others(facts, &mut draft, change, others);
        }
        draft.columns[change.variable][change.row] = change.value;
        keep_orders(facts, &mut draft, change.variable, others);
        let mut sizes = facts
            .quantities()
            .into_iter()
            .filter(|&each| facts.is_size(each));
        let has_grown_too_large = sizes.any(|size| {
            let most = draft.range(size).map_or(0, |range| range.high);
            most > self.most_size.into() && most > facts.range(size).high
        });
        if has_grown_too_large {
            return None;
        }

        let mut loose = facts.clone();
        loose.loads.clear();
        loose.loosen_orders(&draft);
        let leaders: Vec<_> = facts
            .quantities()
            .into_iter()
            .filter_map(|each| facts.leader(each))
            .collect();
        loose.widen_ranges(&draft);
        if matches!(others, Adjustment::Stay | Adjustment::LengthsMove) {
            let has_right_lengths = !facts.is_size(change.variable);
            loose.drop_broken_relations(&draft, |relation| {
                has_right_lengths || relation.is_within_row()
            });
        } else {
            // An index keeps pace with its size.
            for order in leaders {
                let most = loose.range(order.greater).high - order.gap;
                loose.ranges[order.lesser]
                    .iter_mut()
                    .for_each(|range| range.high = range.high.max(most));
            }
        }
        if is_redrawn {
            let depth = structure.rank(change.variable).0;
            for (variable, column) in draft.columns.iter_mut_enumerated() {
                if structure.rank(variable).0 > depth {
                    column.clear();
                }
            }
        }
        loose.spec()?.repair(&draft, self.dice.seed())
    }

    /// Whether `probe` is legal. If so, the facts allow for it.
    pub fn learn(&mut self, facts: &mut Facts, probe: Input) -> bool {
        let is_legal = self.accepts(&probe);
        if is_legal {
            facts.observe(probe);
        }
        is_legal
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    fn accepts(&mut self, probe: &Input) -> bool {
        self.accepts_text(&probe.to_bytes())
    }

    pub fn accepts_text(&mut self, text: &[u8]) -> bool {
        let digest = FixedState::default().hash_one(text);
        if self.has_stopped || self.rejected.contains(&digest) {
            return false;
        }
        match (self.validator)(text) {
            Answer::Legal => return true,
            Answer::Illegal => _ = self.rejected.insert(digest),
            Answer::Stop => self.has_stopped = true,
        }
        false
    }
}

/// A string counts with its letters.
fn variables_in(claim: &Claim, facts: &Facts) -> Vec<VariableId> {
    let names = claim.names();
    let variables = facts.structure.variables.iter_enumerated();
    let named =
        variables.filter(|(_, variable)| names.iter().any(|name| name.text == variable.name));
    named.map(|(id, _)| id).collect()
}

/// One that another fact implies cannot be broken alone.
fn next_to_break(facts: &Facts, upheld: &[Relation]) -> Option<Relation> {
    let mut relations = facts.relations.iter();
    relations
        .find(|each| !upheld.contains(each) && !each.is_implied(facts))
        .cloned()
}

/// Moves other values of `draft` until the orders hold again, after `changed`
/// has broken some.
fn keep_orders(facts: &Facts, draft: &mut Input, changed: VariableId, others: Adjustment) {
    let mut moved = vec![changed];
    let mut visited = 0;
    while let Some(&from) = moved.get(visited).filter(|_| visited <= facts.orders.len()) {
        visited += 1;
        for &order in &facts.orders {
            let (to, side, sign) = match order {
                Order {
                    lesser, greater, ..
                } if lesser == from => (greater, 1, 1),
                Order {
                    lesser, greater, ..
                } if greater == from => (lesser, 0, -1),
                _ => continue,
            };
            let may_move = match others {
                Adjustment::Stay => false,
                Adjustment::LengthsMove => facts.structure.variables[to].is_length(),
                Adjustment::Move | Adjustment::Least | Adjustment::Roomy => true,
            };
            if !may_move || to == changed {
                continue;
            }
            let broken: Vec<_> = order
                .gaps(draft)
                .filter(|(gap, _)| *gap < order.gap)
                .collect();
            for (_, rows) in &broken {
                let bound =
                    draft.columns[from][rows[1 - side]].saturating_add(sign * order.gap as i64);
                let value = &mut draft.columns[to][rows[side]];
                *value = if sign > 0 {
                    bound.max(*value)
                } else {
                    bound.min(*value)
                };
            }
            moved.extend((!broken.is_empty()).then_some(to));
        }
    }
}

/// One size may reach its maximum only while the others are small, as under
/// `H*W <= 4e5`. Another needs them large, as different edges need vertices.
fn resize_others(facts: &Facts, draft: &mut Input, change: Change, others: Adjustment) {
    let scope = facts.structure.scope_of(change.variable);
    for other in facts.quantities() {
        let is_extent = facts.is_extent(other);
        if facts.structure.scope_of(other) == scope && (is_extent || facts.is_size(other)) {
            let wanted = if is_extent && others == Adjustment::Roomy {
                change.value
            } else {
                1
            };
            draft.columns[other][change.row] = facts.range(other).nearest(wanted);
            keep_orders(facts, draft, other, others);
        }
    }
}

fn add_letters(facts: &mut Facts, name: &str, letters: &[u8]) {
    for constraint in &mut facts.skeleton.constraints {
        if let Claim::Alphabet(names, alphabet) = &mut constraint.claim
            && names[0].text == name
        {
            alphabet.extend(letters);
            alphabet.sort_unstable();
        }
    }
}
