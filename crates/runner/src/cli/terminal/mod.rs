//! Printing that several commands share. Styles are dropped unless the stream
//! is a terminal.

pub mod coverage;
mod diagnostics;
pub mod excerpt;
pub mod progress;
mod streams;
pub mod unexposed;

pub use self::diagnostics::{
    describe_skipped, error, leniencies, note_skipped, warn_of_leniencies,
};
pub use self::streams::{note, say, say_json, warn, warn_each};
