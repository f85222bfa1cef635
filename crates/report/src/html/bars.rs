//! Tables of bars, by family or by size.

use jailbreak_harness::oracle::REFERENCE;
use jailbreak_harness::text::{nanoseconds, rounded};
use maud::{Markup, html};

use super::charts::hue;
use super::{named, timed_in};
use crate::saved::{Manifest, Unit};
use crate::summary::{SolutionStats, Summary, Times};

/// A row's name, with its family and its size band.
type Slice = (String, Option<usize>, Option<u32>);

/// A column for each solution.
struct Bars<'a> {
    solutions: Vec<(usize, &'a SolutionStats)>,
    figure: &'a dyn Fn(&SolutionStats, &Times) -> Option<f64>,
    text: fn(f64) -> String,
}

fn families(summary: &Summary) -> impl Iterator<Item = Slice> {
    let named = (0..)
        .zip(&summary.families)
        .filter(|(_, name)| &***name != "mixed");
    named.map(|(family, name)| (name.to_string(), Some(family), None))
}

pub(super) fn of_solvers(summary: &Summary) -> Markup {
    let solutions = timed_in(summary, Unit::Map)
        .filter(|(_, each)| *each.name != *REFERENCE && !each.failed)
        .collect();
    if timed_in(summary, Unit::Map).any(|(_, solution)| *solution.name == *REFERENCE) {
        let bars = Bars {
            solutions,
            figure: &|_, times| times.ratio_to_reference().map(f64::recip),
            text: |speed| rounded(speed) + "×",
        };
        let about =
            format!("How many times as fast as {REFERENCE} on the same maps, as a geometric mean.");
        bars.table("Speed-up by family", &about, "family", families(summary))
    } else {
        let bars = Bars {
            solutions,
            figure: &|_, times| times.geometric_mean(),
            text: nanoseconds,
        };
        let about = format!("Geometric means. Add {REFERENCE} to the run to get speed-ups.");
        bars.table("Time by family", &about, "family", families(summary))
    }
}

pub(super) fn of_programs(summary: &Summary, manifest: &Manifest) -> Markup {
    let bars = Bars {
        solutions: timed_in(summary, Unit::File)
            .filter(|(_, program)| !program.failed)
            .collect(),
        figure: &|program, times| times.per_map(program.startup(manifest)),
        text: nanoseconds,
    };
    let about =
        "Mean CPU time per map, less start-up. Times too short to tell from start-up are left out.";
    let bands = summary
        .bands()
        .into_iter()
        .map(|(band, name)| (name, None, Some(band)));
    html! {
        (bars.table("Programs by family", about, "family", families(summary)))
        (bars.table("Programs by size", about, "size", bands))
    }
}

impl Bars<'_> {
    fn table(
        &self,
        title: &str,
        about: &str,
        first_column: &str,
        slices: impl Iterator<Item = Slice>,
    ) -> Markup {
        let row = |(name, family, band): Slice| {
            let figure = |(_, solution): &(usize, &SolutionStats)| {
                (self.figure)(solution, &solution.times(family, band))
            };
            (name, self.solutions.iter().map(figure).collect::<Vec<_>>())
        };
        let rows: Vec<_> = slices
            .map(row)
            .filter(|(_, figures)| figures.iter().any(Option::is_some))
            .collect();
        let largest = rows
            .iter()
            .flat_map(|(_, figures)| figures)
            .flatten()
            .copied()
            .fold(f64::MIN_POSITIVE, f64::max);
        html! {
            @if !rows.is_empty() {
                h2 { (title) }
                p { (about) }
                table.families {
                    thead { tr {
                        th scope="col" { (first_column) }
                        @for (index, solution) in &self.solutions { th scope="col" { (named(*index, &solution.name)) } }
                    } }
                    tbody { @for (name, figures) in &rows { tr {
                        th scope="row" { (name) }
                        @for ((index, _), figure) in self.solutions.iter().zip(figures) {
                            td style={ (hue(*index)) ";--share:" (rounded(100.0 * figure.unwrap_or(0.0) / largest)) "%" } {
                                (figure.map_or("-".into(), self.text))
                            }
                        }
                    } } }
                }
            }
        }
    }
}
