//! The result of `judge`, as JSON.

use jailbreak_harness::Run;
use jailbreak_package::Points;
use jailbreak_pages::verdicts::{Judged, MarkedGroup, Marks, VerdictTable, detail};
use serde_json::{Value, json};

pub fn describe(table: &VerdictTable) -> Value {
    let programs: Value = table
        .programs
        .iter()
        .map(|program| describe_program(program, table))
        .collect();
    let time_limit = table.suggested_time_limit();
    json!({
        "programs": programs,
        "suggested_time_limit": time_limit.map(|limit| limit.as_secs_f64()),
    })
}

fn describe_program(program: &Judged, table: &VerdictTable) -> Value {
    let marks = table.marks(program);
    let expected = program.expected.as_ref();
    let tests: Value = table
        .files
        .iter()
        .zip(program.runs())
        .map(|(file, run)| describe_run(file, run))
        .collect();
    json!({
        "name": program.name,
        "verdict": program.word(),
        "message": program.message(),
        "safely_too_slow": program.is_safely_slow,
        "warnings": program.warnings,
        "expected": expected.map(|expected| &expected.verdicts),
        "as_expected": expected.map(|expected| expected.is_met),
        "points": marks.as_ref().map(Marks::total),
        "groups": marks.map(|marks| describe_marks(&marks, &table.groups)),
        "tests": tests,
    })
}

fn describe_marks(marks: &Marks, groups: &[MarkedGroup]) -> Value {
    let earned = groups.iter().zip(&marks.0);
    earned.map(describe_group).collect()
}

fn describe_group((group, points): (&MarkedGroup, &Points)) -> Value {
    json!({
        "name": group.name,
        "points": points,
        "most_points": group.points,
    })
}

fn describe_run(file: &str, run: &Run) -> Value {
    json!({
        "file": file,
        "verdict": run.verdict,
        "seconds": run.time.as_secs_f64(),
        "peak_bytes": run.memory,
        "detail": detail(run),
    })
}
