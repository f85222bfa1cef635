//! The sections of `trend.html`.

use jailbreak_harness::text::nanoseconds;
use jailbreak_report::saved::Unit;
use maud::{Markup, html};

use super::facts::readable_time;
use super::series::COLOURS;
use super::template::{banner, document, title_row};
use super::trend_chart;
use crate::trend::{History, Step, Trend, TrendPoint};

pub fn trend_page(trend: &Trend) -> String {
    let verdict = trend.verdict();
    let body = html! {
        (banner(trend.tone(), &verdict, &trend.findings(), &trend.warnings))
        h2 { "Time over the runs" }
        p {
            "The line is corrected to the speed that the machine had in the first run, and "
            "has 99% confidence intervals. Grey dots are the times as measured. "
            "A red ring marks a regression, overall or in one family."
        }
        .cards.trends {
            @for (index, history) in trend.histories.iter().enumerate() {
                (figure(trend, history, index % COLOURS))
            }
        }
        h2 { "Runs" }
        p { "Each corrected time has its change from the previous run. A question mark means inconclusive." }
        .scroll { (table(trend)) }
    };
    document(&verdict, &body)
}

fn figure(trend: &Trend, history: &History, colour: usize) -> Markup {
    let subject = trend.runs[history.points[0].run]
        .manifest
        .settings
        .subject();
    html! {
        @if let Some(chart) = trend_chart::draw(history, trend.runs.len()) {
            figure style={ "--hue:var(--c" (colour) ")" } {
                h3 { (history.name) }
                @if history.unit == Unit::Map {
                    p { "Geometric mean of the time per map." }
                } @else {
                    p { "Mean CPU time per " (subject.case_noun()) ", less start-up." }
                }
                (chart)
            }
        }
    }
}

/// A row for each run, and a column for each solution.
fn table(trend: &Trend) -> Markup {
    let mut titles = vec!["run", "folder", "started"];
    titles.extend(trend.histories.iter().map(|history| &*history.name));
    html! {
        table.history {
            (title_row(&titles))
            tbody {
                @for (index, run) in trend.runs.iter().enumerate() {
                    tr {
                        td { (index + 1) }
                        td { (run.folder.display()) }
                        td { (readable_time(run.manifest.started.as_deref().unwrap_or("-"))) }
                        @for history in &trend.histories {
                            (cell(history.points.iter().find(|point| point.run == index)))
                        }
                    }
                }
            }
        }
    }
}

fn cell(point: Option<&TrendPoint>) -> Markup {
    let Some(point) = point else {
        return html! { td { "-" } };
    };
    let mark = match point.step {
        Step::First | Step::Pass => "",
        Step::Inconclusive => " ?",
        Step::Regression | Step::Creep => " SLOWER",
        Step::Failed => "FAILED",
    };
    html! {
        td.failed[point.step.is_finding()] {
            @if let Some(time) = point.corrected {
                (nanoseconds(time))
            }
            @if let Some(ratio) = point.to_previous {
                (format!(" ({:+}%)", (100.0 * (ratio.value - 1.0)).round() as i64))
            }
            (mark)
        }
    }
}
