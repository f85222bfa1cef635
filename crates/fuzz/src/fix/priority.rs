//! Which edits to try first, given the diagnosis.

use jailbreak_harness::Run;
use jailbreak_repair::{Edit, EditKind, ParsedSource, Schema};

use super::fixable::Fixable;
use crate::diagnose::{CauseKind, Diagnosis};

/// How many edits share a build. The first batch is small, since it is the
/// likeliest to hold the fix.
const FIRST_BATCH_SIZE: usize = 60;
const SHARED_BATCH_SIZE: usize = 160;

/// How many edits that need a build each are tried together.
const OWN_BUILD_BATCH_SIZE: usize = 2;

/// An edit within so many lines of the suspect one counts as near it.
const NEAR_LINES: usize = 3;

/// A kind comes early if it is a common slip, or if a source has few edits of
/// that kind.
const USUAL_ORDER: [EditKind; 14] = [
    EditKind::Table,
    EditKind::Queue,
    EditKind::Bound,
    EditKind::Operator,
    EditKind::Constant,
    EditKind::Variable,
    EditKind::Offset,
    EditKind::Guard,
    EditKind::Statement,
    EditKind::Reset,
    EditKind::InputOutput,
    EditKind::Size,
    EditKind::Sentinel,
    EditKind::Recursion,
];

/// What the diagnosis suggests.
pub(super) struct Clues {
    /// The likeliest first.
    likely_kinds: &'static [EditKind],
    suspect_line: Option<usize>,
}

/// An edit's place in the order. The fields are compared from first to last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    tier: Tier,
    /// The place of its kind, among the likely kinds or in [`USUAL_ORDER`].
    kind: usize,
    needs_own_build: bool,
    /// See [`Edit::parts`].
    parts: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    LikelyKind,
    NearSuspectLine,
    Elsewhere,
    /// Of the rest, these cost the most to try.
    NeedsOwnBuild,
}

/// Edits that either all share a build, or each need their own.
struct Batch {
    edits: Vec<Edit>,
    needs_own_builds: bool,
    capacity: usize,
}

impl Clues {
    pub fn new<P: Fixable>(diagnosis: &Diagnosis<P>, run: &Run, source: &ParsedSource) -> Self {
        let kind = diagnosis.first_kind();
        let likely_kinds: &[EditKind] = match kind {
            // Slow input or output has edits of its own. For other slowness,
            // the speed is a better clue than the cause.
            Some(kind) if kind.is_in_input_or_output() => kind.likely_edits(),
            _ if diagnosis.is_slow => &[EditKind::Queue, EditKind::Bound],
            Some(kind) => kind.likely_edits(),
            // A wrong table of directions looks like no one cause, and has few
            // edits.
            None => &[EditKind::Table],
        };
        let diagnosed = diagnosis
            .causes
            .first()
            .and_then(|cause| cause.line.as_ref());
        let reported = run.report.as_ref().and_then(|report| report.line.as_ref());
        let suspect_line = match diagnosed.or(reported) {
            Some(line) => Some(line.number),
            None => kind.and_then(|kind| P::suspect_line(kind, source)),
        };
        Self {
            likely_kinds,
            suspect_line,
        }
    }

    /// `edits` in batches, the likeliest first.
    pub fn batches(&self, source: &ParsedSource, edits: Vec<Edit>) -> Vec<Vec<Edit>> {
        let mut ranked: Vec<(Rank, Edit)> = edits
            .into_iter()
            .map(|edit| (self.rank(source, &edit), edit))
            .collect();
        ranked.sort_by_key(|(rank, _)| *rank);

        let mut batches: Vec<Batch> = Vec::new();
        for (rank, edit) in ranked {
            match batches.last_mut() {
                Some(batch) if batch.has_room_for(rank) => batch.edits.push(edit),
                Some(_) => batches.push(Batch::new(edit, rank, SHARED_BATCH_SIZE)),
                None => batches.push(Batch::new(edit, rank, FIRST_BATCH_SIZE)),
            }
        }
        batches.into_iter().map(|batch| batch.edits).collect()
    }

    fn rank(&self, source: &ParsedSource, edit: &Edit) -> Rank {
        let needs_own_build = !Schema::can_hold(source, edit);
        let likely_place = place_of(edit.kind, self.likely_kinds);
        let tier = if likely_place.is_some() {
            Tier::LikelyKind
        } else if needs_own_build {
            Tier::NeedsOwnBuild
        } else if self.is_near_suspect_line(source.line_of(edit)) {
            Tier::NearSuspectLine
        } else {
            Tier::Elsewhere
        };
        let place = likely_place.or(place_of(edit.kind, &USUAL_ORDER));
        Rank {
            tier,
            kind: place.unwrap_or(USUAL_ORDER.len()),
            needs_own_build,
            parts: edit.parts,
        }
    }

    fn is_near_suspect_line(&self, line: usize) -> bool {
        self.suspect_line
            .is_some_and(|suspect| suspect.abs_diff(line) <= NEAR_LINES)
    }
}

fn place_of(kind: EditKind, order: &[EditKind]) -> Option<usize> {
    order.iter().position(|&each| each == kind)
}

impl Batch {
    /// `shared_capacity` applies if its edits share a build.
    fn new(first: Edit, rank: Rank, shared_capacity: usize) -> Self {
        let capacity = if rank.needs_own_build {
            OWN_BUILD_BATCH_SIZE
        } else {
            shared_capacity
        };
        Self {
            edits: vec![first],
            needs_own_builds: rank.needs_own_build,
            capacity,
        }
    }

    fn has_room_for(&self, rank: Rank) -> bool {
        self.needs_own_builds == rank.needs_own_build && self.edits.len() < self.capacity
    }
}
