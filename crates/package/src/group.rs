//! Subtasks.

use serde::{Deserialize, Serialize};

use crate::points::Points;

/// Tests that earn their points together. `C` is their constraints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group<C> {
    /// It follows [`GroupName::RULE`].
    pub name: String,
    pub points: Points,
    #[serde(flatten)]
    pub constraints: C,
}

impl<C> Group<C> {
    /// The same name and points, with other `constraints`.
    pub fn with<D>(&self, constraints: D) -> Group<D> {
        Group {
            name: self.name.clone(),
            points: self.points,
            constraints,
        }
    }
}

/// What a group adds to the spec of a problem other than Jailbreak.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtask {
    /// Each is a line in the language of a spec.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub constraints: Vec<String>,
}

/// The names that are safe for a folder of a package, and in any markup.
pub struct GroupName;

impl GroupName {
    pub const RULE: &str = "a name is up to 40 ASCII letters, digits, `-` and `_`; \
                            it starts with a letter or a digit, not with `invalid_`, \
                            and is not `manifest`";

    const LONGEST: usize = 40;

    pub fn is_allowed(name: &str) -> bool {
        let has_safe_characters = name
            .chars()
            .all(|each| each.is_ascii_alphanumeric() || "-_".contains(each));
        // A package keeps its invalid tests and its manifest under these names.
        let is_reserved = name.starts_with("invalid_") || name == "manifest";
        name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.len() <= Self::LONGEST
            && has_safe_characters
            && !is_reserved
    }
}
