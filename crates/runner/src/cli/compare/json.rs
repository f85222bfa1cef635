//! The result of `compare`, as JSON.

use jailbreak_report::compare::{Comparison, Line};
use jailbreak_report::saved::TimingRow;
use serde_json::{Value, json};

pub fn describe(comparison: &Comparison) -> Value {
    let changes: Value = comparison.changes.iter().map(describe_change).collect();
    json!({
        "verdict": <&str>::from(comparison.conclusion()),
        "threshold": comparison.threshold,
        "paired_cases": comparison.paired,
        "drift": comparison.drift,
        "ratios": describe_ratios(comparison),
        "changed_answers": comparison.changed,
        "changes": changes,
        "doubts": comparison.reasons_for_doubt(),
        "warnings": comparison.warnings,
    })
}

/// The rows of its CSV table.
pub fn describe_ratios(comparison: &Comparison) -> Value {
    let baseline = comparison.baseline.as_deref();
    comparison
        .lines
        .iter()
        .map(|line| describe_ratio(line, baseline))
        .collect()
}

fn describe_ratio(line: &Line, baseline: Option<&str>) -> Value {
    let (low, high) = line.ratio.interval.unzip();
    json!({
        "solver": &*line.solver,
        "unit": <&str>::from(line.unit),
        "family": line.family_name(),
        "pairs": line.pairs,
        "ratio": line.ratio.value,
        "low": low,
        "high": high,
        "regression": line.is_regression,
        "instruction_ratio": line.instruction_ratio,
        "baseline": baseline,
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
