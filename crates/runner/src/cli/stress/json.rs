//! The result of `stress`, as JSON. Every key is always there, with `null`
//! where it does not apply.

use jailbreak_fuzz::faults::Fault;
use jailbreak_fuzz::fix::Outcome;
use jailbreak_fuzz::stress::diagnose::{Cause, Diagnosis};
use jailbreak_harness::{Program, Solution, Verdict};
use serde_json::{Value, json};

use super::maps;
use super::result::{Failure, StressResult};
use super::stderr::StderrTail;

pub fn describe(result: &StressResult) -> Value {
    let StressResult {
        program,
        plan,
        tested,
        failure,
    } = result;
    let search = &tested.search;
    let slowest_full_file = search.slowest_full_file.map(|time| time.as_secs_f64());
    let failure = failure
        .as_ref()
        .map(|failure| describe_failure(program, failure));
    let mut object = json!({
        "program": program.name(),
        "verdict": verdict(result),
        "time_limit": program.limits.time.as_secs_f64(),
        "memory_limit": program.limits.megabytes,
        "seconds": tested.time.as_secs_f64(),
        "speed_tested": failure.is_none() && plan.tests_speed(),
        "slowest_full_file_seconds": slowest_full_file,
        "slowest_seconds": search.slowest.as_secs_f64(),
        "peak_bytes": search.memory,
        "fails_on": tested.line_ending_failures,
        "warnings": program.warnings(),
        "failure": failure,
    });
    maps::json::add_coverage(&mut object, tested);
    object
}

fn verdict(result: &StressResult) -> Value {
    match &result.failure {
        Some(failure) => json!(failure.explanation.counterexample.run.verdict),
        None if result.doubt().is_some() => json!("inconclusive"),
        None => json!(Verdict::Pass),
    }
}

fn describe_failure(program: &Program, failure: &Failure) -> Value {
    let counterexample = &failure.explanation.counterexample;
    let diagnosis = &failure.explanation.diagnosis;
    let run = &counterexample.run;
    let causes: Value = diagnosis.causes.iter().map(describe_cause).collect();
    let faults = diagnosis.causes.iter().flat_map(|cause| &cause.faults);
    let mut object = json!({
        "detail": run.detail,
        "case": run.case.map(|index| index + 1),
        "stderr": StderrTail::new(&run.errors).lines.join("\n"),
        "reruns": counterexample.reruns,
        "failed_reruns": counterexample.failed_reruns,
        "fully_shrunk": counterexample.is_complete,
        "causes": causes,
        "further_fault": diagnosis.further_fault,
        "observations": observations(diagnosis),
        "faults": describe_faults(faults.copied()),
        "possible_faults": describe_faults(diagnosis.similar.iter().copied()),
        "sanitizer": failure.explanation.sanitizer_report,
        "input": failure.shrunk.to_string_lossy(),
        "unshrunk": failure.unshrunk.to_string_lossy(),
        "fix": failure.fix.as_ref().and_then(describe_patch),
        "fix_outcome": failure.fix.as_ref().map(outcome_name),
        "replay": failure.replay(program).to_string(),
    });
    maps::json::add_counterexample(&mut object, counterexample);
    object
}

fn describe_cause(cause: &Cause) -> Value {
    json!({
        "name": cause.name,
        "summary": cause.summary,
        "evidence": cause.evidence,
        "remedy": cause.remedy,
        "error": cause.error,
        "line": cause.line.as_ref().map(|line| line.number),
    })
}

/// The evidence for each cause, and then what else was observed.
fn observations(diagnosis: &Diagnosis) -> Vec<&String> {
    let evidence = diagnosis.causes.iter().map(|cause| &cause.evidence);
    evidence.chain(&diagnosis.observations).collect()
}

fn describe_faults<'a>(faults: impl Iterator<Item = &'a Fault>) -> Value {
    faults.map(describe_fault).collect()
}

fn describe_fault(fault: &Fault) -> Value {
    json!({
        "name": fault.name(),
        "description": fault.description,
        "fix": fault.fix,
    })
}

/// `None` unless the patch passed its tests.
fn describe_patch(outcome: &Outcome) -> Option<Value> {
    let Outcome::Fixed(patch, _) = outcome else {
        return None;
    };
    Some(json!({
        "lines": patch.lines,
        "patch": String::from_utf8_lossy(&patch.diff),
    }))
}

fn outcome_name(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Fixed(..) => "fixed",
        Outcome::TooSlow(_) => "too-slow",
        Outcome::NotFound { .. } => "not-found",
        Outcome::Unsupported(_) => "unsupported",
    }
}
