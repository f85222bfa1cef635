//! A dataset's `manifest.json`.

use std::collections::BTreeMap;

use jailbreak_gen::Size;
use serde::{Deserialize, Serialize};

use super::Format;
use crate::constraints::Constraints;
use crate::groups::Group;

/// The names that the file which lists the others can have.
/// [`Format::manifest`] picks one.
pub const MANIFESTS: [&str; 2] = ["manifest.json", "manifest"];

/// The format that this release writes. Format 1 has no `version`, and may have
/// `longest_side` for its constraints.
pub(super) const FORMAT: u32 = 2;

#[derive(Serialize)]
pub(super) struct Manifest<'a> {
    pub format: u32,
    /// The release of `jailbreak`, which together with the flags decides every
    /// byte.
    pub version: &'static str,
    pub layout: Format,
    pub seed: String,
    pub rounds: u32,
    pub constraints: &'a Constraints,
    pub groups: &'a [Group],
    pub minimized: bool,
    /// By group, or under `all`.
    pub unexposed_faults: BTreeMap<&'a str, Vec<&'static str>>,
    #[serde(flatten)]
    pub files: &'a Files,
}

/// What the manifest of any release says of its set.
pub struct StoredSet {
    pub constraints: Constraints,
    pub groups: Vec<Group>,
    pub tests: Vec<ListedTest>,
}

impl StoredSet {
    /// `None` if `text` is some other file of that name. An error gives the
    /// cause.
    pub fn parse(text: &str) -> Result<Option<Self>, String> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        #[derive(Deserialize)]
        struct Stored {
            constraints: Option<Constraints>,
            longest_side: Option<usize>,
            #[serde(default)]
            groups: Vec<Group>,
            tests: Vec<ListedTest>,
        }
        // A manifest that has been damaged is still known by these keys.
        if !(text.contains(r#""rounds""#) && text.contains(r#""layout""#)) {
            return Ok(None);
        }
        let Versioned { format } = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if format > FORMAT {
            return Err(format!(
                "it has format {format}, and this release reads up to {FORMAT}; upgrade jailbreak"
            ));
        }
        let stored: Stored = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let up_to = |side: usize| {
            Some(Constraints {
                size: Size::new(2..=side, 2..=side)?,
                ..Constraints::default()
            })
        };
        let constraints = stored
            .constraints
            .or_else(|| up_to(stored.longest_side?))
            .ok_or("it gives no constraints")?;
        Ok(Some(Self {
            constraints,
            groups: stored.groups,
            tests: stored.tests,
        }))
    }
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
    pub sha256: String,
    pub answer_sha256: String,
}
