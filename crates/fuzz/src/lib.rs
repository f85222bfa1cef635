//! Finding, shrinking, explaining and patching the failures of a solution, and
//! choosing and grading test sets.
//!
//! Nothing here knows any one problem. [`search`] and [`shrink`] need only a
//! [`Problem`](jailbreak_harness::Problem). Each other part asks for more
//! through a trait of its own:
//!
//! | Part | Trait |
//! |---|---|
//! | [`hunt`] | [`hunt::Huntable`] |
//! | [`diagnose`], [`stress`] | [`diagnose::Diagnosable`] |
//! | [`fix`] | [`fix::Fixable`] |
//! | [`grade`] | [`grade::Gradable`] |
//! | [`dataset`] | [`dataset::Recipes`], [`dataset::Publishable`] |
//!
//! Parallel work runs on the current rayon pool.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod builds;
pub mod dataset;
pub mod diagnose;
pub mod fix;
pub mod grade;
pub mod history;
pub mod hunt;
pub mod mutant;
pub mod plan;
pub mod search;
pub mod shrink;
pub mod stress;
mod subject;

pub use subject::{Subject, Trial};

/// Is told what long work is doing now, as a phrase.
pub type Status<'a> = &'a (dyn Fn(String) + Sync);
