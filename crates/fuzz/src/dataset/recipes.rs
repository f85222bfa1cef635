//! What a problem adds to the choice of a dataset.

use jailbreak_harness::{Cancel, Result};

use super::draft::Draft;
use crate::grade::Gradable;

/// A problem that knows which files a dataset should have. No two drafts of one
/// recipe are the same, and none is empty.
pub trait Recipes: Gradable {
    /// The files of a whole set, with `rounds` variants of each random one.
    fn recipe(&self, seed: u64, rounds: u32, cancel: Cancel<'_>) -> Result<Vec<Draft<Self::Test>>>;

    /// A few files that cover nearly as much, the most useful first.
    fn packed_recipe(&self, seed: u64, cancel: Cancel<'_>) -> Result<Vec<Draft<Self::Test>>>;
}
