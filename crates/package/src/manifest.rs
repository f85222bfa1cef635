//! A dataset's manifest.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::constraints::SetConstraints;
use crate::format::Format;
use crate::group::{Group, Subtask};
use crate::rules::Rules;

/// The format of a set for Jailbreak. Format 1 has no `version`, and may have
/// `longest_side` for its constraints.
pub const JAILBREAK_FORMAT: u32 = 2;

/// This adds the key `problem`. An older release would take such a set for
/// Jailbreak's, and so must refuse it.
pub const NEWEST_FORMAT: u32 = 3;

/// A manifest that has been damaged is still known by these keys.
const TELLTALE_KEYS: [&str; 2] = [r#""rounds""#, r#""layout""#];

/// What is written. `C` is the problem's constraints.
#[derive(Serialize)]
pub struct SetManifest<'a, C> {
    pub format: u32,
    /// The release of `jailbreak`. With the flags, it decides every byte.
    pub version: &'static str,
    pub layout: Format,
    pub seed: String,
    pub rounds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<OtherProblem>,
    pub constraints: &'a C,
    pub groups: &'a [Group<C>],
    pub minimized: bool,
    /// By group, or under `all`.
    pub unexposed_faults: BTreeMap<&'a str, Vec<&'a str>>,
    #[serde(flatten)]
    pub files: &'a ListedFiles,
}

/// How the outputs are checked in a set that is not for Jailbreak.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OtherProblem {
    pub has_checker: bool,
    /// With no checker, the flags for the ICPC format's default validator.
    pub comparison: Vec<String>,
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
    /// `None` if it is not one that this release knows.
    pub layout: Option<Format>,
    pub problem: StoredProblem<C>,
    pub tests: Vec<ListedTest>,
    pub other_files: BTreeMap<String, String>,
}

pub enum StoredProblem<C> {
    Jailbreak(Rules<C>),
    Other(OtherProblem, Vec<Group<Subtask>>),
}

/// The one key that every format has.
#[derive(Deserialize)]
struct FormatKey {
    format: u32,
}

/// The keys that are read, of all formats.
#[derive(Deserialize)]
#[serde(bound = "C: DeserializeOwned")]
struct StoredKeys<C> {
    layout: Option<String>,
    problem: Option<OtherProblem>,
    constraints: Option<C>,
    longest_side: Option<usize>,
    #[serde(default)]
    groups: Vec<Group<C>>,
    tests: Vec<ListedTest>,
    #[serde(default)]
    other_files: BTreeMap<String, String>,
}

impl<C: SetConstraints> StoredSet<C> {
    /// `None` if `text` is some other file of that name.
    pub fn parse(text: &str) -> anyhow::Result<Option<Self>> {
        if !TELLTALE_KEYS.iter().all(|key| text.contains(key)) {
            return Ok(None);
        }
        let FormatKey { format } = serde_json::from_str(text)?;
        anyhow::ensure!(
            format <= NEWEST_FORMAT,
            "it has format {format}, and this release reads up to \
             {NEWEST_FORMAT}; upgrade jailbreak"
        );
        let stored: StoredKeys<Subtask> = serde_json::from_str(text)?;
        let problem = match stored.problem {
            Some(problem) => StoredProblem::Other(problem, stored.groups),
            None => StoredProblem::Jailbreak(jailbreak_rules(text)?),
        };
        Ok(Some(Self {
            layout: stored.layout.as_deref().and_then(Format::by_name),
            problem,
            tests: stored.tests,
            other_files: stored.other_files,
        }))
    }
}

fn jailbreak_rules<C: SetConstraints>(text: &str) -> anyhow::Result<Rules<C>> {
    let stored: StoredKeys<C> = serde_json::from_str(text)?;
    let migrated = stored.longest_side.and_then(C::from_longest_side);
    let Some(constraints) = stored.constraints.or(migrated) else {
        anyhow::bail!("it gives no constraints");
    };
    Ok(Rules {
        constraints,
        groups: stored.groups,
    })
}
