//! How each solver's and program's time changes over a series of runs.

mod csv_file;
mod history;

pub use self::history::{History, Step, Trend, TrendPoint, TrendRun};

/// A row for each run and solution.
pub const TREND_TABLE: &str = "trend.csv";
/// The page that presents them.
pub const TREND_PAGE: &str = "trend.html";
