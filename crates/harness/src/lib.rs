//! What every command means by testing a solution. A [`Problem`] gives a
//! [`Test`], a [`Solution`] gives a [`Run`] on it, and that has a [`Verdict`].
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
mod control;
mod ending;
mod error;
mod launch;
pub mod layout;
mod leniency;
mod limited;
mod limits;
mod line_endings;
mod lock;
mod mismatch;
pub mod parallel;
mod per_input;
mod pool;
mod problem;
mod program;
pub mod replay;
mod run;
mod sanitizers;
mod simulated;
mod solution;
pub mod table;
mod test;
pub mod text;
pub mod tokens;
mod verdict;
mod warm;

pub use budget::Budget;
pub use cancel::Cancel;
pub use control::control_time;
pub use error::{BrokenProblem, Error, Result};
pub use jailbreak_judge::{
    AMPLE_STACK, Cache, Content, Crash, ErrorKind, ErrorReport, Fingerprint, Instrumentation,
    Language, Limits, PrecompiledHeaders, SourceFile, SourceLine, Stack, Start,
    largest_stack_megabytes, scratch, thread_time,
};
pub use limited::Limited;
pub use limits::ChosenLimits;
pub use line_endings::LineEndings;
pub use lock::Lock;
pub use mismatch::Mismatch;
pub use per_input::PerInput;
pub use pool::Pool;
pub use problem::{BoxedShrinker, Described, InputRequest, Legality, Problem, Shrinker, Terms};
pub use program::Program;
pub use run::{Run, RunOptions};
pub use sanitizers::SanitizerBuild;
pub use simulated::Simulated;
pub use solution::Solution;
pub use test::Test;
pub use verdict::Verdict;
pub use warm::StartPolicy;
