//! Writing `summary.csv`.

use std::io::{self, Write};
use std::iter;

use super::gather::Summary;
use super::solution::SolutionStats;
use super::times::Times;
use crate::saved::{Subject, as_text};

const COLUMNS: [&str; 14] = [
    "family",
    "size_band",
    "solver",
    "unit",
    "count",
    "median_nanoseconds",
    "p95_nanoseconds",
    "max_nanoseconds",
    "ratio_to_dijkstra",
    "failed",
    "declined",
    "total_nanoseconds",
    "maps",
    "cells",
];

/// Stands for every family, or for every size band.
const ALL: &str = "all";

impl Summary {
    /// Writes a row for each family, size band and solver, each after a row
    /// `all` that aggregates those below it.
    pub fn write_csv(&self, subject: Subject, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(COLUMNS)?;
        let bands = self.bands(subject);
        for family in all_then_each(0..self.families.len()) {
            let family_name = family.map_or(ALL, |index| &self.families[index]);
            for band in all_then_each(bands.keys().copied()) {
                let band_name = band.map_or(ALL, |band| &bands[&band]);
                for solution in &self.solutions {
                    let times = solution.times(family, band);
                    if has_rows(&times) {
                        let cells = record(family_name, band_name, solution, &times);
                        csv.write_record(cells)?;
                    }
                }
            }
        }
        csv.flush()
    }
}

/// `None`, which selects everything, and then each of `choices`.
fn all_then_each<T>(choices: impl Iterator<Item = T>) -> impl Iterator<Item = Option<T>> {
    iter::once(None).chain(choices.map(Some))
}

fn has_rows(times: &Times) -> bool {
    times.count() + times.failures + times.declined > 0
}

fn record(
    family: &str,
    band: &str,
    solution: &SolutionStats,
    times: &Times,
) -> [String; COLUMNS.len()] {
    [
        as_text(family).into(),
        band.into(),
        as_text(&solution.name).into(),
        <&str>::from(solution.unit).into(),
        times.count().to_string(),
        with_decimals(times.quantile(0.5), 0),
        with_decimals(times.quantile(0.95), 0),
        with_decimals(times.longest(), 0),
        with_decimals(times.ratio_to_reference(), 6),
        times.failures.to_string(),
        times.declined.to_string(),
        format!("{:.0}", times.total),
        times.maps.to_string(),
        times.cells.to_string(),
    ]
}

/// A missing value is an empty cell.
fn with_decimals(value: Option<f64>, decimals: usize) -> String {
    value.map_or_else(String::new, |value| format!("{value:.decimals$}"))
}
