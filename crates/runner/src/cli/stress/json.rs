//! The result of `stress`, for programs. Every key is always there, with `null`
//! where it does not apply.

use jailbreak_fuzz::faults::Fault;
use jailbreak_fuzz::fix::Outcome;
use jailbreak_fuzz::stress::diagnose::Cause;
use jailbreak_fuzz::stress::{Explanation, Sanitizers, Tested};
use jailbreak_harness::text::truncated;
use jailbreak_harness::{Program, Solution, Verdict};
use serde_json::{Value, json};

use super::session::{Failure, StressResult};

pub(super) fn of(
    result @ StressResult {
        program,
        plan,
        tested,
        failure,
    }: &StressResult,
) -> Value {
    let Tested {
        search,
        sanitizers,
        time,
        line_ending_failures,
    } = tested;
    let verdict = match failure {
        Some(failure) => json!(failure.explanation.counterexample.run.verdict),
        None if result.doubt().is_some() => json!("inconclusive"),
        None => json!(Verdict::Pass),
    };
    json!({
        "program": program.name(),
        "verdict": verdict,
        "time_limit": program.limits.time.as_secs_f64(),
        "memory_limit": program.limits.megabytes,
        "seconds": time.as_secs_f64(),
        "maps": search.coverage.cases,
        "maps_with_sanitizers": if let Sanitizers::Ran(cases) = sanitizers { *cases } else { 0 },
        "speed_tested": failure.is_none() && plan.tests_speed(),
        "slowest_full_file_seconds": search.slowest_full_file.map(|time| time.as_secs_f64()),
        "slowest_seconds": search.slowest.as_secs_f64(),
        "peak_bytes": search.memory,
        "coverage": search.coverage,
        "fails_on": line_ending_failures,
        "warnings": program.warnings(),
        "failure": failure.as_ref().map(|failure| of_failure(program, failure)),
    })
}

fn of_failure(program: &Program, saved: &Failure) -> Value {
    let Explanation {
        counterexample: shrunk,
        diagnosis,
        sanitizer_report,
    } = &saved.explanation;
    let faults = |faults: &[&Fault]| -> Vec<Value> {
        faults
            .iter()
            .map(|fault| json!({ "name": fault.name(), "description": fault.description, "fix": fault.fix }))
            .collect()
    };
    json!({
        "detail": shrunk.run.detail,
        "case": shrunk.run.case.map(|case| case + 1),
        "cases": shrunk.input.maps.len(),
        "cells": shrunk.input.area(),
        "expected": shrunk.input.answers,
        "actual": shrunk.run.tokens().take(shrunk.input.maps.len() + 1).map(truncated).collect::<Vec<String>>(),
        "stderr": super::failure::end_of_errors(&shrunk.run.errors).join("\n"),
        "reruns": shrunk.reruns,
        "failed_reruns": shrunk.failed_reruns,
        "fully_shrunk": shrunk.is_complete,
        "causes": diagnosis.causes.iter().map(of_cause).collect::<Vec<Value>>(),
        "further_fault": diagnosis.further_fault,
        "observations": diagnosis.causes.iter().map(|cause| &cause.evidence).chain(&diagnosis.observations).collect::<Vec<_>>(),
        "faults": faults(&diagnosis.causes.iter().flat_map(|cause| cause.faults.clone()).collect::<Vec<_>>()),
        "possible_faults": faults(&diagnosis.similar),
        "sanitizer": sanitizer_report,
        "input": saved.shrunk.to_string_lossy(),
        "unshrunk": saved.unshrunk.to_string_lossy(),
        "fix": match &saved.fix {
            Some(Outcome::Fixed(patch, _)) => json!({ "lines": patch.lines, "patch": String::from_utf8_lossy(&patch.diff) }),
            _ => Value::Null,
        },
        "fix_outcome": saved.fix.as_ref().map(|outcome| match outcome {
            Outcome::Fixed(..) => "fixed",
            Outcome::TooSlow(_) => "too-slow",
            Outcome::NotFound { .. } => "not-found",
            Outcome::Unsupported(_) => "unsupported",
        }),
        "replay": saved.replay(program).to_string(),
    })
}

fn of_cause(cause: &Cause) -> Value {
    json!({
        "name": cause.name,
        "summary": cause.summary,
        "evidence": cause.evidence,
        "remedy": cause.remedy,
        "error": cause.error,
        "line": cause.line.as_ref().map(|line| line.number),
    })
}
