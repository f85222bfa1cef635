//! The sections on how times are spread, and on how they grow with size.

use jailbreak_report::saved::{Manifest, Unit};
use jailbreak_report::summary::Summary;
use maud::{Markup, html};

use super::charts;
use super::series::Series;

/// The charts of the right solvers, if they have any times.
pub(super) fn solvers(summary: &Summary, manifest: &Manifest) -> Markup {
    let all_series = Series::all_right(summary, Unit::Map);
    let Some(chart) = charts::distributions(&all_series, "time per map") else {
        return Markup::default();
    };
    html! {
        h2 { "Solvers: spread and growth" }
        .cards {
            figure {
                h3 { "Time distributions" }
                p { "How often each time occurs, over all families and sizes." }
                (chart)
                ul {
                    @for series in &all_series {
                        li { (series.label()) }
                    }
                }
            }
            @if let Some(figure) = growth_figure(all_series, manifest, "Time per map") {
                (figure)
            }
        }
    }
}

/// The chart of the programs' growth, if they have any times.
pub(super) fn programs(summary: &Summary, manifest: &Manifest) -> Markup {
    let noun = manifest.settings.subject().case_noun();
    let measure = format!("Mean CPU time per {noun}, less start-up");
    html! {
        @if let Some(figure) = growth_figure(Series::all(summary, Unit::File), manifest, &measure) {
            h2 { "Programs: growth" }
            .cards { (figure) }
        }
    }
}

fn growth_figure(
    mut all_series: Vec<Series<'_>>,
    manifest: &Manifest,
    measure: &str,
) -> Option<Markup> {
    all_series.retain(|series| !series.solution.growth(manifest).points.is_empty());
    let chart = charts::growth(&all_series, manifest)?;
    Some(html! {
        figure {
            h3 { "Time against " (manifest.settings.subject().size_noun()) }
            p { (measure) ". The exponent is fitted to the larger sizes, and 1 is linear." }
            (chart)
            ul {
                @for &series in &all_series {
                    li { (series.label()) " " (fitted_power(series, manifest)) }
                }
            }
        }
    })
}

/// The power of the size to which the time is most nearly proportional.
fn fitted_power(series: Series<'_>, manifest: &Manifest) -> Markup {
    html! {
        @if let Some(exponent) = series.solution.growth(manifest).exponent() {
            (manifest.settings.subject().size_noun()) sup { (format!("{exponent:.2}")) }
        } @else {
            "(too few sizes for a fit)"
        }
    }
}
