//! What is made of results for people to read: the HTML report of a run, the trend of
//! several runs, and the table of programs against tests.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![forbid(unsafe_code)]
#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

pub mod html;
pub mod replay;
pub mod trend;
pub mod verdicts;
