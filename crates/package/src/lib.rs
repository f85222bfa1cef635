//! Contest folders, for any problem: finding the tests and the programs in one,
//! and writing a set of tests or a problem package for a contest system.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod constraints;
mod format;
mod group;
pub mod groups_file;
pub mod manifest;
mod points;
pub mod problem;
pub mod read;
mod rules;
pub mod write;
mod yaml;

pub use constraints::SetConstraints;
pub use format::{Format, Markup};
pub use group::{Group, GroupName, Subtask};
pub use points::Points;
pub use rules::Rules;
