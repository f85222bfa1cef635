//! Results that more than one command prints.

use jailbreak_fuzz::coverage::{Coverage, Span};
use jailbreak_fuzz::faults::Fault;
use jailbreak_harness::Solution;
use jailbreak_harness::text::{counted, grouped, one_line};
use jailbreak_report::replay;
use jailbreak_report::saved::{FAILURES, REPORT, RunFolder, Unit, saved_input};

use super::{BAD, GOOD, runnable, table};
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

/// Indented lines on what some tests cover.
pub fn of_coverage(coverage: &Coverage) -> String {
    let span = |span: Span| match span {
        Some([low, high]) if low < high => format!("{} to {}", grouped(low), grouped(high)),
        Some([only, _]) => grouped(only),
        None => "none".into(),
    };
    let Coverage {
        files,
        full_files,
        square,
        tall,
        wide,
        thin,
        ..
    } = *coverage;
    let [files, full, square, tall, wide, thin] =
        [files, full_files, square, tall, wide, thin].map(grouped);
    let [pocket, door] = [coverage.with_pocket, coverage.with_door_in_pocket].map(grouped);
    let [each, heights, widths] =
        [coverage.cases_per_file, coverage.heights, coverage.widths].map(span);
    let (cases, border) = (
        counted(coverage.cases, "case"),
        grouped(coverage.prisoner_on_border),
    );
    format!(
        "  files    {files}, with {cases} in all and {each} in each; {full} full (100 cases of 100x100)
  sizes    heights {heights}, widths {widths}
  shapes   {square} square, {tall} tall, {wide} wide, {thin} with a side of 2
  answers  {}
  pockets  {pocket} with a sealed pocket, {door} with a door in one
  border   {border} with a prisoner on it\n",
        span(coverage.answers)
    )
}

/// The faults that no file within some constraints was found to expose, each
/// with what it needs.
pub fn of_unexposed(faults: impl IntoIterator<Item = &'static Fault>) -> String {
    let mut rows = vec![vec!["cannot be exposed".into(), "it takes".into()]];
    rows.extend(
        faults
            .into_iter()
            .map(|fault| vec![fault.name().into(), fault.needs.into()]),
    );
    if rows.len() > 1 {
        table(&rows, |_| true)
    } else {
        String::new()
    }
}
