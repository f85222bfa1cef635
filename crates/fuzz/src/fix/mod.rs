//! Searching for a patch that makes a failing program right.
//!
//! | Step | Module |
//! |---|---|
//! | List the small edits of the source, the likeliest first | [`priority`] |
//! | Compile a batch of them, in one build if possible | [`builds`] |
//! | Run each on the counterexample and a few quick tests | [`screen`] |
//! | Drop the needless changes from one that passes | [`minimize`] |
//! | Test that in full: only then is it a patch | [`verify`] |
//! | Follow an edit that only helps with a second one | [`partial`] |
//!
//! [`search`] takes these steps in order, and [`attempt`] takes one batch
//! through them.

mod attempt;
mod builds;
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
