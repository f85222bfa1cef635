//! A user's own problem, which is made of programs: a reference, generators,
//! validators and a checker. `jailbreak-package` finds those, and this crate
//! runs them. A spec, whether written or inferred, makes further inputs and
//! shrinks the ones that fail.
//!
//! A [`Jury`] decides whether an output is right, which is all that judging
//! needs. A [`CustomProblem`] also makes inputs, for the engine's search.
//! [`setting`] adds what it takes to make and to grade a set of tests.
//!
//! Any of those programs may be wrong. Where one is seen to be, the result is
//! an [`Error::Problem`](jailbreak_harness::Error::Problem) that names it, and
//! never a verdict.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod answer;
mod answering;
mod builder;
mod capacity;
mod checker;
mod confirm;
mod diagnosis;
mod fixing;
mod generator;
mod inference;
mod input_spec;
mod jury;
mod legality;
mod loading;
mod messages;
mod problem;
mod references;
mod resampler;
pub mod setting;
mod shrinking;
mod spec_generator;
mod test;
pub mod text_file;
mod time_limit;
mod validator;

pub use builder::Settings;
pub use inference::{Inference, infer_spec};
pub use input_spec::{InputSpec, SpecSource};
pub use jury::Jury;
pub use loading::Purpose;
pub use problem::CustomProblem;
pub use test::{CustomInput, CustomTest, Origin, SpecOrigin};
pub use validator::Validators;
