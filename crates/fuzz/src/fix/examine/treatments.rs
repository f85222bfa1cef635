//! Finding out whether a program lacks room: in its integers, its real numbers, its
//! arrays or its infinity.

use jailbreak_harness::text::counted;
use jailbreak_harness::{Budget, Instrumentation, Result, Run, Verdict};
use jailbreak_repair::{Edit, EditKind, propose_treatments};

use super::screen_for;
use crate::diagnose::{CauseKind, Diagnosis, GeneralCause, Relevance};
use crate::fix::conclusion;
use crate::fix::context::Context;
use crate::fix::fixable::Fixable;
use crate::fix::minimize::Minimizer;
use crate::fix::screen::{Score, Screen};
use crate::subject::Trial;

/// More than this would take more than a few builds.
const MOST_TREATMENTS: usize = 60;

pub(super) fn run<'a, P: Fixable>(
    context: &'a Context<'a, P>,
    failure: &Trial<P::Test>,
    instrumentation: Instrumentation,
    budget: Budget<'_>,
    diagnosis: &mut Diagnosis<P>,
) -> Result<()> {
    let mut treatments = propose_treatments(&context.original, P::HINTS);
    treatments.truncate(MOST_TREATMENTS);
    if treatments.is_empty() {
        return Ok(());
    }
    let Some(screen) = screen_for(context, &failure.test, instrumentation)? else {
        return Ok(());
    };

    let mut best: Option<(&Edit, Score)> = None;
    for (treatment, candidate) in screen.build(&treatments)? {
        if budget.is_spent() || best.is_some_and(|(_, score)| score.wrong == 0) {
            break;
        }
        let run = screen.run(&candidate, &failure.test)?;
        if is_the_same_wrong_answer(&run, &failure.run) {
            dismiss_finding(diagnosis);
        } else if run.passed()
            && let Some(score) = screen.score_on_quick_tests(&candidate)?
            && best.is_none_or(|(_, other)| score.wrong < other.wrong)
        {
            best = Some((treatment, score));
        }
    }
    let Some((treatment, score)) = best else {
        return Ok(());
    };
    let minimal = minimize(context, &screen, treatment, score)?;
    let kind = context.original.corrections(&minimal)[0].kind;
    conclusion::from_treatment(context, &minimal, &evidence(kind), diagnosis);
    if score.wrong > 0 && diagnosis.causes.len() == 1 {
        let cases = counted(
            score.wrong,
            &format!("other {}", context.request.problem.terms().case),
        );
        diagnosis.notes.further_fault =
            Some(format!("with that corrected, it still fails {cases}"));
    }
    Ok(())
}

fn is_the_same_wrong_answer(run: &Run, failure: &Run) -> bool {
    run.verdict == Verdict::WrongAnswer
        && failure.verdict == Verdict::WrongAnswer
        && run.output == failure.output
}

/// Any finding has been removed, to no effect on the output. If it was an overflow, it
/// is then not the cause.
fn dismiss_finding<P: Fixable>(diagnosis: &mut Diagnosis<P>) {
    // An array that has grown holds zeros, as the memory past its end may have.
    let finding = diagnosis.finding.as_mut();
    let Some(finding) = finding.filter(|each| each.report.is_integer_overflow()) else {
        return;
    };
    finding.relevance = Relevance::Unrelated;
    let overflow = GeneralCause::IntegerOverflow.name();
    diagnosis
        .causes
        .retain(|cause| cause.kind.name() != overflow);
    if let Some(first) = diagnosis.causes.first_mut()
        && first.error.take().is_some()
    {
        first.line = None;
    }
}

fn minimize<P: Fixable>(
    context: &Context<'_, P>,
    screen: &Screen<'_, P>,
    treatment: &Edit,
    score: Score,
) -> Result<Edit> {
    let minimizer = Minimizer {
        source: &context.original,
        builder: context.builder(screen.instrumentation()),
        cancel: context.request.cancel,
        is_good: &|candidate| {
            if !screen.run(candidate, &screen.target)?.passed() {
                return Ok(false);
            }
            let own = screen.score_on_quick_tests(candidate)?;
            Ok(own.is_some_and(|own| own.wrong <= score.wrong))
        },
    };
    minimizer.minimize(treatment)
}

/// `kind` is that of what is left of a treatment.
fn evidence(kind: EditKind) -> String {
    let change = match kind {
        EditKind::Initializer => "that variable starts at 0",
        EditKind::Size => "that array is twice as large",
        EditKind::Sentinel => "that value is larger",
        EditKind::Precision => "that is computed more precisely",
        _ => "that has 64 bits",
    };
    format!("it passes this input once {change}")
}
