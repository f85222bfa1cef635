//! The colour that a solution has throughout the page.

use jailbreak_report::saved::Unit;
use jailbreak_report::summary::{SolutionStats, Summary};
use maud::{Markup, html};

/// `style.css` defines this many colours, as `--c0` and so on.
pub(super) const COLOURS: usize = 6;

/// A solution, as a chart or a table shows it.
#[derive(Clone, Copy)]
pub(super) struct Series<'a> {
    pub solution: &'a SolutionStats,
    colour: usize,
}

impl<'a> Series<'a> {
    /// The solutions timed in `unit` that did not fail.
    pub fn all_right(summary: &'a Summary, unit: Unit) -> Vec<Self> {
        let mut all = Self::all(summary, unit);
        all.retain(|series| !series.solution.failed);
        all
    }

    pub fn all(summary: &'a Summary, unit: Unit) -> Vec<Self> {
        let colours = (0..COLOURS).cycle();
        let pairs = summary.timed_in(unit).zip(colours);
        pairs
            .map(|(solution, colour)| Self { solution, colour })
            .collect()
    }

    /// The style that gives an element this colour.
    pub fn style(self) -> String {
        format!("--hue:var(--c{})", self.colour)
    }

    /// The solution's name, after a dot of its colour.
    pub fn label(self) -> Markup {
        html! {
            span.key style=(self.style()) {}
            (self.solution.name)
        }
    }
}
