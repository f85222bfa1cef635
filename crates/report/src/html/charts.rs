//! The charts, as inline SVG that takes its colours from the page.

use jailbreak_harness::text::{grouped, nanoseconds};
use maud::{Markup, html};

use super::axis::Axis;
use super::series::Series;
use crate::saved::Manifest;
use crate::summary::{GrowthPoint, Times};

const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 260.0;

// These are the edges of the plot. The labels of the axes lie outside them.
const TOP: f64 = 8.0;
const BOTTOM: f64 = HEIGHT - 38.0;
const LEFT: f64 = 24.0;
const LEFT_AFTER_LABELS: f64 = 54.0;
const RIGHT: f64 = WIDTH - 24.0;

const BOTTOM_LABEL_BASELINE: f64 = BOTTOM + 16.0;
const BOTTOM_TITLE_BASELINE: f64 = HEIGHT - 4.0;
/// The gap between a label on the left and the plot.
const LEFT_LABEL_GAP: f64 = 6.0;
/// A label on the left has its baseline this far below its line.
const LEFT_LABEL_DROP: f64 = 4.0;

/// Bars of a distribution in each factor of ten.
const BARS_PER_DECADE: usize = 8;

/// The share of its lane that a distribution's tallest bar fills, so that it
/// does not touch the one above.
const LANE_FILL: f64 = 0.88;

/// A point in the coordinates of a chart, where `y` grows downwards.
struct Point {
    x: f64,
    y: f64,
}

/// A histogram of each solution's times, one below the other on a logarithmic
/// axis. Returns `None` if there are no times.
pub(super) fn distributions(all_series: &[Series<'_>], axis_title: &str) -> Option<Markup> {
    let all_times: Vec<Times> = all_series
        .iter()
        .map(|series| series.solution.all_times())
        .collect();
    let values: Vec<f64> = all_times
        .iter()
        .flat_map(Times::counts)
        .map(|(time, _)| time as f64)
        .collect();
    let axis = Axis::covering(&values, LEFT, RIGHT)?;
    let lane_height = (BOTTOM - TOP) / all_series.len() as f64;
    let content = html! {
        (bottom_axis(&axis, axis_title, time_label))
        @for (lane, series) in all_series.iter().enumerate() {
            @let bars = histogram(&all_times[lane], &axis);
            @let base = TOP + lane_height * (lane + 1) as f64;
            @let points = outline(&bars, &axis, base, LANE_FILL * lane_height);
            polygon style=(series.style()) points=(point_list(&points)) {}
        }
    };
    Some(chart("The spread of each one's times", &content))
}

/// How many of the `times` fall in each bar along `axis`.
fn histogram(times: &Times, axis: &Axis) -> Vec<u64> {
    let mut bars = vec![0; axis.decades() * BARS_PER_DECADE];
    let last_bar = bars.len() - 1;
    for (time, count) in times.counts() {
        let decades = axis.decades_to(time.max(1) as f64);
        let bar = (decades * BARS_PER_DECADE as f64) as usize;
        bars[bar.min(last_bar)] += count;
    }
    bars
}

/// The outline of `bars` that stand on the line `base`. The tallest gets
/// `height`.
fn outline(bars: &[u64], axis: &Axis, base: f64, height: f64) -> Vec<Point> {
    let tallest = bars.iter().copied().fold(1, u64::max);
    let mut points = vec![Point {
        x: axis.start,
        y: base,
    }];
    for (bar, &count) in bars.iter().enumerate() {
        let y = base - height * count as f64 / tallest as f64;
        for edge in [bar, bar + 1] {
            let time = axis.value_after(edge as f64 / BARS_PER_DECADE as f64);
            let x = axis.coordinate(time);
            points.push(Point { x, y });
        }
    }
    points.push(Point {
        x: axis.end,
        y: base,
    });
    points
}

/// A line for each solution: time against cells, both logarithmic. Returns
/// `None` if there are no points.
pub(super) fn growth(all_series: &[Series<'_>], manifest: &Manifest) -> Option<Markup> {
    let mut lines = Vec::new();
    for Series { solution, .. } in all_series {
        lines.push(solution.growth.points(solution.startup(manifest)));
    }
    let points = lines.concat();
    let cells: Vec<f64> = points.iter().map(|point| point.cells).collect();
    let times: Vec<f64> = points.iter().map(|point| point.nanoseconds).collect();
    let cells_axis = Axis::covering(&cells, LEFT_AFTER_LABELS, RIGHT)?;
    let time_axis = Axis::covering(&times, BOTTOM, TOP)?;
    let content = html! {
        (bottom_axis(&cells_axis, "cells in a map", cells_label))
        (left_axis(&time_axis, time_label))
        @for (series, line) in all_series.iter().zip(&lines) {
            g style=(series.style()) {
                (growth_line(line, &cells_axis, &time_axis))
            }
        }
    };
    Some(chart("Time against cells", &content))
}

fn growth_line(line: &[GrowthPoint], cells_axis: &Axis, time_axis: &Axis) -> Markup {
    let points: Vec<Point> = line
        .iter()
        .map(|point| Point {
            x: cells_axis.coordinate(point.cells),
            y: time_axis.coordinate(point.nanoseconds),
        })
        .collect();
    html! {
        polyline points=(point_list(&points)) {}
        @for point in &points {
            circle cx=(point.x) cy=(point.y) r="2.8" {}
        }
    }
}

/// `description` is for a screen reader.
fn chart(description: &str, content: &Markup) -> Markup {
    let view_box = format!("0 0 {WIDTH} {HEIGHT}");
    html! {
        svg.chart role="img" aria-label=(description) viewBox=(view_box) {
            (content)
        }
    }
}

/// A grid line and a label at each tick, and a title below them.
fn bottom_axis(axis: &Axis, title: &str, label: fn(f64) -> String) -> Markup {
    let middle = axis.start.midpoint(axis.end);
    html! {
        @for tick in axis.ticks() {
            @let x = axis.coordinate(tick);
            line x1=(x) x2=(x) y1=(TOP) y2=(BOTTOM) {}
            text x=(x) y=(BOTTOM_LABEL_BASELINE) text-anchor="middle" {
                (label(tick))
            }
        }
        text x=(middle) y=(BOTTOM_TITLE_BASELINE) text-anchor="middle" {
            (title)
        }
    }
}

/// A grid line and a label at each tick.
fn left_axis(axis: &Axis, label: fn(f64) -> String) -> Markup {
    let label_end = LEFT_AFTER_LABELS - LEFT_LABEL_GAP;
    html! {
        @for tick in axis.ticks() {
            @let y = axis.coordinate(tick);
            line x1=(LEFT_AFTER_LABELS) x2=(RIGHT) y1=(y) y2=(y) {}
            text x=(label_end) y=(y + LEFT_LABEL_DROP) text-anchor="end" {
                (label(tick))
            }
        }
    }
}

/// The value of a `points` attribute.
fn point_list(points: &[Point]) -> String {
    let pairs: Vec<String> = points
        .iter()
        .map(|Point { x, y }| format!("{x},{y:.1}"))
        .collect();
    pairs.join(" ")
}

/// A tick is a power of ten, so its label needs no decimals: `10 µs`.
fn time_label(time: f64) -> String {
    nanoseconds(time).replace(".00 ", " ").replace(".0 ", " ")
}

/// A number of cells as `100`, `10k` or `1M`.
fn cells_label(cells: f64) -> String {
    for (scale, suffix) in [(1e6, "M"), (1e3, "k")] {
        if cells >= scale {
            return grouped((cells / scale).round()) + suffix;
        }
    }
    cells.to_string()
}
