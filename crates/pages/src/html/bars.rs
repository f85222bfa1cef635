//! Tables of bars, with a row for each family or size and a column for each
//! solution.

use jailbreak_builtin::oracle::REFERENCE;
use jailbreak_harness::text::{nanoseconds, rounded};
use jailbreak_report::saved::{self, Manifest, TimingRow, Unit};
use jailbreak_report::summary::{SolutionStats, Summary};
use maud::{Markup, Render, html};

use super::series::Series;
use super::template::title_row;

/// Speed-ups if the reference solver ran, and otherwise times.
pub(super) fn solvers_by_family(summary: &Summary) -> Markup {
    let mut columns = Series::all_right(summary, Unit::Map);
    columns.retain(|series| !is_reference(series.solution));
    let table = if summary.solutions.iter().any(is_reference) {
        BarTable {
            title: "Speed-up by family",
            metric: Metric::SpeedUp,
            columns: &columns,
        }
    } else {
        BarTable {
            title: "Time by family",
            metric: Metric::GeometricMean,
            columns: &columns,
        }
    };
    table.draw("family", families(summary))
}

pub(super) fn programs_by_family_and_size(summary: &Summary, manifest: &Manifest) -> Markup {
    let by_family = BarTable {
        title: "Programs by family",
        metric: Metric::TimePerMap(manifest),
        columns: &Series::all_right(summary, Unit::File),
    };
    let by_size = BarTable {
        title: "Programs by size",
        ..by_family
    };
    html! {
        (by_family.draw("family", families(summary)))
        (by_size.draw("size", sizes(summary, manifest)))
    }
}

fn is_reference(solution: &SolutionStats) -> bool {
    saved::is_reference(&solution.name, solution.unit)
}

/// The maps that one row of a table is about.
struct Subset {
    name: String,
    /// An index into the summary's families, or `None` for all.
    family: Option<usize>,
    /// A size band, or `None` for all.
    band: Option<u32>,
}

fn families(summary: &Summary) -> impl Iterator<Item = Subset> {
    let families = summary.families.iter().enumerate();
    families
        .filter(|(_, name)| name.as_ref() != TimingRow::MIXED)
        .map(|(index, name)| Subset {
            name: name.to_string(),
            family: Some(index),
            band: None,
        })
}

fn sizes(summary: &Summary, manifest: &Manifest) -> impl Iterator<Item = Subset> {
    summary
        .bands(manifest.settings.subject())
        .into_iter()
        .map(|(band, name)| Subset {
            name,
            family: None,
            band: Some(band),
        })
}

/// What the length of a bar stands for.
#[derive(Clone, Copy)]
enum Metric<'a> {
    SpeedUp,
    GeometricMean,
    /// The manifest has the start-up times that are taken off.
    TimePerMap(&'a Manifest),
}

impl Metric<'_> {
    fn measure(self, solution: &SolutionStats, subset: &Subset) -> Option<f64> {
        let times = solution.times(subset.family, subset.band);
        match self {
            Self::SpeedUp => times.speed_up(),
            Self::GeometricMean => times.geometric_mean(),
            Self::TimePerMap(manifest) => times.per_map(solution.startup(manifest)),
        }
    }

    fn format(self, value: f64) -> String {
        match self {
            Self::SpeedUp => rounded(value) + "×",
            Self::GeometricMean | Self::TimePerMap(_) => nanoseconds(value),
        }
    }

    fn explanation(self) -> String {
        match self {
            Self::SpeedUp => format!(
                "How many times as fast as {REFERENCE} on the same maps, as a \
                 geometric mean."
            ),
            Self::GeometricMean => format!(
                "Geometric means. Add {REFERENCE} to the run to get \
                 speed-ups."
            ),
            Self::TimePerMap(manifest) => format!(
                "Mean CPU time per {}, less start-up. Times too short to tell \
                 from start-up are left out.",
                manifest.settings.subject().case_noun()
            ),
        }
    }
}

struct BarTable<'a> {
    title: &'a str,
    metric: Metric<'a>,
    columns: &'a [Series<'a>],
}

struct BarRow {
    name: String,
    /// A value for each column.
    values: Vec<Option<f64>>,
}

impl BarTable<'_> {
    /// The table with its heading, or nothing if it would have no values.
    fn draw(&self, subset_title: &str, subsets: impl Iterator<Item = Subset>) -> Markup {
        let mut rows: Vec<BarRow> = subsets.map(|subset| self.measure(subset)).collect();
        rows.retain(|row| row.values.iter().any(Option::is_some));
        if rows.is_empty() {
            return Markup::default();
        }
        let values = rows.iter().flat_map(|row| &row.values).flatten();
        let largest = values.copied().fold(f64::MIN_POSITIVE, f64::max);
        let mut titles = vec![subset_title.render()];
        titles.extend(self.columns.iter().map(|series| series.label()));
        html! {
            h2 { (self.title) }
            p { (self.metric.explanation()) }
            table.families {
                (title_row(&titles))
                tbody {
                    @for row in &rows {
                        (self.draw_row(row, largest))
                    }
                }
            }
        }
    }

    fn measure(&self, subset: Subset) -> BarRow {
        let values = self
            .columns
            .iter()
            .map(|series| self.metric.measure(series.solution, &subset))
            .collect();
        let name = subset.name;
        BarRow { name, values }
    }

    /// A bar of the value `largest` fills its cell.
    fn draw_row(&self, row: &BarRow, largest: f64) -> Markup {
        html! {
            tr {
                th scope="row" { (row.name) }
                @for (series, &value) in self.columns.iter().zip(&row.values) {
                    @let percent = rounded(100.0 * value.unwrap_or(0.0) / largest);
                    td style={ (series.style()) ";--share:" (percent) "%" } {
                        @match value {
                            Some(value) => (self.metric.format(value)),
                            None => "-",
                        }
                    }
                }
            }
        }
    }
}
