//! Proposing simpler inputs.
//!
//! An [`Edit`] gives a draft, which is repaired, so every proposal meets the
//! spec. The kinds of edit take turns, since otherwise deletion would use all
//! the time on an input that first needs smaller values.

mod column;
mod cut;
mod edit;

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use strum::VariantArray;

use self::edit::{Edit, EditKind};
use crate::input::Input;
use crate::spec::Spec;

/// Testing a proposal costs one unit of effort, and one more for each so many
/// bytes.
const BYTES_IN_UNIT: usize = 20_000;

/// Fresh inputs are tried once so much effort in a row has been wasted. They
/// might fail for another reason, so the input's own edits come first.
const STALL: usize = 60;

/// The search for a simpler input. It only proposes: the caller tests.
pub struct Shrinking {
    spec: Arc<Spec>,
    best: Measured,
    proposed: Option<Measured>,
    passes: Vec<Pass>,
    /// The pass that gave the last step.
    turn: usize,
    /// Digests of the texts that have been proposed.
    seen: HashSet<u64>,
    /// The effort on proposals since the last that gained much.
    wasted: usize,
}

pub enum Step<'a> {
    /// It meets the spec, and has no more bytes or values than the best so far.
    Proposal(&'a Input),
    /// An edit came to nothing. A step is short, so that the caller can stop.
    Skipped,
    Finished,
}

struct Measured {
    input: Input,
    complexity: Complexity,
}

/// Ordered by its fields in turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Complexity {
    bytes: usize,
    values: usize,
    /// The sum of the absolute values.
    distance: u128,
}

/// The edits of one kind, for the best input so far.
struct Pass {
    kind: EditKind,
    edits: Vec<Edit>,
    next: usize,
    /// How many are still to be tried on this input.
    left: usize,
    /// It grows with wasted effort. The pass that has least goes next.
    debt: usize,
    /// The values in the input when it last started from its first edit.
    values_at_start: usize,
}

impl Shrinking {
    /// `spec` must have read or made `input`.
    pub fn new(spec: Arc<Spec>, input: Input) -> Self {
        let bytes = input.to_bytes().len();
        let passes = EditKind::VARIANTS
            .iter()
            .map(|&kind| Pass::new(kind, &spec, &input));
        Self {
            passes: passes.collect(),
            spec,
            best: Measured::new(input, bytes),
            proposed: None,
            turn: 0,
            seen: HashSet::default(),
            wasted: 0,
        }
    }

    /// The last proposal counts as refused, unless it has been accepted.
    pub fn step(&mut self) -> Step<'_> {
        if let Some(refused) = self.proposed.take() {
            self.charge(refused.complexity);
        }
        let Some(edit) = self.next_edit() else {
            return Step::Finished;
        };
        let Some(input) = edit.apply(&self.spec, &self.best.input) else {
            return Step::Skipped;
        };
        let text = input.to_bytes();
        let candidate = Measured::new(input, text.len());
        if !candidate.complexity.is_below(self.best.complexity)
            || !self.seen.insert(FixedState::default().hash_one(&text))
        {
            return Step::Skipped;
        }
        Step::Proposal(&self.proposed.insert(candidate).input)
    }

    /// Later proposals start from the last one.
    pub fn accept(&mut self) {
        let Some(accepted) = self.proposed.take() else {
            return;
        };
        if accepted.complexity.is_far_below(self.best.complexity) {
            self.wasted = 0;
        } else {
            self.charge(accepted.complexity);
        }
        self.best = accepted;
        // The edit that worked may well work again.
        let pass = &mut self.passes[self.turn];
        pass.next -= 1;
        for pass in &mut self.passes {
            pass.renew(&self.spec, &self.best.input);
        }
    }

    /// For a proposal that has gained little or nothing.
    fn charge(&mut self, proposal: Complexity) {
        let effort = 1 + proposal.bytes / BYTES_IN_UNIT;
        let pass = &mut self.passes[self.turn];
        pass.debt += effort * pass.kind.handicap();
        self.wasted += effort;
    }

    fn next_edit(&mut self) -> Option<Edit> {
        let has_own_edits = self
            .passes
            .iter()
            .any(|pass| pass.kind != EditKind::Fresh && pass.left > 0);
        let allows_fresh = self.wasted >= STALL || !has_own_edits;
        let ready = self.passes.iter().enumerate();
        let ready = ready
            .filter(|(_, pass)| pass.left > 0 && (pass.kind != EditKind::Fresh || allows_fresh));
        (self.turn, _) = ready.min_by_key(|(_, pass)| pass.debt)?;
        Some(self.passes[self.turn].take())
    }
}

impl Pass {
    fn new(kind: EditKind, spec: &Spec, input: &Input) -> Self {
        let edits = kind.edits(spec, input);
        Self {
            kind,
            left: edits.len(),
            edits,
            next: 0,
            debt: 0,
            values_at_start: input.values(),
        }
    }

    /// Lists the edits of a new `input`. It goes on from the same place, unless
    /// the input has halved, when the boldest edits are worth another try.
    fn renew(&mut self, spec: &Spec, input: &Input) {
        if self.kind == EditKind::Fresh {
            return;
        }
        let mut renewed = Self::new(self.kind, spec, input);
        if 2 * renewed.values_at_start > self.values_at_start {
            renewed.next = self.next;
            renewed.debt = self.debt;
            renewed.values_at_start = self.values_at_start;
        }
        *self = renewed;
    }

    fn take(&mut self) -> Edit {
        if self.next >= self.edits.len() {
            self.next = 0;
        }
        self.next += 1;
        self.left -= 1;
        self.edits[self.next - 1].clone()
    }
}

impl Measured {
    fn new(input: Input, bytes: usize) -> Self {
        let all = input.columns.iter().flatten();
        let complexity = Complexity {
            bytes,
            values: input.values(),
            distance: all.map(|value| u128::from(value.unsigned_abs())).sum(),
        };
        Self { input, complexity }
    }
}

impl Complexity {
    fn is_below(self, other: Self) -> bool {
        self < other && self.values <= other.values
    }

    fn is_far_below(self, other: Self) -> bool {
        10 * self.bytes <= 9 * other.bytes
    }
}
