//! A dataset's `manifest.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Format, Recipe};
use crate::constraints::Constraints;
use crate::groups::Group;

/// The names that the file which lists the others can have. [`Format::manifest`] picks one.
pub const MANIFESTS: [&str; 2] = ["manifest.json", "manifest"];

/// Keys that `recipe1` has no use for are left out of its manifest.
#[derive(Serialize)]
pub(super) struct Manifest<'a> {
    pub format: u32,
    pub recipe: Recipe,
    pub layout: Format,
    pub seed: String,
    pub rounds: u32,
    pub longest_side: usize,
    #[serde(flatten)]
    pub recipe2: Option<Recipe2Keys<'a>>,
    #[serde(flatten)]
    pub files: &'a Files,
}

#[derive(Serialize)]
pub(super) struct Recipe2Keys<'a> {
    pub constraints: &'a Constraints,
    pub groups: &'a [Group],
    pub minimized: bool,
    /// By group, or under `all`.
    pub unexposed_faults: BTreeMap<&'a str, Vec<&'static str>>,
}

/// The part of a manifest that lists the files.
#[derive(Default, Serialize, Deserialize)]
pub struct Files {
    pub tests: Vec<ListedTest>,
    /// The package's other files, with their digests. Setters may edit these.
    pub other_files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub struct ListedTest {
    /// Relative to the dataset's folder.
    pub input: String,
    pub answer: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    pub purpose: String,
    pub(super) seed: String,
    pub(super) cases: usize,
    /// Of both files together.
    pub bytes: usize,
    pub(super) sha256: String,
    pub(super) answer_sha256: String,
}
