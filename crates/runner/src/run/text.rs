//! The results of a run, as text for a terminal.

use jailbreak_harness::layout::{BAD, GOOD, paragraphs, table};
use jailbreak_harness::text::one_line;
use jailbreak_report::replay;
use jailbreak_report::saved::{FAILURES, REPORT, RunFolder, TimingRow, Unit, saved_input};

use super::completed::CompletedRun;
use crate::shell::runnable;

const FAILURES_SHOWN: usize = 5;

/// A table of times starts with so many columns of text, and ends with one.
const LEADING_TEXT_COLUMNS: usize = 2;

/// The tables, the first failures and the verdict.
pub fn describe(run: &CompletedRun) -> String {
    let mut parts = vec![
        times(run, Unit::Map, "Time per map, solving only:"),
        times(
            run,
            Unit::File,
            "CPU time per file, whole process (not comparable with time per map):",
        ),
        program_ratios(run),
    ];
    for row in run.summary.first_failures(FAILURES_SHOWN) {
        parts.push(failure(run, row));
    }
    parts.push(conclusion(run));
    paragraphs(parts)
}

/// The table of times for `unit`, or nothing if it has only a header.
fn times(run: &CompletedRun, unit: Unit, title: &str) -> String {
    let rows = run.summary.table(unit, &run.manifest);
    if rows.len() <= 1 {
        return String::new();
    }
    let column_count = rows[0].len();
    let table = table(&rows, |column| {
        column < LEADING_TEXT_COLUMNS || column + 1 == column_count
    });
    format!("{title}\n{table}")
}

fn program_ratios(run: &CompletedRun) -> String {
    let ratios = run.summary.program_ratios();
    if ratios.is_empty() {
        return String::new();
    }
    format!(
        "Ratio of CPU times, file by file:\n  {}\n",
        ratios.join("\n  ")
    )
}

/// What went wrong in `row`, where its input is, and how to run it again.
fn failure(run: &CompletedRun, row: &TimingRow) -> String {
    let saved = run.folder.join(saved_input(FAILURES, row));
    let mut lines = vec![
        format!(
            "{BAD}{}{BAD:#} on {}: {}",
            row.solver,
            row.describe_input(),
            one_line(&row.describe_failure())
        ),
        format!("  saved:  {}", saved.display()),
    ];
    if let Some(command) = replay::command(&run.manifest, RunFolder::at(&run.folder), row) {
        lines.push(format!("  replay: {}", runnable(command)));
    }
    lines.join("\n") + "\n"
}

/// The verdict, what the cases covered, and where the files are.
fn conclusion(run: &CompletedRun) -> String {
    let summary = &run.summary;
    let style = if summary.findings == 0 { GOOD } else { BAD };
    let mut lines = vec![
        format!("{style}{}{style:#}", summary.verdict(&run.manifest)),
        summary.coverage(),
        format!(
            "Results are in {}; start with {REPORT}.",
            run.folder.display()
        ),
    ];
    lines.retain(|line| !line.is_empty());
    lines.join("\n") + "\n"
}
