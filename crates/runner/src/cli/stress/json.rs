//! The result of `stress`, for programs. Every key is always there, with `null` where it does not apply.

use jailbreak_fuzz::LineEndings;
use jailbreak_fuzz::faults::Fault;
use serde_json::{Value, json};

use super::Saved;
use crate::stress::{Explanation, StressResult};

pub(super) fn of(result: &StressResult, saved: Option<&Saved>) -> Value {
    let StressResult { entry, searched, seconds, explanation, line_ending_failures } = result;
    let failures = line_ending_failures
        .iter()
        .map(|&lines| if lines == LineEndings::Crlf { "crlf" } else { "no-final-newline" });
    json!({
        "program": entry.name,
        "verdict": explanation.as_ref().map_or(json!("pass"), |explanation| json!(explanation.shrunk.failure.kind)),
        "time_limit": entry.limits.time.as_secs_f64(),
        "memory_limit": entry.limits.megabytes,
        "seconds": seconds,
        "maps": searched.coverage.cases,
        "maps_with_sanitizers": searched.sanitized_cases,
        "slowest_seconds": searched.slowest.as_secs_f64(),
        "peak_bytes": searched.memory,
        "coverage": searched.coverage,
        "fails_on": failures.collect::<Vec<_>>(),
        "failure": explanation.as_ref().zip(saved).map(|(explanation, saved)| failure(explanation, saved)),
    })
}

fn failure(Explanation { shrunk, diagnosis, sanitizer_report }: &Explanation, saved: &Saved) -> Value {
    let faults = |faults: &[&Fault]| -> Vec<Value> {
        faults
            .iter()
            .map(|fault| json!({ "name": fault.name, "description": fault.description, "fix": fault.fix }))
            .collect()
    };
    json!({
        "detail": shrunk.failure.detail,
        "case": shrunk.failure.case.map(|case| case + 1),
        "cases": shrunk.input.maps.len(),
        "cells": shrunk.input.area(),
        "expected": shrunk.input.answers,
        "actual": shrunk.failure.run.tokens().take(shrunk.input.maps.len() + 1).map(|token| token.chars().take(40).collect()).collect::<Vec<String>>(),
        "stderr": super::text::end_of_errors(&shrunk.failure.run.errors).join("\n"),
        "reruns": shrunk.reruns,
        "failed_reruns": shrunk.failed_reruns,
        "fully_shrunk": shrunk.is_complete,
        "observations": diagnosis.observations,
        "faults": faults(&diagnosis.matches),
        "possible_faults": faults(&diagnosis.candidates),
        "sanitizer": sanitizer_report,
        "input": saved.shrunk.to_string_lossy(),
        "unshrunk": saved.unshrunk.to_string_lossy(),
        "replay": saved.replay,
    })
}
