//! Whether a solver got slower between two runs. `docs/timing.md` gives the
//! method and its limits.

mod comparison;
mod csv_file;
mod doubts;
mod lines;
mod pairs;
mod warnings;

pub use self::comparison::Comparison;
pub use self::lines::Line;
