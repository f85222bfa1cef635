//! Which edits to try first, given the diagnosis.

use jailbreak_harness::Run;
use jailbreak_repair::{Edit, EditKind, ParsedSource, Schema};

use super::fixable::Fixable;
use crate::diagnose::{CauseKind, Diagnosis, UNKNOWN_CAUSE_EDITS};

/// How many edits that share a build are in a batch. The first batch is small,
/// since it is the likeliest to hold the fix.
const FIRST_BATCH_SIZE: usize = 100;
const BATCH_SIZE: usize = 200;

/// An edit that needs a build of its own takes the place of so many others.
const OWN_BUILD_WEIGHT: usize = 40;

/// Compiling is not charged, so only the likeliest so many such edits are tried.
const MOST_OWN_BUILDS: usize = 20;

/// An edit within so many lines of the suspect one counts as near it.
const NEAR_LINES: usize = 3;

/// A kind comes early if it is a common slip, or if a source has few edits of
/// that kind.
const USUAL_ORDER: [EditKind; 25] = [
    EditKind::Table,
    EditKind::Queue,
    EditKind::Initializer,
    EditKind::Sentinel,
    EditKind::Radix,
    EditKind::Rounds,
    EditKind::Bound,
    EditKind::Operator,
    EditKind::Constant,
    EditKind::Variable,
    EditKind::Offset,
    EditKind::StartingValue,
    EditKind::Guard,
    EditKind::Statement,
    EditKind::Reset,
    EditKind::Modulus,
    EditKind::InputOutput,
    EditKind::Width,
    EditKind::Precision,
    EditKind::Size,
    EditKind::Headroom,
    EditKind::IndexCheck,
    EditKind::Recursion,
    EditKind::Revisit,
    EditKind::Lookup,
];

/// The kinds that can make a program much faster.
const SPEED_EDITS: &[EditKind] = &[
    EditKind::Revisit,
    EditKind::Lookup,
    EditKind::Queue,
    EditKind::Bound,
];

/// What the diagnosis suggests.
pub(super) struct Clues {
    /// The likeliest first.
    likely_kinds: &'static [EditKind],
    suspect_line: Option<usize>,
    is_cause_known: bool,
}

/// An edit's place in the order. The fields are compared from first to last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    tier: Tier,
    /// The place of its kind, among the likely kinds or in [`USUAL_ORDER`].
    kind: usize,
    needs_own_build: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    LikelyKind,
    NearSuspectLine,
    Elsewhere,
    /// Of the rest, these cost the most to try.
    NeedsOwnBuild,
    /// Its kind is not in [`USUAL_ORDER`].
    LastResort,
}

impl Clues {
    pub fn new<P: Fixable>(diagnosis: &Diagnosis<P>, run: &Run, source: &ParsedSource) -> Self {
        let kind = diagnosis.first_kind();
        let likely_kinds: &[EditKind] = match kind {
            // Slow input or output has edits of its own. For other slowness,
            // the speed is a better clue than the cause.
            Some(kind) if kind.is_in_input_or_output() => kind.likely_edits(),
            _ if diagnosis.is_slow => SPEED_EDITS,
            Some(kind) => kind.likely_edits(),
            None => UNKNOWN_CAUSE_EDITS,
        };
        let diagnosed = diagnosis
            .causes
            .first()
            .and_then(|cause| cause.line.as_ref());
        let finding = diagnosis.finding.as_ref().map(|finding| &finding.report);
        let reported = run
            .report
            .as_ref()
            .or(finding)
            .and_then(|report| report.line.as_ref());
        let suspect_line = match diagnosed.or(reported) {
            Some(line) => Some(line.number),
            None => kind.and_then(|kind| P::suspect_line(kind, source)),
        };
        Self {
            likely_kinds,
            suspect_line,
            is_cause_known: kind.is_some(),
        }
    }

    /// For a program of which only its slowness is known.
    pub const SLOW: Self = Self {
        likely_kinds: SPEED_EDITS,
        suspect_line: None,
        is_cause_known: true,
    };

    /// `edits` in batches, the likeliest first.
    pub fn batches(&self, source: &ParsedSource, edits: Vec<Edit>) -> Vec<Vec<Edit>> {
        let mut ranked: Vec<(Rank, Edit)> = edits
            .into_iter()
            .map(|edit| (self.rank(source, &edit), edit))
            .collect();
        ranked.sort_by_key(|(rank, _)| *rank);

        let mut batches: Vec<Vec<Edit>> = Vec::new();
        let mut room = 0;
        let mut own_builds = 0;
        let mut last_tier = Tier::LikelyKind;
        for (rank, edit) in ranked {
            own_builds += usize::from(rank.needs_own_build);
            let weight = match rank.needs_own_build {
                true if own_builds > MOST_OWN_BUILDS => continue,
                true => OWN_BUILD_WEIGHT,
                false => 1,
            };
            // A known cause is usually corrected by a likely edit, so those do not wait
            // for the others to compile.
            let ends_likely =
                self.is_cause_known && last_tier == Tier::LikelyKind && rank.tier != last_tier;
            last_tier = rank.tier;
            if weight > room || ends_likely {
                room = if batches.is_empty() {
                    FIRST_BATCH_SIZE
                } else {
                    BATCH_SIZE
                };
                batches.push(Vec::new());
            }
            room -= weight;
            if let Some(batch) = batches.last_mut() {
                batch.push(edit);
            }
        }
        batches
    }

    fn rank(&self, source: &ParsedSource, edit: &Edit) -> Rank {
        let needs_own_build = !Schema::can_hold(source, edit);
        let likely_place = place_of(edit.kind, self.likely_kinds);
        let place = likely_place.or(place_of(edit.kind, &USUAL_ORDER));
        let tier = if likely_place.is_some() {
            Tier::LikelyKind
        } else if place.is_none() {
            Tier::LastResort
        } else if needs_own_build {
            Tier::NeedsOwnBuild
        } else if self.is_near_suspect_line(source.line_of(edit)) {
            Tier::NearSuspectLine
        } else {
            Tier::Elsewhere
        };
        Rank {
            tier,
            kind: place.unwrap_or(USUAL_ORDER.len()),
            needs_own_build,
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
