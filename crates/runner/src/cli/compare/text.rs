//! The result of `compare`, for a terminal or as Markdown.

use jailbreak_harness::oracle::REFERENCE;
use jailbreak_harness::text::{counted, one_line};
use jailbreak_report::compare::{Comparison, Line};
use jailbreak_report::saved::{Row, Unit};

use crate::cli::terminal::{self, BAD, BOLD, GOOD};

pub(super) fn plain(comparison: &Comparison, threshold: f64) -> String {
    let style = match (comparison.has_finding(), comparison.doubts.is_empty()) {
        (true, _) => BAD,
        (false, true) => GOOD,
        (false, false) => BOLD,
    };
    let verdict: Vec<String> = verdict(comparison, threshold)
        .iter()
        .map(|line| one_line(line))
        .collect();
    let table = terminal::table(&matrix(&comparison.lines), |_| true);
    format!(
        "{}\n\n{table}\n{style}{}{style:#}\n",
        method(comparison),
        verdict.join("\n")
    )
}

/// GitHub's dialect, with the verdict first.
pub(super) fn markdown(comparison: &Comparison, threshold: f64) -> String {
    let row = |cells: &Vec<String>| {
        format!(
            "| {} |",
            cells
                .iter()
                .map(|cell| escaped(cell))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    };
    let rows = matrix(&comparison.lines);
    let mut table: Vec<String> = rows.iter().map(row).collect();
    table.insert(1, "|---".repeat(rows[0].len()) + "|");
    let verdict = verdict(comparison, threshold)
        .into_iter()
        .map(|line| format!("**{}**", escaped(&line)));
    let notes = comparison
        .doubts
        .iter()
        .chain(&comparison.warnings)
        .map(|note| format!("- Note: {}.", escaped(note)));
    let rest = [
        method(comparison),
        table.join("\n"),
        notes.collect::<Vec<_>>().join("\n"),
    ];
    terminal::paragraphs(
        verdict
            .chain(rest)
            .filter(|part| !part.is_empty())
            .map(|part| part + "\n"),
    )
}

/// `text` with no character that starts markup, HTML, a link, a formula or a
/// mention.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        // GitHub finds mentions after it has removed backslashes, but not
        // across a zero-width space.
        '@' => "@&#8203;".into(),
        '<' => "&lt;".into(),
        _ if r"\`*_[]>|~&$#".contains(character) => format!("\\{character}"),
        _ => character.to_string(),
    };
    one_line(text).chars().map(escape).collect()
}

fn method(comparison: &Comparison) -> String {
    let control = |drift: f64| {
        format!(
            "\n{REFERENCE} took {drift:.2} times as long, which is taken out of the others' ratios."
        )
    };
    format!(
        "New time over old on {}, with 99% confidence intervals.{}",
        counted(comparison.paired, "paired case"),
        comparison.drift.map(control).unwrap_or_default()
    )
}

/// One sentence, or one for each finding.
fn verdict(comparison: &Comparison, threshold: f64) -> Vec<String> {
    if !comparison.has_finding() && !comparison.doubts.is_empty() {
        return vec!["Inconclusive: these runs neither show a regression nor rule one out.".into()];
    } else if !comparison.has_finding() {
        return vec![format!(
            "No regression past {threshold}%, and no answer changed."
        )];
    }
    let slower = || comparison.lines.iter().filter(|line| line.is_regression);
    // A solver that is slower over all needs no line for each family as well.
    let is_implied = |line: &Line| {
        line.family.is_some()
            && slower().any(|all| all.solver == line.solver && all.family.is_none())
    };
    let regressions = slower().filter(|line| !is_implied(line)).map(|line| {
        let on = line
            .family
            .as_ref()
            .map(|family| format!(" on {family}"))
            .unwrap_or_default();
        format!(
            "Regression: {} is {:.0}% slower{on}.",
            line.solver,
            100.0 * (line.ratio.value - 1.0)
        )
    });
    let outcome = |row: &Row| {
        format!(
            "{} ({})",
            row.answer
                .map_or("none".into(), |answer| answer.to_string()),
            <&str>::from(row.status)
        )
    };
    let changes = comparison.changes.iter().map(|[old, new]| {
        let what = match new.unit {
            Unit::Map => format!("case {}", new.case),
            Unit::File | Unit::Part => format!("{}, summed", new.describe_input()),
        };
        format!(
            "Changed answer: {} on {what}, from {} to {}.",
            new.solver,
            outcome(old),
            outcome(new)
        )
    });
    let total = (comparison.changed > comparison.changes.len() as u64)
        .then(|| format!("{} changed in all.", counted(comparison.changed, "answer")));
    regressions.chain(changes).chain(total).collect()
}

/// A row for each family and a column for each solver.
fn matrix(lines: &[Line]) -> Vec<Vec<String>> {
    let solvers: Vec<&Line> = lines.iter().filter(|line| line.family.is_none()).collect();
    let title = |line: &&Line| {
        format!(
            "{}{}",
            line.solver,
            if line.unit == Unit::File {
                " (per file)"
            } else {
                ""
            }
        )
    };
    let mut rows: Vec<Vec<String>> = vec![
        ["family".into()]
            .into_iter()
            .chain(solvers.iter().map(title))
            .collect(),
    ];
    for line in lines {
        let family = line.family.as_deref().unwrap_or("all");
        let row = rows
            .iter()
            .skip(1)
            .position(|row| row[0] == family)
            .map_or(rows.len(), |row| row + 1);
        if row == rows.len() {
            rows.push(
                [family]
                    .into_iter()
                    .chain(solvers.iter().map(|_| "-"))
                    .map(String::from)
                    .collect(),
            );
        }
        let interval = line
            .ratio
            .interval
            .map(|(low, high)| format!(" ({low:.2} to {high:.2})"))
            .unwrap_or_default();
        if let Some(column) = solvers.iter().position(|all| all.solver == line.solver) {
            rows[row][column + 1] = format!(
                "{:.2}{interval}{}",
                line.ratio.value,
                if line.is_regression { " SLOWER" } else { "" }
            );
        }
    }
    rows
}
