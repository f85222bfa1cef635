//! The frame of a chart, as inline SVG that takes its colours from the page.

use maud::{Markup, html};

const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 260.0;

// These are the edges of the plot. The labels of the axes lie outside them.
pub(super) const TOP: f64 = 8.0;
pub(super) const BOTTOM: f64 = HEIGHT - 38.0;
pub(super) const LEFT: f64 = 24.0;
pub(super) const LEFT_AFTER_LABELS: f64 = 58.0;
pub(super) const RIGHT: f64 = WIDTH - 24.0;

const BOTTOM_LABEL_BASELINE: f64 = BOTTOM + 16.0;
const BOTTOM_TITLE_BASELINE: f64 = HEIGHT - 4.0;
/// The gap between a label on the left and the plot.
const LEFT_LABEL_GAP: f64 = 6.0;
/// A label on the left has its baseline this far below its line.
const LEFT_LABEL_DROP: f64 = 4.0;

/// A point in the coordinates of a chart, where `y` grows downwards.
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

/// A labelled place on an axis.
pub(super) struct Tick {
    pub coordinate: f64,
    pub label: String,
}

/// `description` is for a screen reader.
pub(super) fn chart(description: &str, content: &Markup) -> Markup {
    let view_box = format!("0 0 {WIDTH} {HEIGHT}");
    html! {
        svg.chart role="img" aria-label=(description) viewBox=(view_box) {
            (content)
        }
    }
}

/// A grid line and a label at each tick, and a title below them.
pub(super) fn bottom_axis(ticks: &[Tick], title: &str) -> Markup {
    html! {
        @for Tick { coordinate: x, label } in ticks {
            line x1=(x) x2=(x) y1=(TOP) y2=(BOTTOM) {}
            text x=(x) y=(BOTTOM_LABEL_BASELINE) text-anchor="middle" { (label) }
        }
        text x=(WIDTH / 2.0) y=(BOTTOM_TITLE_BASELINE) text-anchor="middle" {
            (title)
        }
    }
}

/// A grid line and a label at each tick.
pub(super) fn left_axis(ticks: &[Tick]) -> Markup {
    let label_end = LEFT_AFTER_LABELS - LEFT_LABEL_GAP;
    html! {
        @for Tick { coordinate: y, label } in ticks {
            line x1=(LEFT_AFTER_LABELS) x2=(RIGHT) y1=(y) y2=(y) {}
            text x=(label_end) y=(y + LEFT_LABEL_DROP) text-anchor="end" { (label) }
        }
    }
}

/// The value of a `points` attribute.
pub(super) fn point_list(points: &[Point]) -> String {
    let pairs: Vec<String> = points
        .iter()
        .map(|Point { x, y }| format!("{x:.1},{y:.1}"))
        .collect();
    pairs.join(" ")
}
