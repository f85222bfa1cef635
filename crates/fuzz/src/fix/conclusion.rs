//! The causes that an edit proves by curing a failure.

use jailbreak_harness::SourceLine;
use jailbreak_harness::text::{excerpt_of_length, visible};
use jailbreak_repair::{Correction, Edit, EditKind};

use super::context::Context;
use super::fixable::Fixable;
use crate::diagnose::{Cause, CauseKind, Diagnosis, GeneralCause, Relevance};

/// Code that a remedy quotes is cut off after this many characters.
const QUOTED_CHARACTERS: usize = 80;

/// What an edit has been shown to do.
#[derive(Clone, Copy)]
pub(super) enum Cure {
    /// It has passed the full test, with any sanitizers.
    Complete,
    /// No answer was wrong, until a test ran out of time.
    TooSlow,
    /// Each step corrects most of the wrong answers that were left.
    Partial,
    /// It passes the counterexample, in a build that reports any finding there. This
    /// is the kind of its changes.
    Counterexample(EditKind),
}

impl Cure {
    fn evidence(self) -> String {
        let change = match self {
            Self::Complete => return "it passes every test with the patch".into(),
            Self::TooSlow => return "no answer is wrong once that is changed".into(),
            Self::Partial => {
                return "that change corrects most wrong answers, and no test does worse".into();
            }
            Self::Counterexample(EditKind::Initializer) => "that variable starts at 0",
            Self::Counterexample(EditKind::Size) => "that array is twice as large",
            Self::Counterexample(EditKind::Sentinel) => "that value is larger",
            Self::Counterexample(EditKind::Rounds) => "that loop has more rounds",
            Self::Counterexample(EditKind::Precision) => "that is computed more precisely",
            Self::Counterexample(_) => "that has 64 bits",
        };
        format!("it passes this input once {change}")
    }
}

/// Makes the steps of `edit` the causes. `diagnosed` has what was diagnosed before
/// each step.
pub(super) fn from_patch<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    diagnosed: &[Vec<Cause<P::Cause>>],
    cure: Cure,
    diagnosis: &mut Diagnosis<P>,
) {
    replace_causes(context, edit, diagnosed, cure, diagnosis);
    diagnosis.notes.further_fault =
        matches!(cure, Cure::TooSlow).then(|| "with its answers mended, it is too slow".into());
}

/// Makes the steps of `edit` the first causes, and what was diagnosed after them the
/// others.
pub(super) fn from_partial_fix<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    diagnosed: &[Vec<Cause<P::Cause>>],
    diagnosis: &mut Diagnosis<P>,
) {
    replace_causes(context, edit, diagnosed, Cure::Partial, diagnosis);
    diagnosis
        .causes
        .extend(diagnosed.last().into_iter().flatten().cloned());
    diagnosis.notes.further_fault = None;
}

/// Makes the mistake that a treatment corrects the first cause.
pub(super) fn from_treatment<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    diagnosis: &mut Diagnosis<P>,
) {
    let cure = Cure::Counterexample(context.original.corrections(edit)[0].kind);
    let later = diagnosis.causes.split_off(diagnosis.causes.len().min(1));
    let first = [diagnosis.causes.clone()];
    replace_causes(context, edit, &first, cure, diagnosis);
    diagnosis.causes.extend(later);
}

fn replace_causes<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    diagnosed: &[Vec<Cause<P::Cause>>],
    cure: Cure,
    diagnosis: &mut Diagnosis<P>,
) {
    let mut causes = Vec::new();
    for correction in context.original.corrections(edit) {
        let cause = match explanation_of(&correction, &diagnosed[correction.step..]) {
            Some(known) => known.clone(),
            None => cause_of(&correction, cure),
        };
        causes.push(cause.at(context.file.line(correction.line)));
    }

    // What the earlier experiments showed still holds, although it is not the cause.
    for former in std::mem::take(&mut diagnosis.causes) {
        let is_repeated = causes.iter().any(|cause| cause.kind == former.kind);
        let blamed = match cure {
            // An error may be the work of a mistake that the edit leaves.
            Cure::Partial => None,
            _ => blamed_for(&mut causes, former.line.as_ref()),
        };
        match (former.error, blamed) {
            (Some(error), Some(blamed)) => blamed.error = Some(error),
            _ if is_repeated => {}
            (Some(error), None) => {
                let place = former.line.map(|line| format!(" on line {}", line.number));
                let place = place.unwrap_or_default();
                let observation = format!("as it stands, it has an error{place}: {error}");
                diagnosis.notes.observations.push(observation);
            }
            (None, _) => diagnosis.notes.observations.push(former.evidence),
        }
    }
    diagnosis.causes = causes;
    diagnosis.notes.similar.clear();
    // Other edits may never have been run with sanitizers.
    if matches!(cure, Cure::Complete | Cure::Counterexample(_)) {
        settle_finding(diagnosis);
    }
}

