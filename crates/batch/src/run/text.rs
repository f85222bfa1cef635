//! The results of a run, as text for a terminal. Users' programs come before the
//! built-in solvers.

use anstyle::Style;
use jailbreak_harness::layout::{BAD, BOLD, GOOD, paragraphs, table};
use jailbreak_harness::text::{nanoseconds, one_line};
use jailbreak_report::compare::Comparison;
use jailbreak_report::saved::{REPORT, Unit};
use jailbreak_report::{RunResults, Tone};

use super::completed::{CompletedRun, SavedRow};

const FAMILIES_SHOWN: usize = 5;

/// A table of times starts with so many columns of text, and ends with one.
const LEADING_TEXT_COLUMNS: usize = 2;

/// The tables and the first failures. The verdict comes first if the run has
/// programs, and otherwise last.
pub fn describe(run: &CompletedRun) -> String {
    let results = &run.results;
    let mut opening = verdict(results);
    let mut ending = whereabouts(run);
    if !results.has_programs() {
        ending.insert_str(0, &opening);
        opening.clear();
    }

    let mut parts = vec![opening];
    parts.extend(run.first_failures().iter().map(|saved| failure(run, saved)));
    parts.push(times(
        results,
        Unit::File,
        "CPU time of each program, as a whole process:",
    ));
    if let Some(speed) = &results.speed {
        parts.extend([ratios(speed), changed_families(speed)]);
    }
    parts.extend([
        slowest_files(run),
        times(results, Unit::Map, "Time per map, solving only:"),
        ending,
    ]);
    paragraphs(parts)
}

pub fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Good => GOOD,
        Tone::Unsure => BOLD,
        Tone::Bad => BAD,
    }
}

fn verdict(results: &RunResults) -> String {
    let style = style_of(results.tone());
    let mut lines: Vec<String> = results
        .verdict()
        .iter()
        .map(|line| one_line(line))
        .collect();
    lines[0] = format!("{style}{}{style:#}", lines[0]);
    lines.join("\n") + "\n"
}

fn ratios(speed: &Comparison) -> String {
    let mut lines = speed.overall_ratios();
    lines.extend(speed.instruction_ratios());
    let lines: Vec<String> = lines.iter().map(|line| one_line(line)).collect();
    format!(
        "Ratio of CPU times, less start-up:\n  {}\n",
        lines.join("\n  ")
    )
}

fn changed_families(speed: &Comparison) -> String {
    titled(
        "The families that changed most:",
        &speed.changed_families(FAMILIES_SHOWN),
        |_| true,
    )
}

fn times(results: &RunResults, unit: Unit, title: &str) -> String {
    let rows = results.summary.table(unit, &results.manifest);
    let column_count = rows[0].len();
    titled(title, &rows, |column| {
        column < LEADING_TEXT_COLUMNS || column + 1 == column_count
    })
}

fn slowest_files(run: &CompletedRun) -> String {
    const TIME_COLUMN: usize = 1;
    let mut rows = vec![Vec::from(
        ["program", "time", "family", "file"].map(String::from),
    )];
    for SavedRow { row, path } in run.slowest_files() {
        rows.push(vec![
            row.solver.to_string(),
            nanoseconds(row.nanoseconds as f64),
            row.family.to_string(),
            path.display().to_string(),
        ]);
    }
    titled("The slowest input of each:", &rows, |column| {
        column != TIME_COLUMN
    })
}

/// A table under its `title`, or nothing if it has no more than a header.
fn titled(title: &str, rows: &[Vec<String>], is_text: impl Fn(usize) -> bool) -> String {
    if rows.len() <= 1 {
        return String::new();
    }
    format!("{title}\n{}", table(rows, is_text))
}

/// What went wrong, where the input is, and how to run it again.
fn failure(run: &CompletedRun, SavedRow { row, path }: &SavedRow) -> String {
    let mut lines = vec![
        format!(
            "{BAD}{}{BAD:#} on {}: {}",
            row.solver,
            one_line(&row.describe_input(run.results.subject())),
            one_line(&row.describe_failure())
        ),
        format!("  saved:  {}", path.display()),
    ];
    lines.extend(
        run.replay(row)
            .map(|command| format!("  replay: {command}")),
    );
    lines.join("\n") + "\n"
}

/// What the answers were checked against, and where the files are.
fn whereabouts(run: &CompletedRun) -> String {
    let RunResults {
        summary, manifest, ..
    } = &run.results;
    let mut lines = vec![
        one_line(&summary.coverage(manifest)),
        format!(
            "Results are in {}; start with {REPORT}.",
            run.folder.display()
        ),
    ];
    lines.retain(|line| !line.is_empty());
    lines.join("\n") + "\n"
}
