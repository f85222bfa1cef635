//! Statistics of a run, and the tables and sentences that present them.
//!
//! They are gathered a case at a time. Only the times of programs grow with
//! the run, by about 100 bytes a file.

mod csv_file;
mod gather;
mod growth;
mod ranking;
mod repeats;
mod sentences;
mod solution;
mod timed_files;
mod times;

pub use self::gather::{KEPT_FAILURES, Summary};
pub use self::growth::{GrowthCurve, GrowthPoint, fine_band};
pub use self::ranking::Ranked;
pub(crate) use self::repeats::mean_log_time;
pub use self::solution::{KEPT_SLOWEST, SolutionStats};
pub(crate) use self::timed_files::{TimedFile, TimedFiles};
pub use self::times::Times;