/// Gives an undecided finding, which the edit has removed, to the step that did so.
fn settle_finding<P: Fixable>(diagnosis: &mut Diagnosis<P>) {
    let finding = diagnosis.finding.as_mut();
    let Some(finding) = finding.filter(|each| each.is_undecided()) else {
        return;
    };
    finding.relevance = match blamed_for(&mut diagnosis.causes, finding.report.line.as_ref()) {
        Some(blamed) => {
            blamed.error.get_or_insert(visible(&finding.report.message));
            Relevance::Related
        }
        None => Relevance::RemovedWithCauses,
    };
}

/// The one of `causes` that lies behind an error on `line`, given that correcting
/// them all removes it. `None` if it could be any of several.
fn blamed_for<'c, K>(
    causes: &'c mut [Cause<K>],
    line: Option<&SourceLine>,
) -> Option<&'c mut Cause<K>> {
    match causes {
        [only] => Some(only),
        _ => causes
            .iter_mut()
            .find(|cause| line.is_some() && cause.line.as_ref() == line),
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
    gone.retain(|cause| after.iter().all(|other| other.kind != cause.kind));
    // Of several, only one that usually needs such an edit can be told from the others.
    if gone.len() > 1 {
        gone.retain(|cause| cause.kind.likely_edits().contains(&correction.kind));
    }
    // The correction says more than a choice of known faults does.
    gone.retain(|cause| cause.faults.len() <= 1);
    gone.into_iter()
        .find(|cause| cause.kind.explains(correction.kind))
}

fn cause_of<K: CauseKind>(correction: &Correction, cure: Cure) -> Cause<K> {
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
        EditKind::Revisit => (Slip, "expands a vertex again each time that it is queued"),
        EditKind::Lookup => (Slip, "searches through a list, where a set would be quick"),
        EditKind::Rounds => (Slip, "stops a loop after too few rounds"),
        EditKind::Radix => (Slip, "packs values into one number with too small a base"),
        EditKind::InputOutput => (Slip, "reads or prints in the wrong way"),
        EditKind::Recursion => (Slip, "recurses deeper than its language allows by default"),
        EditKind::Bound => (Slip, "has a wrong bound"),
        EditKind::Constant => (Slip, "has a wrong constant"),
        EditKind::Operator => (Slip, "uses the wrong operation"),
        EditKind::Offset => (Slip, "has a value that is off by one or two"),
        EditKind::Variable | EditKind::Operand => (Slip, "uses one value in place of another"),
        EditKind::Statement => (Slip, "has code that is needless, missing or out of order"),
    };
    Cause::new(kind, summary, cure.evidence(), remedy(correction))
}

fn remedy(correction: &Correction) -> String {
    let Correction { old, new, kind, .. } = correction;
    let change = match (old.is_empty(), new.is_empty()) {
        _ if correction.is_swap => format!("swap {} and {}", quoted(old), quoted(new)),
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
    format!("`{}`", excerpt_of_length(code, QUOTED_CHARACTERS))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(number: usize) -> SourceLine {
        let text = String::new();
        SourceLine { number, text }
    }

    /// The line of the cause that is blamed for an error on line `error`.
    fn blamed_line(cause_lines: &[usize], error: usize) -> Option<usize> {
        let slip = Cause::<GeneralCause>::new(GeneralCause::Slip, "", "", "");
        let causes = cause_lines
            .iter()
            .map(|&number| slip.clone().at(Some(line(number))));
        let mut causes = Vec::from_iter(causes);
        let blamed = blamed_for(&mut causes, Some(&line(error)))?;
        Some(blamed.line.as_ref()?.number)
    }

    #[test]
    fn an_error_goes_to_the_only_cause_or_to_the_one_on_its_line() {
        assert_eq!(blamed_line(&[3], 9), Some(3));
        assert_eq!(blamed_line(&[3, 9], 9), Some(9));
        assert_eq!(blamed_line(&[3, 5], 9), None);
    }
}
