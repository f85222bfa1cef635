//! The result of `stress`, as JSON. For one kind of problem, every key is
//! always there, with `null` where it does not apply.

use jailbreak_fuzz::Trial;
use jailbreak_fuzz::diagnose::{Cause, CauseKind, Diagnosis, FaultSummary, Relevance};
use jailbreak_fuzz::fix::FixOutcome;
use jailbreak_harness::{Test, Verdict};
use serde_json::{Value, json};

use super::result::{Failure, StressResult};
use super::stderr::StderrTail;
use super::stressable::Stressable;

pub fn describe<P: Stressable>(result: &StressResult<'_, P>) -> Value {
    let StressResult {
        program, tested, ..
    } = result;
    let passed = &tested.search.passed;
    let failure = result
        .failure
        .as_ref()
        .map(|failure| describe_failure(result, failure));
    let mut object = json!({
        "program": program.name(),
        "verdict": verdict(result),
        "time_limit": program.limits.time.as_secs_f64(),
        "memory_limit": program.limits.megabytes,
        "seconds": tested.time.as_secs_f64(),
        "tests": passed.files,
        "slowest_seconds": passed.slowest.as_secs_f64(),
        "peak_bytes": passed.memory,
        "fails_on": tested.line_ending_failures,
        "warnings": program.warnings(),
        "failure": failure,
    });
    P::complete_json(result, &mut object);
    object
}

fn verdict<P: Stressable>(result: &StressResult<'_, P>) -> Value {
    match &result.failure {
        Some(failure) => json!(failure.explanation.counterexample.failure.run.verdict),
        None if result.doubt().is_some() => json!("inconclusive"),
        None => json!(Verdict::Pass),
    }
}

fn describe_failure<P: Stressable>(result: &StressResult<'_, P>, failure: &Failure<P>) -> Value {
    let counterexample = &failure.explanation.counterexample;
    let diagnosis = &failure.explanation.diagnosis;
    let Trial { test, run } = &counterexample.failure;
    let causes: Value = diagnosis.causes.iter().map(describe_cause).collect();
    let faults = diagnosis.causes.iter().flat_map(|cause| &cause.faults);
    json!({
        "detail": run.detail,
        "legality": result.problem.legality(test),
        "cases": test.cases(),
        "case": run.case.map(|index| index + 1),
        "stderr": StderrTail::new(&run.errors).lines.join("\n"),
        "reruns": counterexample.reruns.total,
        "failed_reruns": counterexample.reruns.failed,
        "fully_shrunk": counterexample.is_complete,
        "causes": causes,
        "further_fault": diagnosis.notes.further_fault,
        "observations": observations(diagnosis),
        "faults": describe_faults(faults),
        "possible_faults": describe_faults(diagnosis.notes.similar.iter()),
        "sanitizer": related_finding(diagnosis),
        "input": failure.shrunk.to_string_lossy(),
        "unshrunk": failure.unshrunk.to_string_lossy(),
        "fix": failure.fix.as_ref().and_then(|outcome| describe_patch(result.problem, outcome)),
        "fix_outcome": failure.fix.as_ref().map(outcome_name),
        "replay": result.replay(failure).to_string(),
    })
}

fn describe_cause(cause: &Cause<impl CauseKind>) -> Value {
    json!({
        "name": cause.kind.name(),
        "summary": cause.summary,
        "evidence": cause.evidence,
        "remedy": cause.remedy,
        "error": cause.error,
        "line": cause.line.as_ref().map(|line| line.number),
    })
}

/// The evidence for each cause, and then what else was observed.
fn observations<P: Stressable>(diagnosis: &Diagnosis<P>) -> Vec<String> {
    let evidence = diagnosis.causes.iter().map(|cause| cause.evidence.clone());
    evidence.chain(diagnosis.observations()).collect()
}

fn related_finding<P: Stressable>(diagnosis: &Diagnosis<P>) -> Option<&str> {
    let finding = diagnosis.finding.as_ref()?;
    (finding.relevance == Relevance::Related).then_some(&finding.detail)
}

fn describe_faults<'a>(faults: impl Iterator<Item = &'a FaultSummary>) -> Value {
    faults.map(describe_fault).collect()
}

fn describe_fault(fault: &FaultSummary) -> Value {
    json!({
        "name": fault.name,
        "description": fault.description,
        "fix": fault.fix,
    })
}

/// `None` unless the patch passed its tests.
fn describe_patch(problem: &impl Stressable, outcome: &FixOutcome) -> Option<Value> {
    let FixOutcome::Fixed(patch, _) = outcome else {
        return None;
    };
    Some(json!({
        "lines": patch.lines,
        "patch": String::from_utf8_lossy(&patch.diff),
        "caveat": problem.caveat_on_patch(),
    }))
}

fn outcome_name(outcome: &FixOutcome) -> &'static str {
    match outcome {
        FixOutcome::Fixed(..) => "fixed",
        FixOutcome::TooSlow(_) => "too-slow",
        FixOutcome::NotFound { .. } => "not-found",
        FixOutcome::Unsupported(_) => "unsupported",
    }
}
