//! Writing `trend.csv`.

use std::io::{self, Write};

use jailbreak_report::compare::{Ratio, ratio_cell};
use jailbreak_report::saved::as_text;

use super::history::{History, TrendPoint};
use super::series::{Trend, TrendRun};

const COLUMNS: [&str; 14] = [
    "run",
    "started",
    "solver",
    "unit",
    "measured_nanoseconds",
    "corrected_nanoseconds",
    "ratio_to_first",
    "ratio",
    "low",
    "high",
    "regression",
    "verdict",
    "slower_families",
    "build",
];

impl Trend {
    /// Writes a row for each run and solution, in order of run.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut rows = Vec::new();
        for history in &self.histories {
            rows.extend(history.points.iter().map(|point| (history, point)));
        }
        rows.sort_by_key(|(_, point)| point.run);

        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(COLUMNS)?;
        for (history, point) in rows {
            csv.write_record(record(&self.runs[point.run], history, point))?;
        }
        csv.flush()
    }
}

fn record(run: &TrendRun, history: &History, point: &TrendPoint) -> [String; COLUMNS.len()] {
    let (low, high) = point.to_previous.and_then(|ratio| ratio.interval).unzip();
    let regression = if point.step.is_regression() {
        "yes"
    } else {
        "no"
    };
    [
        as_text(&run.folder.to_string_lossy()).into(),
        as_text(run.manifest.started.as_deref().unwrap_or_default()).into(),
        as_text(&history.name).into(),
        <&str>::from(history.unit).into(),
        time_cell(point.measured),
        time_cell(point.corrected),
        value_cell(point.to_first),
        value_cell(point.to_previous),
        low.map(ratio_cell).unwrap_or_default(),
        high.map(ratio_cell).unwrap_or_default(),
        regression.into(),
        <&str>::from(point.step).into(),
        as_text(&point.slower_families.join(" ")).into(),
        as_text(&run.manifest.build_name()).into(),
    ]
}

fn time_cell(nanoseconds: Option<f64>) -> String {
    nanoseconds.map_or_else(String::new, |time| format!("{time:.0}"))
}

fn value_cell(ratio: Option<Ratio>) -> String {
    ratio.map_or_else(String::new, |ratio| ratio_cell(ratio.value))
}
