//! The causes that an edit proves by curing a failure.

use jailbreak_harness::text::visible;
use jailbreak_repair::{Correction, Edit, EditKind};

use super::context::Context;
use super::fixable::Fixable;
use crate::diagnose::{Cause, CauseKind, Diagnosis, GeneralCause, Relevance};

/// Code that a remedy quotes is cut off after this many characters.
const QUOTED_CHARACTERS: usize = 80;

/// Makes the steps of a verified `edit` the causes. `diagnosed` has what was
/// diagnosed before each step.
pub(super) fn from_patch<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    diagnosed: &[Vec<Cause<P::Cause>>],
    diagnosis: &mut Diagnosis<P>,
) {
    let evidence = "it passes every test with the patch";
    replace_causes(context, edit, diagnosed, evidence, diagnosis);
    diagnosis.notes.further_fault = None;
}

/// The same for an `edit` after which the program is right, but too slow.
pub(super) fn from_slow_patch<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    diagnosed: &[Vec<Cause<P::Cause>>],
    diagnosis: &mut Diagnosis<P>,
) {
    let evidence = "no answer is wrong once that is changed";
    replace_causes(context, edit, diagnosed, evidence, diagnosis);
    diagnosis.notes.further_fault = Some("with its answers mended, it is too slow".into());
}

/// Makes the mistake that a treatment corrects the first cause.
pub(super) fn from_treatment<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    evidence: &str,
    diagnosis: &mut Diagnosis<P>,
) {
    let later = diagnosis.causes.split_off(diagnosis.causes.len().min(1));
    let first = [diagnosis.causes.clone()];
    replace_causes(context, edit, &first, evidence, diagnosis);
    diagnosis.causes.extend(later);
}

fn replace_causes<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    diagnosed: &[Vec<Cause<P::Cause>>],
    evidence: &str,
    diagnosis: &mut Diagnosis<P>,
) {
    let mut causes = Vec::new();
    for correction in context.original.corrections(edit) {
        let cause = match explanation_of(&correction, &diagnosed[correction.step..]) {
            Some(known) => known.clone(),
            None => cause_of(&correction, evidence),
        };
        causes.push(cause.at(context.file.line(correction.line)));
    }

    // What the earlier experiments showed still holds, although it is not the cause.
    for former in std::mem::take(&mut diagnosis.causes) {
        if causes.iter().any(|cause| cause.evidence == former.evidence) {
            continue;
        }
        let is_repeated = causes
            .iter()
            .any(|cause| cause.kind.name() == former.kind.name());
        match (former.error, causes.first_mut()) {
            (Some(error), Some(first)) => first.error = Some(error),
            _ if is_repeated => {}
            _ => diagnosis.notes.observations.push(former.evidence),
        }
    }
    diagnosis.causes = causes;
    diagnosis.notes.similar.clear();
    // The edited program has been run with sanitizers, so the edit removes any finding.
    if let (Some(finding), Some(first)) = (&mut diagnosis.finding, diagnosis.causes.first_mut())
        && finding.is_undecided()
    {
        finding.relevance = Relevance::Related;
        first.error.get_or_insert(visible(&finding.report.message));
    }
}

/// The cause that was diagnosed before `correction` and not after it, if that says why
/// it is needed. `diagnosed` starts with what was diagnosed before it.
fn explanation_of<'c, K: CauseKind>(
    correction: &Correction,
    diagnosed: &'c [Vec<Cause<K>>],
) -> Option<&'c Cause<K>> {
    let after = diagnosed.get(1).map_or(&[][..], Vec::as_slice);
    let mut gone: Vec<&Cause<K>> = diagnosed.first()?.iter().collect();
    gone.retain(|cause| {
        after
            .iter()
            .all(|other| other.kind.name() != cause.kind.name())
    });
    // Of several, only one that usually needs such an edit can be told from the others.
    if gone.len() > 1 {
        gone.retain(|cause| cause.kind.likely_edits().contains(&correction.kind));
    }
    gone.into_iter()
        .find(|cause| cause.kind.explains(correction.kind))
}

fn cause_of<K: CauseKind>(correction: &Correction, evidence: &str) -> Cause<K> {
    use GeneralCause::{
        ArrayTooSmall, InfinityTooSmall, IntegerOverflow, LostPrecision, Slip, StaleState,
        UninitialisedVariable,
    };
    let (kind, summary) = match correction.kind {
        EditKind::Width => (
            IntegerOverflow,
            "keeps a value in an integer that is too narrow for it",
        ),
        EditKind::Headroom => (
            IntegerOverflow,
            "has an infinity so large that computing with it overflows",
        ),
        EditKind::Sentinel => (
            InfinityTooSmall,
            "has an infinity or a bound that is too small",
        ),
        EditKind::Size => (ArrayTooSmall, "has an array that is too small"),
        EditKind::Precision => (
            LostPrecision,
            "loses precision in floating-point arithmetic",
        ),
        EditKind::Initializer => (
            UninitialisedVariable,
            "uses a variable before it has a value",
        ),
        EditKind::Reset => (
            StaleState,
            "starts a case or a round with values that it should not have",
        ),
        EditKind::StartingValue => (Slip, "starts a minimum or a maximum from the wrong value"),
        EditKind::Modulus => (Slip, "does not reduce a value by the right modulus"),
        EditKind::Guard => (Slip, "computes with a value that it should skip"),
        EditKind::IndexCheck => (Slip, "uses an index that is out of bounds"),
        EditKind::Table => (Slip, "has a wrong entry in a table of directions"),
        EditKind::Queue => (Slip, "takes from its queue in the wrong order"),
        EditKind::InputOutput => (Slip, "reads or prints in the wrong way"),
        EditKind::Recursion => (Slip, "recurses deeper than its language allows by default"),
        EditKind::Bound => (Slip, "has a wrong bound"),
        EditKind::Constant => (Slip, "has a wrong constant"),
        EditKind::Operator => (Slip, "uses the wrong operation"),
        EditKind::Offset => (Slip, "has a value that is off by one or two"),
        EditKind::Variable | EditKind::Operand => (Slip, "uses one value in place of another"),
        EditKind::Statement => (Slip, "has code that is needless, missing or out of order"),
    };
    Cause::new(kind, summary, evidence, remedy(correction))
}

fn remedy(Correction { old, new, kind, .. }: &Correction) -> String {
    let change = match (old.is_empty(), new.is_empty()) {
        (true, _) => format!("add {}", quoted(new)),
        (_, true) => format!("remove {}", quoted(old)),
        _ => format!("change {} to {}", quoted(old), quoted(new)),
    };
    match kind {
        EditKind::Width | EditKind::Precision => {
            change + ", and widen whatever the value goes into"
        }
        _ => change,
    }
}

fn quoted(code: &str) -> String {
    let start: String = code.chars().take(QUOTED_CHARACTERS).collect();
    let more = if start.len() < code.len() { "..." } else { "" };
    format!("`{}{more}`", visible(&start))
}
