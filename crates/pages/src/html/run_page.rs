//! The sections of `report.html`, in order. Users' programs come before the
//! built-in solvers.

use jailbreak_report::RunResults;
use jailbreak_report::compare::Comparison;
use jailbreak_report::saved::{RunFolder, Unit};
use maud::{Markup, html};

use super::cases::Cases;
use super::template::{banner, document};
use super::{bars, facts, ranking, ratios, spread};

/// The page for the run saved in `folder`, from which it reads the maps that no
/// seed can make again.
pub fn page(results: &RunResults, folder: RunFolder<'_>) -> String {
    let RunResults {
        summary,
        manifest,
        speed,
    } = results;
    let cases = Cases {
        summary,
        manifest,
        folder,
    };
    let body = html! {
        (facts::origin(manifest))
        (verdict(results))
        (cases.failures())
        (ranking::section(summary, manifest, Unit::File))
        @if let Some(speed) = speed {
            (ratios::section(speed))
        }
        (cases.slowest_files())
        (spread::programs(summary, manifest))
        (bars::programs_by_family_and_size(summary, manifest))
        (ranking::section(summary, manifest, Unit::Map))
        (bars::solvers_by_family(summary))
        (spread::solvers(summary, manifest))
        (cases.slowest_maps())
        (facts::machine_and_settings(manifest))
    };
    document(&results.verdict()[0], &body)
}

/// The banner that says whether all is well.
fn verdict(results: &RunResults) -> Markup {
    let RunResults {
        summary,
        manifest,
        speed,
    } = results;
    let mut sentences = results.verdict();
    let title = sentences.remove(0);
    sentences.push(summary.coverage(manifest));

    let mut warnings = manifest.mixed_origins();
    warnings.extend(summary.doubt(manifest));
    warnings.extend(speed.iter().flat_map(Comparison::reasons_for_doubt));
    banner(results.tone(), &title, &sentences, &warnings)
}
