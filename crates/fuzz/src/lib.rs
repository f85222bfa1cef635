//! Finding, shrinking and explaining the inputs on which a solution fails, and making and grading test sets.
//!
//! Everything here tests a [`Solution`], so a real program and a fault from the [catalogue](faults) share all the code.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any release.

#![expect(clippy::missing_errors_doc, reason = "every error is a `Stop`, whose variants say when they arise")]

mod coverage;
pub mod dataset;
pub mod faults;
pub mod grade;
pub mod hunt;
mod meeting;
mod solution;
pub mod stress;
mod test_file;
mod themes;

pub use coverage::{Coverage, Span};
pub use solution::{Failure, Run, RunOptions, Solution, Stop, Timed, Verdict};
pub use test_file::{LineEndings, TestFile};
pub use themes::Scope;
