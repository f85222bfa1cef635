//! The result of `grade`, as JSON.

use std::ptr;

use jailbreak_fuzz::faults::Fault;
use jailbreak_fuzz::grade::{Miss, Target};
use serde_json::{Value, json};

use super::grading::GradedSet;
use super::scorecard::Scorecard;

pub fn describe(graded: &GradedSet<'_>) -> Value {
    let whole = &graded.whole;
    let programs: Value = whole
        .programs()
        .map(|program| describe_target(whole, program))
        .collect();
    let groups: Value = graded.groups.iter().map(describe_group).collect();
    json!({
        "faults": describe_faults(whole),
        "programs": programs,
        "groups": groups,
        "answer_files": graded.answer_files,
        "wrong_answers": graded.answer_errors.mismatches,
        "misread_answers": graded.answer_errors.misread,
        "coverage": whole.grade.coverage,
    })
}

fn describe_group(scorecard: &Scorecard<'_>) -> Value {
    json!({
        "name": scorecard.group,
        "faults": describe_faults(scorecard),
        "coverage": scorecard.grade.coverage,
    })
}

fn describe_faults(scorecard: &Scorecard<'_>) -> Value {
    scorecard
        .faults()
        .map(|fault| describe_target(scorecard, fault))
        .collect()
}

/// The keys that are about a known fault are `null` for a user's program.
fn describe_target(scorecard: &Scorecard<'_>, target: &Target<'_>) -> Value {
    let catch = target.caught.as_ref();
    let fault = target.fault;
    json!({
        "name": target.solution.name(),
        "caught": catch.is_some(),
        "exposable": fault.map(|fault| is_exposable(scorecard, fault)),
        "file": catch.map(|catch| &catch.file),
        "case": catch.and_then(|catch| catch.case),
        "kind": catch.map(|catch| catch.run.verdict),
        "description": fault.map(|fault| fault.description),
        "needs": fault.map(|fault| fault.needs),
        "example": fault.and_then(|fault| example_command(scorecard, fault)),
    })
}

fn is_exposable(scorecard: &Scorecard<'_>, fault: &Fault) -> bool {
    find_miss(scorecard, fault).is_none_or(|miss| miss.remedy.is_some())
}

/// A command that prints a file which exposes `fault`, if one is known.
fn example_command(scorecard: &Scorecard<'_>, fault: &Fault) -> Option<String> {
    match find_miss(scorecard, fault) {
        Some(miss) => miss.command(&scorecard.grade.constraints),
        None => Some(fault.example_command()),
    }
}

fn find_miss<'a>(scorecard: &'a Scorecard<'_>, fault: &Fault) -> Option<&'a Miss> {
    scorecard
        .misses
        .iter()
        .find(|miss| ptr::eq(miss.fault, fault))
}
