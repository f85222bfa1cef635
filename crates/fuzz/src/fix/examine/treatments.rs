//! Finding out whether a program lacks room: in its integers, its real numbers, its
//! arrays or its infinity.

use jailbreak_harness::text::counted;
use jailbreak_harness::{Budget, Result, Run, SourceFile, Verdict};
use jailbreak_repair::{Edit, propose_treatments};

use crate::diagnose::{Diagnosis, GeneralCause, Relevance};
use crate::fix::conclusion;
use crate::fix::fixable::Fixable;
use crate::fix::minimize::Minimizer;
use crate::fix::screen::{Score, Screen};

/// More than this would take more than a few builds.
const MOST_TREATMENTS: usize = 60;

/// `failure` is the run of the ordinary build on the screen's target.
pub(super) fn run<P: Fixable>(
    screen: &Screen<'_, P>,
    failure: &Run,
    budget: Budget<'_>,
    diagnosis: &mut Diagnosis<P>,
) -> Result<()> {
    let context = screen.context;
    let mut treatments = propose_treatments(&context.original, P::HINTS);
    treatments.truncate(MOST_TREATMENTS);

    let mut best: Option<(&Edit, Score)> = None;
    for (treatment, candidate) in screen.build(&treatments)? {
        if budget.is_spent() || best.is_some_and(|(_, score)| score.wrong == 0) {
            break;
        }
        let run = screen.run(&candidate, &screen.target)?;
        if is_the_same_wrong_answer(&run, failure) {
            dismiss_finding(context.file, diagnosis);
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
    let minimal = minimize(screen, treatment, score)?;
    conclusion::from_treatment(context, &minimal, diagnosis);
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
fn dismiss_finding<P: Fixable>(file: &SourceFile, diagnosis: &mut Diagnosis<P>) {
    // An array that has grown holds zeros, as the memory past its end may have.
    let finding = diagnosis.finding.as_mut();
    let Some(finding) = finding.filter(|each| each.report.is_integer_overflow()) else {
        return;
    };
    finding.relevance = Relevance::Unrelated;
    let overflow = P::Cause::from(GeneralCause::IntegerOverflow);
    diagnosis.causes.retain(|cause| cause.kind != overflow);
    // The finding's line had taken the place of the cause's own.
    if let Some(first) = diagnosis.causes.first_mut()
        && first.error.take().is_some()
    {
        first.line = P::line_of(first.kind, file);
    }
}

fn minimize<P: Fixable>(screen: &Screen<'_, P>, treatment: &Edit, score: Score) -> Result<Edit> {
    let context = screen.context;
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
