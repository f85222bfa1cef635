//! A dataset's manifest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::constraints::SetConstraints;
use crate::format::Format;
use crate::group::Group;

/// The format that this release writes. Format 1 has no `version`, and may have
/// `longest_side` for its constraints.
pub const MANIFEST_FORMAT: u32 = 2;

/// A manifest that has been damaged is still known by these keys.
const TELLTALE_KEYS: [&str; 2] = [r#""rounds""#, r#""layout""#];

/// What is written. `C` is the problem's constraints.
#[derive(Serialize)]
pub struct SetManifest<'a, C> {
    /// [`MANIFEST_FORMAT`].
    pub format: u32,
    /// The release of `jailbreak`. With the flags, it decides every byte.
    pub version: &'static str,
    pub layout: Format,
    pub seed: String,
    pub rounds: u32,
    pub constraints: &'a C,
    pub groups: &'a [Group<C>],
    pub minimized: bool,
    /// By group, or under `all`.
    pub unexposed_faults: BTreeMap<&'a str, Vec<&'a str>>,
    #[serde(flatten)]
    pub files: &'a ListedFiles,
}

/// The part of a manifest that lists the files.
#[derive(Default, Serialize, Deserialize)]
pub struct ListedFiles {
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
    pub seed: String,
    pub cases: usize,
    /// Of both files together.
    pub bytes: usize,
    pub sha256: String,
    pub answer_sha256: String,
}

/// A seed as a manifest has it.
pub fn seed_text(seed: u64) -> String {
    format!("{seed:#018x}")
}

/// What the manifest of any release says of its set.
pub struct StoredSet<C> {
    pub constraints: C,
    pub groups: Vec<Group<C>>,
    pub tests: Vec<ListedTest>,
}

/// The one key that every format has.
#[derive(Deserialize)]
struct FormatKey {
    format: u32,
}

/// The keys that are read, of all formats.
#[derive(Deserialize)]
#[serde(bound = "C: SetConstraints")]
struct StoredKeys<C> {
    constraints: Option<C>,
    longest_side: Option<usize>,
    #[serde(default)]
    groups: Vec<Group<C>>,
    tests: Vec<ListedTest>,
}

impl<C: SetConstraints> StoredSet<C> {
    /// `None` if `text` is some other file of that name.
    pub fn parse(text: &str) -> anyhow::Result<Option<Self>> {
        if !TELLTALE_KEYS.iter().all(|key| text.contains(key)) {
            return Ok(None);
        }
        let FormatKey { format } = serde_json::from_str(text)?;
        anyhow::ensure!(
            format <= MANIFEST_FORMAT,
            "it has format {format}, and this release reads up to \
             {MANIFEST_FORMAT}; upgrade jailbreak"
        );
        let stored: StoredKeys<C> = serde_json::from_str(text)?;
        let migrated = stored.longest_side.and_then(C::from_longest_side);
        let Some(constraints) = stored.constraints.or(migrated) else {
            anyhow::bail!("it gives no constraints");
        };
        Ok(Some(Self {
            constraints,
            groups: stored.groups,
            tests: stored.tests,
        }))
    }
}
