//! Searching for a patch that makes a failing program right.
//!
//! | Term | Meaning |
//! |---|---|
//! | Replacement | New text for one range of the source |
//! | Edit | Replacements that are tried together. It has one part, or two if it joins two edits |
//! | Partial fix | An edit that corrects the counterexample, but fails another test |
//! | Patch | An edit that has passed the full test, as a diff |
//!
//! | Step | Module |
//! |---|---|
//! | List the edits of the source, the likeliest first | `priority` |
//! | Compile a batch of them, in one build if possible | `crate::builds` |
//! | Run each on the counterexample and a few quick tests | `screen` |
//! | Drop the needless replacements from one that passes | `minimize` |
//! | Give it the full test | `verify` |
//! | If an edit helps but is not enough, try a second on top of it | `partial` |
//!
//! `search` takes these steps in order, and `attempt` takes one batch
//! through them.

mod attempt;
mod context;
mod fixable;
mod minimize;
mod outcome;
mod partial;
mod priority;
mod request;
mod screen;
mod search;
mod verify;

pub use jailbreak_repair::Patch;

pub use self::fixable::{Fixable, LanguageSpeed};
pub use self::outcome::{FixOutcome, Passed, Unsupported};
pub use self::request::{FixRequest, supports};
pub use self::search::find_patch;
