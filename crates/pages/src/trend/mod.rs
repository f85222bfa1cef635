//! How each solver's and program's time changes over a series of runs.

mod comparisons;
mod csv_file;
mod history;
mod series;

pub use self::history::{History, Step, TrendPoint};
pub use self::series::{Trend, TrendRun};

/// A row for each run and solution.
pub const TREND_TABLE: &str = "trend.csv";
/// The page that presents them.
pub const TREND_PAGE: &str = "trend.html";
