//! The built-in problem, Jailbreak.
//!
//! Its tests, its oracle and its drawings are always here. The feature `engine`
//! adds `Jailbreak`, which implements the engine's traits, and what is behind
//! that: themes of test file, known faults, causes and datasets.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

#[cfg(feature = "engine")]
mod constraints;
#[cfg(feature = "engine")]
mod coverage;
#[cfg(feature = "engine")]
pub mod dataset;
#[cfg(feature = "engine")]
pub mod diagnose;
#[cfg(feature = "engine")]
pub mod faults;
#[cfg(feature = "engine")]
mod fixing;
#[cfg(feature = "engine")]
pub mod grading;
#[cfg(feature = "engine")]
pub mod groups;
#[cfg(feature = "engine")]
pub mod hints;
#[cfg(feature = "engine")]
mod hunting;
#[cfg(feature = "engine")]
mod meeting;
#[cfg(feature = "engine")]
mod problem;
#[cfg(feature = "engine")]
mod shrinking;
#[cfg(feature = "engine")]
mod symmetry;
#[cfg(feature = "engine")]
mod themes;

pub mod drawing;
pub mod oracle;
mod panic;
mod solver;
mod test_file;

pub use solver::InProcess;
pub use test_file::TestFile;

#[cfg(feature = "engine")]
pub use self::{
    constraints::Constraints,
    coverage::{Coverage, Span},
    problem::Jailbreak,
    themes::Scope,
};
