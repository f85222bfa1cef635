//! The result of `compare`, for a terminal.

use jailbreak_batch::run::style_of;
use jailbreak_harness::layout::{paragraphs, table};
use jailbreak_harness::text::one_line;
use jailbreak_report::compare::Comparison;

/// The method, the ratios and the verdict.
pub fn describe(comparison: &Comparison) -> String {
    let style = style_of(comparison.conclusion().into());
    let verdict = lines(&comparison.verdict());
    paragraphs([
        comparison.method() + "\n",
        table(&comparison.matrix(), |_| true),
        lines(&comparison.instruction_ratios()),
        format!("{style}{}{style:#}\n", verdict.trim_end()),
    ])
}

fn lines(sentences: &[String]) -> String {
    sentences
        .iter()
        .map(|sentence| one_line(sentence) + "\n")
        .collect()
}
