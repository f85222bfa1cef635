//! The result of `grade`, as JSON.

use jailbreak_fuzz::grade::{Catch, Gradable};
use serde_json::{Value, json};

use super::grading::GradedSet;
use super::scorecard::{Reportable, Scorecard};

pub fn describe<P: Reportable>(graded: &GradedSet<'_, P>) -> Value {
    let whole = &graded.whole;
    let programs =
        whole.grade.programs.iter().map(|program| {
            describe_target(whole, program.solution.name(), program.caught.as_ref())
        });
    let groups: Value = graded.groups.iter().map(describe_group).collect();
    let mut object = json!({
        "faults": [],
        "programs": programs.collect::<Value>(),
        "groups": groups,
        "answer_files": graded.answer_files,
        "wrong_answers": graded.answer_errors.mismatches,
        "misread_answers": graded.answer_errors.misread,
    });
    P::complete_json(whole, &mut object);
    object
}

fn describe_group<P: Reportable>(scorecard: &Scorecard<'_, P>) -> Value {
    let mut object = json!({"name": scorecard.group});
    P::complete_json(scorecard, &mut object);
    object
}

/// The keys that are about a known fault stay `null` for a user's program.
pub fn describe_target<P: Gradable>(
    scorecard: &Scorecard<'_, P>,
    name: &str,
    catch: Option<&Catch>,
) -> Value {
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
