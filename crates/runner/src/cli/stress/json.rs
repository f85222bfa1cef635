//! The result of `stress`, as JSON. Every key is always there, with `null`
//! where it does not apply.

use jailbreak_builtin::Jailbreak;
use jailbreak_fuzz::diagnose::{Cause, CauseKind, Diagnosis, FaultSummary};
use jailbreak_fuzz::fix::FixOutcome;
use jailbreak_harness::{Program, Verdict};
use serde_json::{Value, json};

use super::maps;
use super::result::{Failure, SpeedTest, StressResult};
use super::stderr::StderrTail;

pub fn describe(result: &StressResult) -> Value {
    let StressResult {
        program,
        tested,
        coverage,
        speed,
        failure,
    } = result;
    let passed = &tested.search.passed;
    let slowest_full_file = coverage.slowest_full_file.map(|time| time.as_secs_f64());
    let failure = failure
        .as_ref()
        .map(|failure| describe_failure(program, failure));
    let mut object = json!({
        "program": program.name(),
        "verdict": verdict(result),
        "time_limit": program.limits.time.as_secs_f64(),
        "memory_limit": program.limits.megabytes,
        "seconds": tested.time.as_secs_f64(),
        "speed_tested": failure.is_none() && *speed == SpeedTest::Included,
        "slowest_full_file_seconds": slowest_full_file,
        "slowest_seconds": passed.slowest.as_secs_f64(),
        "peak_bytes": passed.memory,
        "fails_on": tested.line_ending_failures,
        "warnings": program.warnings(),
        "failure": failure,
    });
    maps::json::add_coverage(&mut object, &coverage.maps, &tested.sanitizers);
    object
}

fn verdict(result: &StressResult) -> Value {
    match &result.failure {
        Some(failure) => json!(failure.explanation.counterexample.failure.run.verdict),
        None if result.doubt().is_some() => json!("inconclusive"),
        None => json!(Verdict::Pass),
    }
}

fn describe_failure(program: &Program, failure: &Failure) -> Value {
    let counterexample = &failure.explanation.counterexample;
    let diagnosis = &failure.explanation.diagnosis;
    let run = &counterexample.failure.run;
    let causes: Value = diagnosis.causes.iter().map(describe_cause).collect();
    let faults = diagnosis.causes.iter().flat_map(|cause| &cause.faults);
    let mut object = json!({
        "detail": run.detail,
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
        "sanitizer": failure.explanation.sanitizer_report,
        "input": failure.shrunk.to_string_lossy(),
        "unshrunk": failure.unshrunk.to_string_lossy(),
        "fix": failure.fix.as_ref().and_then(describe_patch),
        "fix_outcome": failure.fix.as_ref().map(outcome_name),
        "replay": failure.replay(program).to_string(),
    });
    maps::json::add_counterexample(&mut object, &counterexample.failure);
    object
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
fn observations(diagnosis: &Diagnosis<Jailbreak>) -> Vec<&String> {
    let evidence = diagnosis.causes.iter().map(|cause| &cause.evidence);
    evidence.chain(&diagnosis.notes.observations).collect()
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
fn describe_patch(outcome: &FixOutcome) -> Option<Value> {
    let FixOutcome::Fixed(patch, _) = outcome else {
        return None;
    };
    Some(json!({
        "lines": patch.lines,
        "patch": String::from_utf8_lossy(&patch.diff),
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
