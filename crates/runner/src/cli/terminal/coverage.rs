//! What the maps of some tests cover, as text.

use jailbreak_builtin::{Coverage, Span};
use jailbreak_harness::text::{counted, grouped};

/// An indented line for each aspect of the maps.
pub fn describe(coverage: &Coverage) -> String {
    let aspects = [
        ("files", files(coverage)),
        ("sizes", sizes(coverage)),
        ("shapes", shapes(coverage)),
        ("answers", range(coverage.answers)),
        ("pockets", pockets(coverage)),
        ("border", border(coverage)),
    ];
    aspects.map(|(label, text)| line(label, &text)).concat()
}

/// A line that aligns with those of [`describe`].
pub fn line(label: &str, text: &str) -> String {
    format!("  {label:<8} {text}\n")
}

fn files(coverage: &Coverage) -> String {
    format!(
        "{}, with {} in all and {} in each; {} full (100 cases of 100x100)",
        grouped(coverage.files),
        counted(coverage.cases, "case"),
        range(coverage.cases_per_file),
        grouped(coverage.full_files)
    )
}

fn sizes(coverage: &Coverage) -> String {
    let heights = range(coverage.heights);
    let widths = range(coverage.widths);
    format!("heights {heights}, widths {widths}")
}

fn shapes(coverage: &Coverage) -> String {
    format!(
        "{} square, {} tall, {} wide, {} with a side of 2",
        grouped(coverage.square),
        grouped(coverage.tall),
        grouped(coverage.wide),
        grouped(coverage.thin)
    )
}

fn pockets(coverage: &Coverage) -> String {
    format!(
        "{} with a sealed pocket, {} with a door in one",
        grouped(coverage.with_pocket),
        grouped(coverage.with_door_in_pocket)
    )
}

fn border(coverage: &Coverage) -> String {
    let maps = grouped(coverage.prisoner_on_border);
    format!("{maps} with a prisoner on it")
}

fn range(span: Span) -> String {
    match span {
        Some([low, high]) if low < high => format!("{} to {}", grouped(low), grouped(high)),
        Some([only, _]) => grouped(only),
        None => "none".into(),
    }
}
