//! The sections on how times are spread, and on how they grow with size.

use maud::{Markup, html};

use super::charts;
use super::series::Series;
use crate::saved::{Manifest, Unit};
use crate::summary::Summary;

/// The words in which the sections for solvers and for programs differ.
struct Wording {
    heading: &'static str,
    time_axis: &'static str,
    growth_measure: &'static str,
}

const FOR_SOLVERS: Wording = Wording {
    heading: "Solvers: spread and growth",
    time_axis: "time per map",
    growth_measure: "Time per map",
};

const FOR_PROGRAMS: Wording = Wording {
    heading: "Programs: spread and growth",
    time_axis: "CPU time per file",
    growth_measure: "Time per map, less start-up",
};

/// The charts of the right solutions timed in `unit`, if they have any times.
pub(super) fn section(summary: &Summary, manifest: &Manifest, unit: Unit) -> Markup {
    let wording = match unit {
        Unit::Map => FOR_SOLVERS,
        Unit::File | Unit::Part => FOR_PROGRAMS,
    };
    let all_series = Series::all_right(summary, unit);
    let Some(chart) = charts::distributions(&all_series, wording.time_axis) else {
        return Markup::default();
    };
    html! {
        h2 { (wording.heading) }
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
            (growth_figure(&all_series, manifest, &wording))
        }
    }
}

fn growth_figure(all_series: &[Series<'_>], manifest: &Manifest, wording: &Wording) -> Markup {
    let Some(chart) = charts::growth(all_series, manifest) else {
        return Markup::default();
    };
    html! {
        figure {
            h3 { "Time against cells" }
            p { (wording.growth_measure) ". A fitted exponent of 1 is linear." }
            (chart)
            ul {
                @for &series in all_series {
                    li { (series.label()) " " (fitted_power(series, manifest)) }
                }
            }
        }
    }
}

/// The power of the cells to which the time is most nearly proportional.
fn fitted_power(series: Series<'_>, manifest: &Manifest) -> Markup {
    let solution = series.solution;
    let exponent = solution.growth.exponent(solution.startup(manifest));
    html! {
        @if let Some(exponent) = exponent {
            "cells" sup { (format!("{exponent:.2}")) }
        } @else {
            "(one size: no fit)"
        }
    }
}
