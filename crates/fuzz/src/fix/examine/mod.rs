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

/// What the edits are to show.
enum Question {
    /// What else is wrong, besides a mistake with input or output.
    Beneath,
    /// Whether a lack of room, or a sanitizer's finding, is the cause.
    Cause,
}

pub(super) fn run<'a, P: Fixable>(
    context: &'a Context<'a, P>,
    explanation: &mut Explanation<P>,
) -> Result<()> {
    let Some(question) = open_question(explanation) else {
        return Ok(());
    };
    (context.request.status)("trying changes to the source".into());
    // An edit could hide undefined behaviour from a build that does not report it.
    let instrumentation = match (&question, explanation.undefined_behaviour()) {
        (Question::Cause, Some(report)) => context.least_that_reports(report),
        _ => Instrumentation::None,
    };
    let failure = &explanation.counterexample.failure;
    let source = &context.original;
    let screen = Screen::for_failure(context, source, &failure.test, &[instrumentation])?;
    let Some((screen, _)) = screen else {
        return Ok(());
    };

    let diagnosis = &mut explanation.diagnosis;
    match question {
        Question::Beneath => beneath::run(&screen, diagnosis),
        Question::Cause => {
            let clock = || context.effort.now();
            let budget = Budget::on_clock(&clock, EXAMINATION_TIME);
            treatments::run(&screen, &failure.run, budget, diagnosis)?;
            finding::decide(&screen, budget, diagnosis)
        }
    }
}

/// `None` if edits could show nothing more.
fn open_question<P: Fixable>(explanation: &Explanation<P>) -> Option<Question> {
    let Explanation {
        counterexample,
        diagnosis,
        ..
    } = explanation;
    // An experiment shows nothing if the outcome varies by itself.
    if counterexample.is_flaky()
        || diagnosis.is_slow
        || counterexample.failure.run.verdict == Verdict::MemoryLimit
    {
        return None;
    }
    let first = diagnosis.causes.first();
    if first.is_some_and(|cause| cause.kind.is_in_input_or_output()) {
        return Some(Question::Beneath);
    }
    let is_known_fault = first.is_some_and(|cause| !cause.faults.is_empty());
    let finding = diagnosis.finding.as_ref();
    let has_open_finding = finding.is_some_and(SanitizerFinding::is_undecided);
    (has_open_finding || !is_known_fault).then_some(Question::Cause)
}
