//! The table of programs against tests that `judge` makes, as text, as CSV and
//! as a page.

mod csv_file;
mod judged;
mod marks;
mod page;
mod table;
mod time_limit;

pub use judged::{Expected, Judged, ProgramResult, cost, detail, letter};
pub use marks::{MarkedGroup, Marks};
pub use table::{LETTERS_KEY, MOST_COLUMNS, VerdictTable};
pub use time_limit::SAFETY_FACTOR;
