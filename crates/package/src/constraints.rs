//! What a problem adds to the reading of its test sets.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What one version of a problem allows in an input, as a set's manifest
/// records it. The default is the contest's own version.
pub trait SetConstraints: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Whether a file that starts with `text` looks like an input.
    fn starts_like_an_input(text: &str) -> bool;

    /// A group's constraints, once those of the whole problem have changed from
    /// `old` to `new`. What the group inherited changes too, and what it set
    /// for itself is kept within the new.
    #[must_use]
    fn rebased(&self, old: &Self, new: &Self) -> Self;

    /// Those of a manifest of format 1 that has only the key `longest_side`.
    fn from_longest_side(_side: usize) -> Option<Self> {
        None
    }
}

/// The constraints of a problem of which nothing is known.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unknown {}

impl SetConstraints for Unknown {
    fn starts_like_an_input(_text: &str) -> bool {
        false
    }

    fn rebased(&self, _old: &Self, _new: &Self) -> Self {
        Self {}
    }
}
