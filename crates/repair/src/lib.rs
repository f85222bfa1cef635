//! Proposes small edits to a program's source. It runs nothing and knows
//! nothing of maps, so most of what it proposes is wrong, and some does not
//! compile: the caller keeps what passes its tests.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    reason = "internal, so it documents only what names do not say"
)]

mod edit;
mod edits;
mod languages;
mod patch;
mod schema;
mod scope;
mod source;
mod syntax;

pub use edit::{Edit, EditKind};
pub use patch::Patch;
pub use schema::Schema;
pub use source::ParsedSource;
