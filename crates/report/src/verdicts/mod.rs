//! The table of programs against tests that `judge` makes, as text, as CSV and
//! as a page.

mod csv_file;
mod judged;
mod page;
mod table;
mod time_limit;

pub use judged::{Judged, ProgramResult, cost, detail};
pub use table::VerdictTable;
pub use time_limit::SAFETY_FACTOR;
