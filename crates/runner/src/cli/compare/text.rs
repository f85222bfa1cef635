//! The result of `compare`, for a terminal.

use jailbreak_harness::layout::{BAD, BOLD, GOOD, table};
use jailbreak_harness::text::one_line;
use jailbreak_report::compare::Comparison;

use super::{matrix, sentences};

/// The method, the ratios and the verdict. `threshold` is in percent.
pub fn describe(comparison: &Comparison, threshold: f64) -> String {
    let method = sentences::method(comparison);
    let ratios = table(&matrix::rows(&comparison.lines), |_| true);
    let verdict: Vec<String> = sentences::verdict(comparison, threshold)
        .iter()
        .map(|sentence| one_line(sentence))
        .collect();
    let verdict = verdict.join("\n");
    let style = if comparison.has_finding() {
        BAD
    } else if comparison.doubts.is_empty() {
        GOOD
    } else {
        BOLD
    };
    format!("{method}\n\n{ratios}\n{style}{verdict}{style:#}\n")
}
