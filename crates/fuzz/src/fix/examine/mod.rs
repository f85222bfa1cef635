//! Edits as experiments, where no patch is wanted or none was found. Each kind takes
//! a few builds, and gives a cause only if an edit cures the counterexample.

mod beneath;
mod finding;
mod treatments;

use std::time::Duration;

use jailbreak_harness::{Budget, Instrumentation, Result, Verdict};

use super::context::Context;
use super::fixable::Fixable;
use super::screen::Screen;
use crate::diagnose::{CauseKind, SanitizerFinding};
use crate::stress::Explanation;

/// No further edit is tried once the runs have taken this much CPU time. Only a slow
/// program needs more than a fraction of it.
const EXAMINATION_TIME: Duration = Duration::from_secs(10);

pub(super) fn run<'a, P: Fixable>(
    context: &'a Context<'a, P>,
    explanation: &mut Explanation<P>,
) -> Result<()> {
    // An edit could hide undefined behaviour from a build that does not report it.
    let report = explanation.undefined_behaviour();
    let instrumentation = report.map_or(Instrumentation::None, |report| {
        context.least_that_reports(report)
    });
    let failure = &explanation.counterexample.failure;
    let diagnosis = &mut explanation.diagnosis;
    // An experiment shows nothing if the outcome varies by itself.
    if explanation.counterexample.is_flaky()
        || diagnosis.is_slow
        || failure.run.verdict == Verdict::MemoryLimit
    {
        return Ok(());
    }
    (context.request.status)("trying changes to the source".into());
    if diagnosis
        .first_kind()
        .is_some_and(CauseKind::is_in_input_or_output)
    {
        return beneath::run(context, failure, diagnosis);
    }
    let is_known_fault = diagnosis
        .causes
        .first()
        .is_some_and(|cause| !cause.faults.is_empty());
    let has_open_finding = diagnosis
        .finding
        .as_ref()
        .is_some_and(SanitizerFinding::is_undecided);
    if is_known_fault && !has_open_finding {
        return Ok(());
    }

    let clock = || context.effort.now();
    let budget = Budget::on_clock(&clock, EXAMINATION_TIME);
    treatments::run(context, failure, instrumentation, budget, diagnosis)?;
    finding::decide(context, failure, instrumentation, budget, diagnosis)
}

/// A screen for edits of the original. `None` if that build does not fail `target`.
fn screen_for<'a, P: Fixable>(
    context: &'a Context<'a, P>,
    target: &P::Test,
    instrumentation: Instrumentation,
) -> Result<Option<Screen<'a, P>>> {
    let screen = Screen::for_failure(context, &context.original, target, &[instrumentation])?;
    Ok(screen.map(|(screen, _)| screen))
}
