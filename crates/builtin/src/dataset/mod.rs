//! Test sets for problem setters.

mod cut;
mod limits;
mod package;
mod recipe;

pub use self::limits::default_limits;
