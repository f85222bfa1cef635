//! The result of `compare`, as JSON.

use jailbreak_report::compare::{Comparison, Line};
use jailbreak_report::saved::TimingRow;
use serde_json::{Value, json};

/// `threshold` is in percent.
pub fn describe(comparison: &Comparison, threshold: f64) -> Value {
    let ratios: Value = comparison.lines.iter().map(describe_ratio).collect();
    let changes: Value = comparison.changes.iter().map(describe_change).collect();
    json!({
        "verdict": verdict(comparison),
        "threshold": threshold,
        "paired_cases": comparison.paired,
        "drift": comparison.drift,
        "ratios": ratios,
        "changed_answers": comparison.changed,
        "changes": changes,
        "doubts": comparison.doubts,
        "warnings": comparison.warnings,
    })
}

fn verdict(comparison: &Comparison) -> &'static str {
    if comparison.changed > 0 {
        "changed-answer"
    } else if comparison.has_finding() {
        "regression"
    } else if comparison.doubts.is_empty() {
        "pass"
    } else {
        "inconclusive"
    }
}

fn describe_ratio(line: &Line) -> Value {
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
}

fn describe_change([old, new]: &[TimingRow; 2]) -> Value {
    json!({
        "solver": &*new.solver,
        "case": new.case,
        "old": describe_answer(old),
        "new": describe_answer(new),
    })
}

fn describe_answer(row: &TimingRow) -> Value {
    json!({ "answer": row.answer, "status": <&str>::from(row.status) })
}
