//! The result of `compare`, in GitHub's dialect of Markdown.

use jailbreak_harness::layout::paragraphs;
use jailbreak_harness::text::one_line;
use jailbreak_report::compare::Comparison;

use super::{matrix, sentences};

/// The characters that lose their meaning after a backslash.
const MARKUP: &str = r"\`*_[]>|~&$#";

/// The verdict, the method, the ratios and any notes. `threshold` is in
/// percent.
pub fn describe(comparison: &Comparison, threshold: f64) -> String {
    let mut parts = Vec::new();
    for sentence in sentences::verdict(comparison, threshold) {
        parts.push(format!("**{}**\n", escape(&sentence)));
    }
    parts.push(sentences::method(comparison) + "\n");
    parts.push(pipe_table(&matrix::rows(&comparison.lines)));
    parts.push(notes(comparison));
    paragraphs(parts)
}

/// The first of `rows` has the titles.
fn pipe_table(rows: &[Vec<String>]) -> String {
    let mut lines: Vec<String> = rows.iter().map(|row| pipe_row(row)).collect();
    let rule = "|---".repeat(rows[0].len()) + "|\n";
    lines.insert(1, rule);
    lines.concat()
}

fn pipe_row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escape(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn notes(comparison: &Comparison) -> String {
    let mut items = Vec::new();
    for note in comparison.doubts.iter().chain(&comparison.warnings) {
        items.push(format!("- Note: {}.\n", escape(note)));
    }
    items.concat()
}

/// `text` with no character that starts markup, HTML, a link, a formula or a
/// mention.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(text).chars() {
        match character {
            // GitHub finds mentions after it has removed backslashes, but not
            // across a zero-width space.
            '@' => escaped.push_str("@&#8203;"),
            '<' => escaped.push_str("&lt;"),
            _ if MARKUP.contains(character) => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}
