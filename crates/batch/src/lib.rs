//! The work that is done for each of many maps: reading it, solving it and timing
//! that.
//!
//! It is apart from the commands so that it can be optimised while they are not.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![forbid(unsafe_code)]
#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

pub mod input;
pub mod interrupt;
pub mod pipeline;
pub mod run;
pub mod shell;
pub mod solve;
