//! The result of `stress`, for programs. Every key is always there, with `null` where it does not apply.

use jailbreak_fuzz::faults::Fault;
use jailbreak_fuzz::stress::{Explanation, Tested};
use jailbreak_harness::text::excerpt;
use jailbreak_harness::{Program, Solution, Verdict};
use serde_json::{Value, json};

use super::{Failure, StressResult};

pub(super) fn of(StressResult { program, tested, failure, .. }: &StressResult<'_>) -> Value {
    let Tested { search, sanitized_cases, time, line_ending_failures } = tested;
    json!({
        "program": program.name(),
        "verdict": failure.as_ref().map_or(Verdict::Pass, |failure| failure.explanation.counterexample.run.verdict),
        "time_limit": program.limits.time.as_secs_f64(),
        "memory_limit": program.limits.megabytes,
        "seconds": time.as_secs_f64(),
        "maps": search.coverage.cases,
        "maps_with_sanitizers": sanitized_cases,
        "slowest_seconds": search.slowest.as_secs_f64(),
        "peak_bytes": search.memory,
        "coverage": search.coverage,
        "fails_on": line_ending_failures,
        "failure": failure.as_ref().map(|failure| of_failure(program, failure)),
    })
}

fn of_failure(program: &Program, saved: &Failure) -> Value {
    let Explanation { counterexample: shrunk, diagnosis, sanitizer_report } = &saved.explanation;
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
        "actual": shrunk.run.tokens().take(shrunk.input.maps.len() + 1).map(excerpt).collect::<Vec<String>>(),
        "stderr": super::text::end_of_errors(&shrunk.run.errors).join("\n"),
        "reruns": shrunk.reruns,
        "failed_reruns": shrunk.failed_reruns,
        "fully_shrunk": shrunk.is_complete,
        "observations": diagnosis.observations,
        "faults": faults(&diagnosis.matches),
        "possible_faults": faults(&diagnosis.candidates),
        "sanitizer": sanitizer_report,
        "input": saved.shrunk.to_string_lossy(),
        "unshrunk": saved.unshrunk.to_string_lossy(),
        "replay": program.replay(&saved.shrunk).to_string(),
    })
}
