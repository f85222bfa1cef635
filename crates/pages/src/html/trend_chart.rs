//! The chart of one solution's time over a series of runs.

use jailbreak_harness::text::nanoseconds;
use maud::{Markup, html};

use super::charts::time_label;
use super::plot::{
    BOTTOM, LEFT_AFTER_LABELS, Point, RIGHT, TOP, Tick, bottom_axis, chart, left_axis, point_list,
};
use crate::trend::{History, TrendPoint};

/// An axis has at most so many steps between its ticks.
const MOST_STEPS: usize = 6;

/// The distance of the first run from the axis, and of the last from the edge.
const INSET: f64 = 12.0;

/// The axis of times goes at least this many times as high as any point.
const HEADROOM: f64 = 1.08;

/// Linear axes. That of times starts at 0, so that heights are in proportion.
struct Axes {
    runs: usize,
    /// The nanoseconds between two ticks, and how many such steps there are.
    step: f64,
    steps: usize,
}

/// There are at least two `runs`. Returns `None` if `history` has no times.
pub(super) fn draw(history: &History, runs: usize) -> Option<Markup> {
    let points = &history.points;
    let times = points
        .iter()
        .flat_map(|point| [point.measured, point.corrected]);
    let axes = Axes::new(runs, times.flatten().reduce(f64::max)?);
    let line: Vec<Point> = points
        .iter()
        .filter_map(|point| Some(axes.place(point.run, point.corrected?)))
        .collect();
    let content = html! {
        (bottom_axis(&axes.run_ticks(), "run"))
        (left_axis(&axes.time_ticks()))
        polyline points=(point_list(&line)) {}
        @for point in points {
            (marks(point, &axes))
        }
    };
    Some(chart(
        &format!("The time of {} in each run", history.name),
        &content,
    ))
}

/// The measured time, and the corrected one with its interval.
fn marks(point: &TrendPoint, axes: &Axes) -> Markup {
    let (Some(measured), Some(corrected)) = (point.measured, point.corrected) else {
        return Markup::default();
    };
    let Point { x, y } = axes.place(point.run, corrected);
    let ends = point.to_first.and_then(|ratio| {
        let (low, high) = ratio.interval?;
        Some([low, high].map(|end| axes.place(point.run, corrected * end / ratio.value).y))
    });
    html! {
        @if let Some([low, high]) = ends {
            line.whisker x1=(x) x2=(x) y1=(low) y2=(high) {}
        }
        circle.measured cx=(x) cy=(axes.place(point.run, measured).y) r="2.6" {}
        @if point.step.is_regression() {
            circle.regression cx=(x) cy=(y) r="8" {}
        }
        circle cx=(x) cy=(y) r="3.4" {
            title { (nanoseconds(corrected)) }
        }
    }
}

impl Axes {
    fn new(runs: usize, longest: f64) -> Self {
        let top = HEADROOM * longest.max(1.0);
        let step = round_up(top / MOST_STEPS as f64);
        let steps = (top / step).ceil() as usize;
        Self { runs, step, steps }
    }

    /// A time past the end of the axis is placed at that end.
    fn place(&self, run: usize, time: f64) -> Point {
        let across = run as f64 / (self.runs - 1) as f64;
        let up = (time / (self.step * self.steps as f64)).min(1.0);
        let width = RIGHT - LEFT_AFTER_LABELS - 2.0 * INSET;
        Point {
            x: (LEFT_AFTER_LABELS + INSET + across * width).round(),
            y: (BOTTOM + up * (TOP - BOTTOM)).round(),
        }
    }

    fn run_ticks(&self) -> Vec<Tick> {
        let runs = (0..self.runs).step_by(self.runs.div_ceil(2 * MOST_STEPS));
        let ticks = runs.map(|run| Tick {
            coordinate: self.place(run, 0.0).x,
            label: (run + 1).to_string(),
        });
        ticks.collect()
    }

    fn time_ticks(&self) -> Vec<Tick> {
        let times = (0..=self.steps).map(|index| index as f64 * self.step);
        let ticks = times.map(|time| Tick {
            coordinate: self.place(0, time).y,
            label: if time > 0.0 {
                time_label(time)
            } else {
                "0".into()
            },
        });
        ticks.collect()
    }
}

/// The least of 1, 2 and 5 times a power of ten that is not under `value`.
fn round_up(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    let mut candidates = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    candidates
        .find(|&round| round >= value)
        .unwrap_or(10.0 * power)
}
