//! The result of `compare`, for programs.

use jailbreak_report::compare::{Comparison, Line};
use jailbreak_report::saved::Row;
use serde_json::{Value, json};

pub(super) fn of(comparison: &Comparison, threshold: f64) -> Value {
    let verdict = match comparison {
        Comparison { changed: 1.., .. } => "changed-answer",
        _ if comparison.has_finding() => "regression",
        _ if comparison.doubts.is_empty() => "pass",
        _ => "inconclusive",
    };
    let ratio = |line: &Line| {
        let (low, high) = line.ratio.interval.unzip();
        json!({
            "solver": &*line.solver,
            "unit": <&str>::from(line.unit),
            "family": line.family.as_deref().unwrap_or("all"),
            "pairs": line.pairs,
            "ratio": line.ratio.value,
            "low": low,
            "high": high,
            "regression": line.is_regression,
        })
    };
    let outcome = |row: &Row| json!({ "answer": row.answer, "status": <&str>::from(row.status) });
    let change = |[old, new]: &[Row; 2]| json!({ "solver": &*new.solver, "case": new.case, "old": outcome(old), "new": outcome(new) });
    json!({
        "verdict": verdict,
        "threshold": threshold,
        "paired_cases": comparison.paired,
        "drift": comparison.drift,
        "ratios": comparison.lines.iter().map(ratio).collect::<Value>(),
        "changed_answers": comparison.changed,
        "changes": comparison.changes.iter().map(change).collect::<Value>(),
        "doubts": comparison.doubts,
        "warnings": comparison.warnings,
    })
}
