//! Finding, shrinking and explaining the inputs on which a solution fails, and
//! making and grading test sets.
//!
//! Everything here tests a [`Solution`](jailbreak_harness::Solution), so a real
//! program and a [known fault](faults) share all the code. Parallel work runs
//! on the current rayon pool.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

pub mod constraints;
pub mod coverage;
pub mod dataset;
pub mod faults;
pub mod fix;
pub mod grade;
pub mod groups;
pub mod hunt;
mod meeting;
pub mod points;
pub mod stress;
pub mod themes;
