//! What every command means by testing a solution: a [`Solution`] runs on a
//! [`TestFile`], and gets a [`Verdict`].
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod baseline;
mod budget;
mod cancel;
mod error;
mod leniency;
mod limited;
mod limits;
pub mod oracle;
mod panic;
mod pool;
mod program;
pub mod replay;
mod sanitizers;
mod solution;
mod solver;
pub mod table;
mod test_file;
pub mod text;
mod verdict;

pub use budget::Budget;
pub use cancel::Cancel;
pub use error::{Error, Result};
pub use jailbreak_judge::{
    AMPLE_STACK, Cache, Crash, ErrorKind, ErrorReport, Fingerprint, Instrumentation, Language,
    Limits, SourceFile, SourceLine, largest_stack_megabytes, scratch,
};
pub use limited::Limited;
pub use limits::ChosenLimits;
pub use pool::Pool;
pub use program::Program;
pub use sanitizers::SanitizerBuild;
pub use solution::{Run, RunOptions, Solution, Stack};
pub use solver::InProcess;
pub use test_file::{LineEndings, TestFile};
pub use verdict::Verdict;
