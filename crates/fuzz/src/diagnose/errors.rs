//! Crashes, and the errors that a runtime or a sanitizer reports.

use jailbreak_harness::text::{counted, visible};
use jailbreak_harness::{
    AMPLE_STACK, Crash, ErrorKind, ErrorReport, Problem, Result, Run, RunOptions, Stack, Test,
    largest_stack_megabytes,
};

use super::cause::{Cause, CauseKind, GeneralCause};
use super::diagnosable::Diagnosable;
use super::experiments::Experiments;

/// An eighth of an ample stack is still several times what a recursion through
/// a whole input needs.
const SMALL_STACK: Stack = Stack::Share(0.125);

/// A run that ends with at least so many megabytes may have filled its stack.
const SUSPECT_MEGABYTES: u64 = 100;

/// A recursion that ends cannot fill the stack on a smaller input than this.
const LEAST_DEEP_SIZE: usize = 500;

pub(super) fn stack_overflow<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let failure = experiments.failure;
    let overflow = match failure.run.stack_overflow_report() {
        Some(_) => Some(failure.run.clone()),
        None => overflow_with_small_stack(experiments)?,
    };
    let Some(overflow) = overflow else {
        return Ok(None);
    };
    let mut cause = stack_overflow_cause(experiments);
    if let Some(report) = overflow.stack_overflow_report() {
        attach(&mut cause, report);
    }
    Ok(Some(cause))
}

/// The stack may take all the memory, so its overflow looks like any other lack
/// of memory. If the stack is at fault, a smaller one makes the program crash
/// much sooner. This returns such a run.
fn overflow_with_small_stack<P: Problem>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Run>> {
    let failure = experiments.failure;
    let full_stack = largest_stack_megabytes()
        .unwrap_or(u64::MAX)
        .min(SUSPECT_MEGABYTES);
    let may_have_filled = full_stack >= AMPLE_STACK && failure.run.memory >= full_stack << 20;
    if failure.run.finished() || !may_have_filled {
        return Ok(None);
    }
    let options = RunOptions {
        stack: Some(SMALL_STACK),
        time_factor: 1.0,
        ..experiments.options()
    };
    let run = experiments.run_with(&failure.test, options)?;
    Ok(run.filter(|run| {
        let crashed_sooner =
            run.crash == Some(Crash::SegmentationFault) && run.memory < failure.run.memory / 2;
        crashed_sooner || run.stack_overflow_report().is_some()
    }))
}

fn stack_overflow_cause<P: Diagnosable>(experiments: &Experiments<'_, P>) -> Cause<P::Cause> {
    let failure = experiments.failure;
    let size = failure.test.size();
    let unit = experiments.problem().terms().unit;
    let evidence = format!("the stack runs out on an input of {}", counted(size, unit));
    let kind = if size < LEAST_DEEP_SIZE {
        GeneralCause::EndlessRecursion
    } else {
        GeneralCause::DeepRecursion
    };

    if failure.run.crash == Some(Crash::StackOverflow) || !P::SIZE_BOUNDS_WORK {
        // Neither the system nor the size of the input says what filled the
        // stack.
        let remedy = "check that each recursion ends and is shallow, or raise the limit on \
                      recursion; make large local arrays global";
        Cause::new(kind, "overflows the stack", evidence, remedy)
    } else if kind == GeneralCause::EndlessRecursion {
        let summary = "overflows the stack, in a recursion that does not end";
        let remedy = P::remedy_for(kind).unwrap_or("check the base case");
        Cause::new(kind, summary, evidence, remedy)
    } else {
        let summary = format!("overflows the stack, because it recurses once for each {unit}");
        let remedy = "use a queue or a stack of your own, or raise the limit on recursion";
        Cause::new(kind, summary, evidence, remedy)
    }
}

/// Gives the first cause the place of the error. If no cause is known, the
/// error is the cause.
pub(super) fn add_report<K: CauseKind>(causes: &mut Vec<Cause<K>>, report: &ErrorReport) {
    if causes.is_empty() {
        causes.push(reported_cause(report));
    }
    attach(&mut causes[0], report);
}

pub(crate) fn attach<K>(cause: &mut Cause<K>, report: &ErrorReport) {
    cause.error = Some(visible(&report.message));
    cause.line.clone_from(&report.line);
}

pub(crate) fn reported_cause<K: CauseKind>(report: &ErrorReport) -> Cause<K> {
    let is_undefined = report.kind == ErrorKind::UndefinedBehaviour;
    let evidence = if is_undefined {
        "the build with sanitizers reports it on this input"
    } else {
        "its runtime reports it on this input"
    };
    if report.is_integer_overflow() {
        let remedy = "keep the values on that line within their type; \
                      an infinity must not be added to";
        return Cause::new(
            GeneralCause::IntegerOverflow,
            "overflows an integer",
            evidence,
            remedy,
        );
    }
    let remedy = if report.is_out_of_bounds() {
        "check each index on that line against the size of its array"
    } else {
        "check the values that reach that line on this input"
    };
    if is_undefined {
        Cause::new(
            GeneralCause::UndefinedBehaviour,
            "has undefined behaviour",
            evidence,
            remedy,
        )
    } else {
        Cause::new(
            GeneralCause::UncaughtError,
            "stops with an error",
            evidence,
            remedy,
        )
    }
}
