//! The result of a run, as text.

use jailbreak_harness::text::one_line;
use jailbreak_report::replay;
use jailbreak_report::saved::{FAILURES, REPORT, RunFolder, Unit, saved_input};

use crate::cli::terminal::moving_layout::{BAD, GOOD, table};
use crate::cli::terminal::moving_shell::runnable;
use crate::run::CompletedRun;

const FAILURES_SHOWN: usize = 5;

/// The tables, the first failures and the verdict.
pub fn of_run(
    CompletedRun {
        folder,
        manifest,
        summary,
    }: &CompletedRun,
) -> String {
    let times = |unit: Unit, title: &str| {
        let rows = summary.table(unit, manifest);
        (rows.len() > 1).then(|| {
            format!(
                "{title}\n{}",
                table(&rows, |column| column < 2 || column + 1 == rows[0].len())
            )
        })
    };
    let mut parts = Vec::from_iter(times(Unit::Map, "Time per map, solving only:"));
    parts.extend(times(
        Unit::File,
        "CPU time per file, whole process (not comparable with time per map):",
    ));
    let ratios: String = summary
        .program_ratios()
        .iter()
        .flat_map(|ratio| ["  ", ratio, "\n"])
        .collect();
    parts.extend(
        (!ratios.is_empty()).then(|| format!("Ratio of CPU times, file by file:\n{ratios}")),
    );
    for row in summary.first_failures(FAILURES_SHOWN) {
        let replay = replay::command(manifest, RunFolder::at(folder), row);
        parts.push(format!(
            "{BAD}{}{BAD:#} on {}: {}\n  saved:  {}\n{}",
            row.solver,
            row.describe_input(),
            one_line(&row.describe_failure()),
            folder.join(saved_input(FAILURES, row)).display(),
            replay
                .map(|command| format!("  replay: {}\n", runnable(command)))
                .unwrap_or_default(),
        ));
    }
    let style = if summary.findings == 0 { GOOD } else { BAD };
    let files = format!("Results are in {}; start with {REPORT}.", folder.display());
    let lines = [
        format!("{style}{}{style:#}", summary.verdict(manifest)),
        summary.coverage(),
        files,
    ];
    parts.push(
        lines
            .iter()
            .filter(|line| !line.is_empty())
            .flat_map(|line| [line, "\n"])
            .collect(),
    );
    parts.join("\n")
}
