//! Saved runs of `jailbreak`: their files, statistics, comparison and merging.
//!
//! This crate is internal to `jailbreak`. Its Rust interface may change in any
//! release; the files that it reads and writes may not.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

pub mod compare;
mod error;
pub mod merge;
mod results;
pub mod saved;
pub mod summary;

pub use error::Error;
pub use results::{RunResults, Tone};
