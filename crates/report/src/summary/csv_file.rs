//! Writing `summary.csv`.

use std::io::{self, Write};

use super::{Summary, Times};
use crate::saved::as_text;

const COLUMNS: [&str; 11] = [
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
];

impl Summary {
    /// Writes a row for each family, size band and solver, each after a row
    /// `all` that aggregates those below it.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(COLUMNS)?;
        let bands = self.bands();
        for family in [None].into_iter().chain((0..self.families.len()).map(Some)) {
            for band in [None].into_iter().chain(bands.keys().copied().map(Some)) {
                for solution in &self.solutions {
                    let times = solution.times(family, band);
                    if times.count() + times.faults + times.declined == 0 {
                        continue;
                    }
                    csv.write_field(
                        as_text(family.map_or("all", |family| &self.families[family])).as_bytes(),
                    )?;
                    csv.write_field(band.map_or("all", |band| &bands[&band]))?;
                    csv.write_field(as_text(&solution.name).as_bytes())?;
                    csv.write_field(<&str>::from(solution.unit))?;
                    csv.write_record(figures(&times))?;
                }
            }
        }
        csv.flush()
    }
}

fn figures(times: &Times) -> [String; 7] {
    let whole = |value: Option<f64>| value.map(|value| format!("{value:.0}")).unwrap_or_default();
    [
        times.count().to_string(),
        whole(times.quantile(0.5)),
        whole(times.quantile(0.95)),
        whole(times.longest()),
        times
            .ratio_to_reference()
            .map(|ratio| format!("{ratio:.6}"))
            .unwrap_or_default(),
        times.faults.to_string(),
        times.declined.to_string(),
    ]
}
