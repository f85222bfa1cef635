//! The table of programs against tests.

mod table;

pub use table::*;
