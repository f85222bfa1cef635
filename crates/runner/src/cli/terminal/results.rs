//! Results that more than one command prints.

use jailbreak_fuzz::coverage::{Coverage, Span};
use jailbreak_harness::text::{counted, grouped, one_line};
use jailbreak_report::replay;
use jailbreak_report::saved::{FAILURES, REPORT, Unit, saved_input};

use super::{BAD, GOOD, table};
use crate::run::CompletedRun;

const FAILURES_SHOWN: usize = 5;

/// The tables, the first failures and the verdict.
pub fn of_run(CompletedRun { folder, manifest, summary }: &CompletedRun) -> String {
    let mut parts = Vec::new();
    for (unit, title) in [
        (Unit::Map, "Time per map, solving only:"),
        (Unit::File, "CPU time per file, whole process (not comparable with time per map):"),
    ] {
        let rows = summary.table(unit, manifest);
        if rows.len() > 1 {
            parts.push(format!(
                "{title}\n{}",
                table(&rows, |column| column < 2 || column + 1 == rows[0].len())
            ));
        }
    }
    for row in summary.first_failures(FAILURES_SHOWN) {
        parts.push(format!(
            "{BAD}{}{BAD:#} on {}: {}\n  saved:  {}\n  replay: {}\n",
            row.solver,
            row.describe_input(),
            one_line(&row.describe_failure()),
            folder.join(saved_input(FAILURES, row)).display(),
            replay::command(manifest, folder, row),
        ));
    }
    let style = if summary.findings == 0 { GOOD } else { BAD };
    let files = format!("Results are in {}; start with {REPORT}.", folder.display());
    let lines = [format!("{style}{}{style:#}", summary.verdict(manifest)), summary.coverage(), files];
    parts.push(lines.iter().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect());
    parts.join("\n")
}

/// Indented lines on what some tests cover.
pub fn of_coverage(coverage: &Coverage) -> String {
    let span = |span: Span| match span {
        Some([low, high]) if low < high => format!("{} to {}", grouped(low), grouped(high)),
        Some([only, _]) => grouped(only),
        None => "none".into(),
    };
    let counts = |counts: &[(u64, &str)]| {
        counts.iter().map(|(count, what)| format!("{} {what}", grouped(count))).collect::<Vec<_>>().join(", ")
    };
    let lines = [
        (
            "files",
            format!(
                "{}, with {} in all and {} in each; {} full (100 cases of 100x100)",
                grouped(coverage.files),
                counted(coverage.cases, "case"),
                span(coverage.cases_per_file),
                grouped(coverage.full_files)
            ),
        ),
        ("sizes", format!("heights {}, widths {}", span(coverage.heights), span(coverage.widths))),
        (
            "shapes",
            counts(&[
                (coverage.square, "square"),
                (coverage.tall, "tall"),
                (coverage.wide, "wide"),
                (coverage.thin, "with a side of 2"),
            ]),
        ),
        ("answers", span(coverage.answers)),
        (
            "pockets",
            counts(&[
                (coverage.with_pocket, "with a sealed pocket"),
                (coverage.with_door_in_pocket, "with a door in one"),
            ]),
        ),
        ("border", counts(&[(coverage.prisoner_on_border, "with a prisoner on it")])),
    ];
    lines.map(|(label, text)| format!("  {label:<8} {text}\n")).concat()
}
