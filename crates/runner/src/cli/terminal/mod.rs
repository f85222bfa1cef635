//! Printing that several commands share. Styles are dropped unless the stream
//! is a terminal.

pub mod coverage;
mod diagnostics;
pub mod drawing;
pub mod layout;
pub mod moving_layout;
pub mod moving_run;
pub mod moving_shell;
pub mod progress;
mod streams;
pub mod tables;
pub mod unexposed;

pub use self::diagnostics::{describe_skipped, error, note_skipped, warn_of_leniencies};
pub use self::streams::{note, say, say_json, warn, warn_each};
