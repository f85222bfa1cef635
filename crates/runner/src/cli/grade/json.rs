//! The result of `grade`, as JSON.

use jailbreak_builtin::faults::Fault;
use jailbreak_builtin::grading::command_to_catch;
use jailbreak_fuzz::grade::{Catch, Target};
use serde_json::{Value, json};

use super::grading::GradedSet;
use super::scorecard::Scorecard;

pub fn describe(graded: &GradedSet<'_>) -> Value {
    let whole = &graded.whole;
    let programs =
        whole.grade.programs.iter().map(|program| {
            describe_target(whole, program.solution.name(), program.caught.as_ref())
        });
    let groups: Value = graded.groups.iter().map(describe_group).collect();
    json!({
        "faults": describe_faults(whole),
        "programs": programs.collect::<Value>(),
        "groups": groups,
        "answer_files": graded.answer_files,
        "wrong_answers": graded.answer_errors.mismatches,
        "misread_answers": graded.answer_errors.misread,
        "coverage": whole.coverage,
    })
}

fn describe_group(scorecard: &Scorecard<'_>) -> Value {
    json!({
        "name": scorecard.group,
        "faults": describe_faults(scorecard),
        "coverage": scorecard.coverage,
    })
}

fn describe_faults(scorecard: &Scorecard<'_>) -> Value {
    let faults = scorecard.grade.faults.iter();
    faults
        .map(|fault| describe_fault(scorecard, fault))
        .collect()
}

fn describe_fault(scorecard: &Scorecard<'_>, target: &Target<&Fault>) -> Value {
    let fault = target.solution;
    let miss = scorecard.misses.iter().find(|miss| miss.fault == fault);
    let example = match miss {
        Some(miss) => command_to_catch(miss, scorecard.constraints()),
        None => Some(fault.example_command()),
    };
    let mut object = describe_target(scorecard, fault.name(), target.caught.as_ref());
    object["exposable"] = json!(miss.is_none_or(|miss| miss.remedy.is_some()));
    object["description"] = json!(fault.description);
    object["needs"] = json!(fault.needs);
    object["example"] = json!(example);
    object
}

/// The keys that are about a known fault stay `null` for a user's program.
fn describe_target(scorecard: &Scorecard<'_>, name: &str, catch: Option<&Catch>) -> Value {
    json!({
        "name": name,
        "caught": catch.is_some(),
        "file": catch.map(|catch| scorecard.file_of(catch)),
        "case": catch.and_then(|catch| catch.case),
        "kind": catch.map(|catch| catch.run.verdict),
        "exposable": null,
        "description": null,
        "needs": null,
        "example": null,
    })
}
