//! Whether a solution got slower: a run's later programs against its first, or
//! everything in one run against an older one. `docs/comparing.md` gives the
//! method and its limits.
//!
//! | Step | Module |
//! |---|---|
//! | Pair up the times | `pairs`, `file_pairs` |
//! | Estimate each ratio | `solvers` and `programs`, with the statistics in `ratio` and `drift` |
//! | Decide | `line`, `doubts` |
//!
//! `one_run` and `two_runs` go through those steps.

mod comparison;
mod csv_file;
mod doubts;
mod drift;
mod file_pairs;
mod line;
mod matrix;
mod one_run;
mod pairs;
mod programs;
mod ratio;
mod sentences;
mod solvers;
mod startups;
mod two_runs;
mod warnings;

pub use self::comparison::limit;
pub use self::comparison::{Comparison, Conclusion, DEFAULT_THRESHOLD, Doubt};
pub use self::csv_file::ratio_cell;
pub use self::line::Line;
pub use self::ratio::Ratio;
