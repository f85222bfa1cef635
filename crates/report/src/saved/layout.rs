//! The names of the files in a run's folder.

use std::path::{Path, PathBuf};

use super::row::TimingRow;
use super::unit::Unit;

/// A row for each timed solve.
pub const TIMINGS: &str = "timings.csv";
/// Programs' times on files of one family and size band, and in any extra rounds.
/// It has the same columns.
pub const BREAKDOWN: &str = "breakdown.csv";
/// Quantiles by family, size band and solver.
pub const SUMMARY: &str = "summary.csv";
/// Each later program's time over the first's, by family.
pub const RATIOS: &str = "ratios.csv";
/// The settings, the machine and how far the run got.
pub const MANIFEST: &str = "run.json";
/// The page that presents the run.
pub const REPORT: &str = "report.html";
/// The folder of inputs on which something failed.
pub const FAILURES: &str = "failures";
/// The folder of each program's slowest file, and of slow maps that no seed can
/// make again.
pub const SLOWEST: &str = "slowest";

/// Where a run is saved.
#[derive(Clone, Copy)]
pub struct RunFolder<'a> {
    /// The folder as commands should name it.
    pub path: &'a Path,
    /// Where its files are now, which is elsewhere while they are staged.
    pub files: &'a Path,
}

impl<'a> RunFolder<'a> {
    /// A folder whose files are already in place.
    pub fn at(path: &'a Path) -> Self {
        Self { path, files: path }
    }
}

/// The path of the input of `row`, relative to the run's folder. `folder` is
/// [`FAILURES`] or [`SLOWEST`].
pub fn saved_input(folder: &str, row: &TimingRow) -> PathBuf {
    let kind = match row.unit {
        Unit::Map => "case",
        Unit::File | Unit::Extra => "file",
        Unit::Part => "part",
    };
    Path::new(folder).join(format!("{kind}-{}.in", row.case))
}
