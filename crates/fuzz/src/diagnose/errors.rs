//! Crashes and undefined behaviour.

use jailbreak_harness::text::visible;
use jailbreak_harness::{
    AMPLE_STACK, Cancel, Crash, ErrorKind, ErrorReport, Result, Run, RunOptions, Solution, Stack,
    TestFile, Verdict, largest_stack_megabytes,
};

use super::experiments::Experiments;
use super::{Cause, Diagnosis};
use crate::faults::Symptom;

/// An eighth of an ample stack is still several times what a recursion through
/// every cell needs.
const SMALL_STACK: Stack = Stack::Share(0.125);

/// How many passing inputs a sanitizer's finding is looked for on.
const CONTROLS: usize = 4;

pub(super) fn stack_overflow(experiments: &mut Experiments<'_>) -> Result<Option<Cause>> {
    const MEGABYTE: u64 = 1 << 20;
    let (input, failure) = (experiments.input, experiments.failure);
    let overflow = |run: &Run| {
        run.report
            .clone()
            .filter(|report| report.kind == ErrorKind::StackOverflow)
    };
    let mut report = overflow(failure);
    if report.is_none() {
        // The stack may take all the memory, so its overflow looks like any
        // other lack of that.
        let filled = largest_stack_megabytes().unwrap_or(u64::MAX).min(100);
        if failure.finished() || filled < AMPLE_STACK || failure.memory < filled * MEGABYTE {
            return Ok(None);
        }
        let options = RunOptions {
            stack: Some(SMALL_STACK),
            time_factor: 1.0,
            ..experiments.options
        };
        let Some(run) = experiments.run_with(input, options)? else {
            return Ok(None);
        };
        report = overflow(&run);
        if report.is_none()
            && !(run.crash == Some(Crash::SegmentationFault) && run.memory < failure.memory / 2)
        {
            return Ok(None);
        }
    }
    let is_endless = input.area() < 500;
    // The system does not say what filled the stack, and an executable may have
    // been linked with only a megabyte.
    let (summary, remedy) = if failure.crash == Some(Crash::StackOverflow) {
        (
            "overflows the stack",
            "check that each recursion ends and is shallow, and make large local arrays global",
        )
    } else if is_endless {
        (
            "overflows the stack, in a recursion that does not end",
            "mark a cell as visited before the recursive call, and check the base case",
        )
    } else {
        (
            "overflows the stack, because it recurses once for each cell",
            "use a queue or a stack of your own, or raise the limit on recursion",
        )
    };
    let evidence = format!("the stack runs out on an input of {} cells", input.area());
    let cause = Cause::new(
        "stack-overflow",
        if is_endless {
            Symptom::Hang
        } else {
            Symptom::Size
        },
        summary,
        evidence,
        remedy,
    );
    Ok(Some(Cause {
        error: report.as_ref().map(|report| visible(&report.message)),
        line: report.and_then(|report| report.line),
        ..cause
    }))
}

fn is_out_of_bounds(message: &str) -> bool {
    [
        "ndex",
        "bounds",
        "buffer-overflow",
        "buffer-underflow",
        "size()",
        "out_of_range",
    ]
    .iter()
    .any(|word| message.contains(word))
}

/// Gives the first cause the place of the error. If no cause is known, the
/// error is the cause.
pub(super) fn add_crash_report(diagnosis: &mut Diagnosis, run: &Run) {
    let Some(ErrorReport {
        kind,
        message,
        line,
    }) = run.report.clone()
    else {
        return;
    };
    if diagnosis.causes.is_empty() {
        let remedy = if message.contains("overflow:") {
            "keep the values on that line within their type; an infinity must not be added to"
        } else if is_out_of_bounds(&message) {
            "check each index on that line against the size of its array"
        } else {
            "check the values that reach that line on this input"
        };
        diagnosis
            .causes
            .push(if kind == ErrorKind::UndefinedBehaviour {
                Cause::new(
                    "undefined-behaviour",
                    Symptom::Error,
                    "has undefined behaviour",
                    "the build with sanitizers reports it on this input",
                    remedy,
                )
            } else {
                Cause::new(
                    "uncaught-error",
                    Symptom::Error,
                    "stops with an error",
                    "its runtime reports it on this input",
                    remedy,
                )
            });
    }
    (diagnosis.causes[0].error, diagnosis.causes[0].line) = (Some(visible(&message)), line);
}

/// Runs the build with sanitizers on the counterexample. Returns its finding,
/// if that goes with the failure.
pub(in crate::stress) fn add_sanitizer_report(
    diagnosis: &mut Diagnosis,
    sanitized: &dyn Solution,
    (input, failure): (&TestFile, &Run),
    cancel: Cancel<'_>,
) -> Result<Option<String>> {
    let run = sanitized.run(input, cancel.into())?;
    if run.verdict != Verdict::UndefinedBehaviour {
        return Ok(None);
    }
    let line = |run: &Run| run.report.as_ref().map(|report| report.line.clone());
    let mut doubt = (diagnosis.passing.is_empty() && failure.finished())
        .then_some("no input passed to compare with");
    for control in diagnosis.passing.iter().take(CONTROLS) {
        if doubt.is_none() && line(&sanitized.run(control, cancel.into())?) == line(&run) {
            doubt = Some("it also occurs on inputs that pass");
        }
    }
    if let Some(doubt) = doubt {
        // Memory past the end of an array holds what earlier cases left there,
        // which looks like a missing reset.
        if let Some(cause) = diagnosis
            .causes
            .first_mut()
            .filter(|cause| cause.symptom == Symptom::EarlierCases && cause.faults.is_empty())
            && run
                .report
                .as_ref()
                .is_some_and(|report| is_out_of_bounds(&report.message))
        {
            cause.remedy = "first correct the access out of bounds that is shown below, since the memory there may hold earlier cases; then check that everything is reset".into();
        }
        diagnosis.observations.push(format!(
            "a sanitizer's finding may be unrelated, since {doubt}: {}",
            run.detail
        ));
        return Ok(None);
    }
    add_crash_report(diagnosis, &run);
    Ok(Some(run.detail))
}
