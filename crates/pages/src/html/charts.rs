//! The charts of a run: how times are spread, and how they grow.

use jailbreak_harness::text::{grouped, nanoseconds};
use jailbreak_report::saved::Manifest;
use jailbreak_report::summary::{GrowthPoint, Times};
use maud::{Markup, html};

use super::axis::Axis;
use super::plot::{
    BOTTOM, LEFT, LEFT_AFTER_LABELS, Point, RIGHT, TOP, bottom_axis, chart, left_axis, point_list,
};
use super::series::Series;

/// Bars of a distribution in each factor of ten.
const BARS_PER_DECADE: usize = 8;

/// The share of its lane that a distribution's tallest bar fills, so that it
/// does not touch the one above.
const LANE_FILL: f64 = 0.88;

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
        (bottom_axis(&axis.ticks(time_label), axis_title))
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

/// A line for each solution: time against size, both logarithmic. Returns `None`
/// if there are no points.
pub(super) fn growth(all_series: &[Series<'_>], manifest: &Manifest) -> Option<Markup> {
    let mut lines = Vec::new();
    for Series { solution, .. } in all_series {
        lines.push(solution.growth(manifest).points);
    }
    let points = lines.concat();
    let sizes: Vec<f64> = points.iter().map(|point| point.size).collect();
    let times: Vec<f64> = points.iter().map(|point| point.nanoseconds).collect();
    let size_axis = Axis::covering(&sizes, LEFT_AFTER_LABELS, RIGHT)?;
    let time_axis = Axis::covering(&times, BOTTOM, TOP)?;
    let subject = manifest.settings.subject();
    let title = format!("{} in one {}", subject.size_noun(), subject.case_noun());
    let content = html! {
        (bottom_axis(&size_axis.ticks(size_label), &title))
        (left_axis(&time_axis.ticks(time_label)))
        @for (series, line) in all_series.iter().zip(&lines) {
            g style=(series.style()) {
                (growth_line(line, &size_axis, &time_axis))
            }
        }
    };
    Some(chart("Time against size", &content))
}

fn growth_line(line: &[GrowthPoint], size_axis: &Axis, time_axis: &Axis) -> Markup {
    let points: Vec<Point> = line
        .iter()
        .map(|point| Point {
            x: size_axis.coordinate(point.size),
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

/// A tick is a round number, so its label needs no zeros at the end: `10 µs`.
pub(super) fn time_label(time: f64) -> String {
    nanoseconds(time).replace(".00 ", " ").replace(".0 ", " ")
}

/// A size as `100`, `10k` or `1M`.
fn size_label(size: f64) -> String {
    for (scale, suffix) in [(1e6, "M"), (1e3, "k")] {
        if size >= scale {
            return grouped((size / scale).round()) + suffix;
        }
    }
    size.to_string()
}
