//! Proposes small edits to a program's source. It runs nothing, so most of what
//! it proposes is wrong, and some does not compile: the caller keeps what
//! passes its tests.
//!
//! 1. [`ParsedSource::parse`] reads a source in C, C++, Java or Python.
//! 2. [`propose_edits`] lists the edits that are worth a try. Whatever it needs
//!    to know about the problem that the program solves comes from [`Hints`].
//! 3. A [`Schema`] puts many edits in one program, so that they share a build.
//! 4. A [`Patch`] presents the edit that worked, and each [`Correction`] says
//!    what was wrong.
//!
//! [`propose_treatments`] lists the few edits that serve as experiments.
//! [`propose_mutations`] lists edits for the opposite end: to break a right
//! program, and so to test its tests.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

mod constants;
mod correction;
mod dialect;
mod edit;
mod edits;
mod flow;
mod hints;
mod patch;
mod rewrite;
mod schema;
mod scope;
mod source;
mod sum;
mod syntax;
mod unused;

pub use correction::Correction;
pub use edit::{Edit, EditKind};
pub use edits::{propose_edits, propose_mutations, propose_treatments};
pub use flow::line_of_printed_minimum;
pub use hints::{Hints, NoHints};
pub use patch::Patch;
pub use schema::Schema;
pub use source::ParsedSource;
pub use sum::Sum;
