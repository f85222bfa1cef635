//! Statistics of a run, and the tables and sentences that present them.
//!
//! They are gathered a case at a time. Only the ratios of programs grow with
//! the run, by 4 bytes a file.

mod csv_file;
mod gather;
mod growth;
mod interval;
mod ranking;
mod repeats;
mod sentences;
mod solution;
mod times;

pub use self::gather::{KEPT_FAILURES, Summary};
pub use self::growth::{Growth, GrowthPoint};
pub use self::interval::Ratio;
pub use self::ranking::Ranked;
pub(crate) use self::repeats::mean_log_time;
pub use self::solution::{KEPT_SLOWEST, SolutionStats};
pub use self::times::Times;
