//! The section that compares a run's later programs with its first.

use jailbreak_report::compare::{Comparison, Line, limit};
use maud::{Markup, html};

use super::template::title_row;

/// The size of the drawing of one interval.
const WIDTH: f64 = 240.0;
const HEIGHT: f64 = 16.0;
const MIDDLE: f64 = HEIGHT / 2.0;

/// The room on either side for a dot at the end of the scale.
const PADDING: f64 = 5.0;

/// The scale goes this far, as a logarithm, past the furthest ratio.
const OVERHANG: f64 = 0.12;

pub(super) fn section(comparison: &Comparison) -> Markup {
    let scale = Scale::covering(comparison);
    html! {
        h2 { "Programs compared" }
        p {
            (comparison.method()) " The families that changed most come first. "
            "The solid line is at 1, and the dashed one at the threshold of "
            (comparison.threshold) "%."
        }
        @for sentence in comparison.instruction_ratios() {
            p { (sentence) "." }
        }
        @for overall in comparison.overall_lines() {
            (table(comparison, overall, &scale))
        }
    }
}

/// The lines of the program that has this `overall` line.
fn table(comparison: &Comparison, overall: &Line, scale: &Scale) -> Markup {
    let mut lines = comparison.families_by_change();
    lines.retain(|line| line.is_sibling_of(overall));
    lines.insert(0, overall);
    html! {
        table.ratios {
            (title_row(&["family", &comparison.column_title(overall), ""]))
            tbody {
                @for line in lines {
                    tr.bad[line.is_regression] {
                        th scope="row" { (line.family_name()) }
                        td { (line.describe_ratio()) }
                        td { (scale.draw(line)) }
                    }
                }
            }
        }
    }
}

/// A logarithmic scale of ratios, which all the rows share.
struct Scale {
    least_log: f64,
    most_log: f64,
    limit: f64,
}

impl Scale {
    /// A family's wide interval may run off the end.
    fn covering(comparison: &Comparison) -> Self {
        let limit = limit(comparison.threshold);
        let mut ratios: Vec<f64> = comparison
            .lines
            .iter()
            .map(|line| line.ratio.value)
            .collect();
        let intervals = comparison
            .overall_lines()
            .filter_map(|line| line.ratio.interval);
        ratios.extend(
            intervals
                .flat_map(<[f64; 2]>::from)
                .filter(|&end| end > 0.0),
        );
        let logs = ratios.iter().map(|ratio| ratio.ln());
        Self {
            least_log: logs.clone().fold(0.0, f64::min) - OVERHANG,
            most_log: logs.fold(limit.ln(), f64::max) + OVERHANG,
            limit,
        }
    }

    fn coordinate(&self, ratio: f64) -> String {
        let share = (ratio.ln() - self.least_log) / (self.most_log - self.least_log);
        format!(
            "{:.1}",
            PADDING + share.clamp(0.0, 1.0) * (WIDTH - 2.0 * PADDING)
        )
    }

    /// The cell beside it has the same figures, so a screen reader skips it.
    fn draw(&self, line: &Line) -> Markup {
        let one = self.coordinate(1.0);
        let limit = self.coordinate(self.limit);
        html! {
            svg.interval aria-hidden="true" viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) {
                line.mark x1=(one) x2=(one) y1="0" y2=(HEIGHT) {}
                line.mark.limit x1=(limit) x2=(limit) y1="0" y2=(HEIGHT) {}
                @if let Some((low, high)) = line.ratio.interval {
                    line x1=(self.coordinate(low)) x2=(self.coordinate(high)) y1=(MIDDLE) y2=(MIDDLE) {}
                }
                circle cx=(self.coordinate(line.ratio.value)) cy=(MIDDLE) r="3.2" {}
            }
        }
    }
}
