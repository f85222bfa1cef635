//! Results that more than one command prints.

use jailbreak_fuzz::coverage::{Coverage, Span};
use jailbreak_fuzz::faults::Fault;
use jailbreak_harness::Solution;
use jailbreak_harness::text::{counted, grouped};

use super::table;
pub use crate::run::describe as of_run;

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
