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

use self::edit::{Edit, Kind};
use crate::input::Input;
use crate::spec::Spec;

/// Fresh inputs are tried once so many proposals in a row have been refused.
/// They might fail for another reason, so the input's own edits come first.
const STALL: usize = 30;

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
    refusals: usize,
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
    kind: Kind,
    edits: Vec<Edit>,
    next: usize,
    /// How many are still to be tried on this input.
    left: usize,
    /// The values in the input when it last started from its first edit.
    values_at_start: usize,
}

impl Shrinking {
    /// `spec` must have read or made `input`.
    pub fn new(spec: Arc<Spec>, input: Input) -> Self {
        let bytes = input.to_bytes().len();
        let passes = Kind::VARIANTS
            .iter()
            .map(|&kind| Pass::new(kind, &spec, &input));
        Self {
            passes: passes.collect(),
            spec,
            best: Measured::new(input, bytes),
            proposed: None,
            turn: 0,
            seen: HashSet::default(),
            refusals: 0,
        }
    }

    /// The last proposal counts as refused, unless it has been accepted.
    pub fn step(&mut self) -> Step<'_> {
        if self.proposed.take().is_some() {
            self.refusals += 1;
            self.turn += 1;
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
        self.best = accepted;
        self.refusals = 0;
        // The edit that worked may well work again.
        let pass = &mut self.passes[self.turn];
        pass.next -= 1;
        for pass in &mut self.passes {
            pass.renew(&self.spec, &self.best.input);
        }
    }

    fn next_edit(&mut self) -> Option<Edit> {
        let count = self.passes.len();
        let has_own_edits = self
            .passes
            .iter()
            .any(|pass| pass.kind != Kind::Fresh && pass.left > 0);
        let allows_fresh = self.refusals >= STALL || !has_own_edits;
        self.turn = (self.turn..self.turn + count)
            .map(|turn| turn % count)
            .find(|&turn| {
                let pass = &self.passes[turn];
                pass.left > 0 && (pass.kind != Kind::Fresh || allows_fresh)
            })?;
        Some(self.passes[self.turn].take())
    }
}

impl Pass {
    fn new(kind: Kind, spec: &Spec, input: &Input) -> Self {
        let edits = kind.edits(spec, input);
        Self {
            kind,
            left: edits.len(),
            edits,
            next: 0,
            values_at_start: input.values(),
        }
    }

    /// Lists the edits of a new `input`. It goes on from the same place, unless
    /// the input has halved, when the boldest edits are worth another try.
    fn renew(&mut self, spec: &Spec, input: &Input) {
        if self.kind == Kind::Fresh {
            return;
        }
        let mut renewed = Self::new(self.kind, spec, input);
        if 2 * renewed.values_at_start > self.values_at_start {
            renewed.next = self.next;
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
}
