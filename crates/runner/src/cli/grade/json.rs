//! The result of `grade`, for programs.

use jailbreak_fuzz::grade::Target;
use serde_json::{Value, json};

use super::grading::{Graded, Section};

pub(super) fn of(
    Graded {
        sections,
        answer_files,
        answer_errors,
        ..
    }: &Graded<'_>,
) -> Value {
    let group = |section: &Section<'_>| json!({ "name": section.group, "faults": entries(section, false), "coverage": section.grade.coverage });
    json!({
        "faults": entries(&sections[0], false),
        "programs": entries(&sections[0], true),
        "groups": sections[1..].iter().map(group).collect::<Value>(),
        "answer_files": answer_files,
        "wrong_answers": answer_errors.mismatches,
        "misread_answers": answer_errors.misread,
        "coverage": sections[0].grade.coverage,
    })
}

fn entries(Section { grade, misses, .. }: &Section<'_>, is_program: bool) -> Value {
    let entry = |Target {
                     solution,
                     fault,
                     caught,
                 }: &Target<'_>| {
        let miss = misses
            .iter()
            .find(|miss| fault.is_some_and(|fault| std::ptr::eq(fault, miss.fault)));
        json!({
            "name": solution.name(),
            "caught": caught.is_some(),
            "exposable": fault.map(|_| miss.is_none_or(|miss| miss.remedy.is_some())),
            "file": caught.as_ref().map(|catch| &catch.file),
            "case": caught.as_ref().and_then(|catch| catch.case),
            "kind": caught.as_ref().map(|catch| catch.run.verdict),
            "description": fault.map(|fault| fault.description),
            "needs": fault.map(|fault| fault.needs),
            "example": miss.map_or_else(|| Some((*fault)?.example_command()), |miss| miss.command(&grade.constraints)),
        })
    };
    grade
        .targets
        .iter()
        .filter(|target| target.fault.is_none() == is_program)
        .map(entry)
        .collect()
}
