//! `report.html`: one page with no scripts, which loads nothing else.

mod axis;
mod bars;
mod cases;
mod charts;
mod facts;
mod ranking;
mod series;
mod spread;
mod template;

use maud::{Markup, html};

use self::cases::Cases;
pub(crate) use self::template::{document, title_row};
use crate::saved::{Manifest, RunFolder, State, Unit};
use crate::summary::Summary;

/// The page for the run saved in `folder`, from which it reads the maps that no
/// seed can make again.
pub fn page(summary: &Summary, manifest: &Manifest, folder: RunFolder<'_>) -> String {
    let cases = Cases {
        summary,
        manifest,
        folder,
    };
    let body = html! {
        (facts::origin(manifest))
        (verdict(summary, manifest))
        (ranking::section(summary, manifest, Unit::Map))
        (ranking::section(summary, manifest, Unit::File))
        (cases.failures())
        (bars::solvers_by_family(summary))
        (bars::programs_by_family_and_size(summary, manifest))
        (spread::section(summary, manifest, Unit::Map))
        (spread::section(summary, manifest, Unit::File))
        (cases.slowest())
        (facts::machine_and_settings(manifest))
    };
    document(&summary.verdict(manifest), &body)
}

/// The banner that says whether all is well.
fn verdict(summary: &Summary, manifest: &Manifest) -> Markup {
    let tone = if summary.findings > 0 {
        "bad"
    } else if manifest.state == State::Finished {
        "good"
    } else {
        "unsure"
    };
    html! {
        header class=(tone) {
            h1 { (summary.verdict(manifest)) }
            p { (summary.coverage()) }
            @for warning in manifest.mixed_origins() {
                p { "Warning: " (warning) "." }
            }
        }
    }
}
