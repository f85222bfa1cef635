//! The charts, as inline SVG that takes its colours from the page.

use jailbreak_harness::text::{grouped, nanoseconds};
use maud::{Markup, html};

use crate::summary::Times;

const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 260.0;
const BOTTOM: f64 = HEIGHT - 38.0;
const TOP: f64 = 8.0;
const RIGHT: f64 = WIDTH - 24.0;

/// Bars of a distribution in each factor of ten.
const BARS_PER_DECADE: f64 = 8.0;

/// The style that gives an element the colour of solution number `index`.
pub(super) fn hue(index: usize) -> String {
    format!("--hue:var(--c{})", index % 6)
}

/// A logarithmic axis from one power of ten to another.
struct Axis {
    low: i32,
    high: i32,
    from: f64,
    to: f64,
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Option<Self> {
        let (least, most) = values
            .map(|value| (value, value))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let low = least.max(0.1).log10().floor() as i32;
        Some(Self {
            low,
            high: (most.max(1.0).log10().ceil() as i32).max(low + 1),
            from,
            to,
        })
    }

    fn at(&self, value: f64) -> f64 {
        let share =
            (value.max(0.1).log10() - f64::from(self.low)) / f64::from(self.high - self.low);
        (10.0 * (self.from + share * (self.to - self.from))).round() / 10.0
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.low..=self.high)
            .step_by((self.high - self.low) as usize / 8 + 1)
            .map(|power| 10_f64.powi(power))
    }

    fn along_bottom(&self, title: &str, label: fn(f64) -> String) -> Markup {
        html! {
            @for tick in self.ticks() {
                line x1=(self.at(tick)) x2=(self.at(tick)) y1=(TOP) y2=(BOTTOM) {}
                text x=(self.at(tick)) y=(BOTTOM + 16.0) text-anchor="middle" { (label(tick)) }
            }
            text x=(self.from.midpoint(self.to)) y=(HEIGHT - 4.0) text-anchor="middle" { (title) }
        }
    }
}

fn time_label(time: f64) -> String {
    nanoseconds(time).replace(".00 ", " ").replace(".0 ", " ")
}

fn cells_label(cells: f64) -> String {
    match [(1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(scale, _)| cells >= scale)
    {
        Some((scale, suffix)) => format!("{}{suffix}", grouped((cells / scale).round())),
        None => cells.to_string(),
    }
}

fn chart(description: &str, content: &Markup) -> Markup {
    html! { svg.chart role="img" aria-label=(description) viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } { (content) } }
}

fn points(points: impl Iterator<Item = (f64, f64)>) -> String {
    points
        .map(|(x, y)| format!("{x},{y:.1}"))
        .collect::<Vec<_>>()
        .join(" ")
}

/// A ridge for each solution: how its times are spread, on one logarithmic
/// axis.
pub(super) fn distributions(solutions: &[(usize, &Times)], title: &str) -> Option<Markup> {
    let every_time = solutions
        .iter()
        .flat_map(|(_, times)| times.counts())
        .map(|(time, _)| time as f64);
    let axis = Axis::covering(every_time, 24.0, RIGHT)?;
    let lane = (BOTTOM - TOP) / solutions.len() as f64;
    let ridge = |row: usize, times: &Times| {
        let mut bars = vec![0; (f64::from(axis.high - axis.low) * BARS_PER_DECADE) as usize];
        for (time, count) in times.counts() {
            let bar = ((time.max(1) as f64).log10() - f64::from(axis.low)) * BARS_PER_DECADE;
            let last = bars.len() - 1;
            bars[(bar as usize).min(last)] += count;
        }
        let (base, tallest) = (
            TOP + lane * (row + 1) as f64,
            bars.iter().copied().max().unwrap_or(0).max(1),
        );
        let edge =
            |bar: usize| axis.at(10_f64.powf(f64::from(axis.low) + bar as f64 / BARS_PER_DECADE));
        let outline = bars.iter().enumerate().flat_map(|(bar, &count)| {
            let y = base - 0.88 * lane * count as f64 / tallest as f64;
            [(edge(bar), y), (edge(bar + 1), y)]
        });
        points(
            [(axis.from, base)]
                .into_iter()
                .chain(outline)
                .chain([(axis.to, base)]),
        )
    };
    let content = html! {
        (axis.along_bottom(title, time_label))
        @for (row, &(index, times)) in solutions.iter().enumerate() {
            polygon style=(hue(index)) points=(ridge(row, times)) {}
        }
    };
    Some(chart("The spread of each one's times", &content))
}

/// A line for each solution: time against cells, both logarithmic.
pub(super) fn growth(solutions: &[(usize, Vec<(f64, f64)>)]) -> Option<Markup> {
    let every_point = || solutions.iter().flat_map(|(_, line)| line);
    let across = Axis::covering(every_point().map(|point| point.0), 54.0, RIGHT)?;
    let up = Axis::covering(every_point().map(|point| point.1), BOTTOM, TOP)?;
    let content = html! {
        (across.along_bottom("cells in a map", cells_label))
        @for tick in up.ticks() {
            line x1=(across.from) x2=(RIGHT) y1=(up.at(tick)) y2=(up.at(tick)) {}
            text x=(across.from - 6.0) y=(up.at(tick) + 4.0) text-anchor="end" { (time_label(tick)) }
        }
        @for (index, line) in solutions {
            @let placed = || line.iter().map(|&(cells, time)| (across.at(cells), up.at(time)));
            g style=(hue(*index)) {
                polyline points=(points(placed())) {}
                @for (x, y) in placed() { circle cx=(x) cy=(y) r="2.8" {} }
            }
        }
    };
    Some(chart("Time against cells", &content))
}
