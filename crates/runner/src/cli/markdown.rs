//! Comparisons and runs in GitHub's dialect of Markdown, for a pull request.

use jailbreak_batch::run::{CompletedRun, SavedRow};
use jailbreak_harness::layout::paragraphs;
use jailbreak_harness::text::one_line;
use jailbreak_report::RunResults;
use jailbreak_report::compare::Comparison;
use jailbreak_report::saved::Unit;

/// The characters that lose their meaning after a backslash.
const MARKUP: &str = r"\`*_[]>|~&$#";

/// The verdict, the method, the ratios and any notes.
pub fn describe_comparison(comparison: &Comparison) -> String {
    let mut parts = bold_paragraphs(&comparison.verdict());
    parts.extend(ratios(comparison));
    parts.push(notes(
        &[comparison.reasons_for_doubt(), comparison.warnings.clone()].concat(),
    ));
    paragraphs(parts)
}

/// The same for a run, with its failures and its tables of times.
pub fn describe_run(run: &CompletedRun, doubts: &[String]) -> String {
    let RunResults {
        summary,
        manifest,
        speed,
    } = &run.results;
    let mut parts = bold_paragraphs(&run.results.verdict());
    let failures = run
        .first_failures()
        .into_iter()
        .map(|SavedRow { row, .. }| {
            let input = row.describe_input(run.results.subject());
            list_item(&format!(
                "{} on {input}: {}",
                row.solver,
                row.describe_failure()
            ))
        });
    parts.push(failures.collect());
    parts.extend(speed.iter().flat_map(ratios));
    for unit in [Unit::File, Unit::Map] {
        parts.push(pipe_table(&summary.table(unit, manifest)));
    }
    parts.push(notes(&[doubts, &manifest.mixed_origins()].concat()));
    paragraphs(parts)
}

fn bold_paragraphs(sentences: &[String]) -> Vec<String> {
    let sentences = sentences.iter();
    sentences
        .map(|sentence| format!("**{}**\n", escape(sentence)))
        .collect()
}

fn ratios(comparison: &Comparison) -> [String; 3] {
    let instructions = comparison.instruction_ratios();
    [
        escape(&comparison.method()) + "\n",
        pipe_table(&comparison.matrix()),
        instructions
            .iter()
            .map(|sentence| list_item(sentence))
            .collect(),
    ]
}

/// The first of `rows` has the titles. With no other, there is no table.
fn pipe_table(rows: &[Vec<String>]) -> String {
    if rows.len() <= 1 {
        return String::new();
    }
    let mut lines: Vec<String> = rows.iter().map(|row| pipe_row(row)).collect();
    let rule = "|---".repeat(rows[0].len()) + "|\n";
    lines.insert(1, rule);
    lines.concat()
}

fn pipe_row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escape(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn notes(phrases: &[String]) -> String {
    phrases
        .iter()
        .map(|phrase| list_item(&format!("Note: {phrase}.")))
        .collect()
}

fn list_item(text: &str) -> String {
    format!("- {}\n", escape(text))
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
