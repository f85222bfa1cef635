//! Writing `compare.csv`, and a run's `ratios.csv`.

use std::io::{self, Write};

use super::comparison::Comparison;
use super::line::Line;
use crate::saved::as_text;

const COLUMNS: [&str; 10] = [
    "solver",
    "unit",
    "family",
    "pairs",
    "ratio",
    "low",
    "high",
    "regression",
    "instruction_ratio",
    "baseline",
];

impl Comparison {
    /// Writes a row for each of [`Self::lines`].
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(COLUMNS)?;
        for line in &self.lines {
            csv.write_record(record(line, self.baseline.as_deref()))?;
        }
        csv.flush()
    }
}

fn record(line: &Line, baseline: Option<&str>) -> [String; COLUMNS.len()] {
    let (low, high) = line.ratio.interval.unzip();
    let regression = if line.is_regression { "yes" } else { "no" };
    [
        as_text(&line.solver).into(),
        <&str>::from(line.unit).into(),
        as_text(line.family_name()).into(),
        line.pairs.to_string(),
        ratio_cell(line.ratio.value),
        low.map(ratio_cell).unwrap_or_default(),
        high.map(ratio_cell).unwrap_or_default(),
        regression.into(),
        line.instruction_ratio.map(ratio_cell).unwrap_or_default(),
        as_text(baseline.unwrap_or_default()).into(),
    ]
}

pub fn ratio_cell(ratio: f64) -> String {
    format!("{ratio:.4}")
}
