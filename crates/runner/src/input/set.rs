//! The set that a test is part of: the nearest folder above it that has a
//! dataset's manifest or is a problem package.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use jailbreak_files::input;
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_fuzz::dataset::{MANIFESTS, StoredSet};
use jailbreak_fuzz::groups::Group;
use jailbreak_harness::ChosenLimits;
use jailbreak_harness::text::counted;

use super::package_limits;

const MANIFEST_MEGABYTES: u64 = 256;

pub struct Set {
    pub folder: PathBuf,
    /// `None` if it has no manifest.
    pub constraints: Option<Constraints>,
    pub groups: Vec<Group>,
    /// Or why they cannot be read, which matters only to a command that needs
    /// them.
    pub limits: Result<ChosenLimits, String>,
    /// The group of each test that the manifest lists, if it is in one.
    listed: HashMap<PathBuf, Option<String>>,
}

/// A test's place in its set.
#[derive(Clone)]
pub struct Membership {
    pub set: Arc<Set>,
    /// Relative to the set's folder.
    pub path: PathBuf,
}

/// What a manifest says of one test.
pub enum ManifestEntry<'a> {
    InGroup(&'a str),
    InNoGroup,
    Absent,
}

impl Membership {
    pub fn listing(&self) -> ManifestEntry<'_> {
        match self.set.listed.get(&self.path) {
            Some(Some(group)) => ManifestEntry::InGroup(group),
            Some(None) => ManifestEntry::InNoGroup,
            None => ManifestEntry::Absent,
        }
    }
}

impl Set {
    fn read(folder: &Path) -> Result<Option<Self>> {
        let limits_in = |folder: &Path| {
            package_limits::read(folder)
                .map_err(|error| format!("{error:#}"))
                .transpose()
        };
        let Some(stored) = read_manifest(folder)? else {
            return Ok(limits_in(folder).map(|limits| Self {
                folder: folder.into(),
                constraints: None,
                groups: Vec::new(),
                limits,
                listed: HashMap::new(),
            }));
        };
        Ok(Some(Self {
            folder: folder.into(),
            constraints: Some(stored.constraints),
            groups: stored.groups,
            // A plain set may have been written into someone's package.
            limits: folder
                .ancestors()
                .find_map(limits_in)
                .unwrap_or(Ok(ChosenLimits::default())),
            listed: stored
                .tests
                .into_iter()
                .map(|test| (test.input.into(), test.group))
                .collect(),
        }))
    }

    /// A note, if tests that the manifest lists under `folder` are gone.
    pub fn missing_under(&self, folder: &Path) -> Option<String> {
        let folder = absolute(folder);
        let paths = self
            .listed
            .keys()
            .map(|name| (name, self.folder.join(name)));
        let missing: Vec<&PathBuf> = paths
            .filter(|(_, path)| path.starts_with(&folder) && !path.exists())
            .map(|(name, _)| name)
            .collect();
        let first = input::name(missing.iter().min()?);
        Some(format!(
            "the set has lost {} that its manifest lists, such as {first}",
            counted(missing.len(), "test")
        ))
    }

    /// The rules that hold for all of `members`. Fails if they are in sets
    /// whose rules differ.
    pub fn common<'a>(
        members: impl IntoIterator<Item = &'a Membership>,
    ) -> Result<Option<&'a Self>> {
        let mut sets = members.into_iter().map(|member| &*member.set);
        let Some(first) = sets.next() else {
            return Ok(None);
        };
        let rules = |set: &'a Self| (&set.constraints, &set.groups, &set.limits);
        if let Some(other) =
            sets.find(|&set| !std::ptr::eq(set, first) && rules(set) != rules(first))
        {
            let [first, other] = [first, other].map(|set| input::name(&set.folder));
            bail!(
                "the sets {first} and {other} have different constraints or limits; name one at a time"
            );
        }
        Ok(Some(first))
    }
}

fn read_manifest(folder: &Path) -> Result<Option<StoredSet>> {
    for path in MANIFESTS.map(|name| folder.join(name)) {
        // The manifest of `gen --out` can be larger, and has no constraints.
        let is_candidate = path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() <= MANIFEST_MEGABYTES << 20);
        if is_candidate {
            let text = input::read_text(&path, MANIFEST_MEGABYTES)?;
            if text.trim().is_empty() && has_inputs(folder) {
                bail!(
                    "{}: it is empty; restore it, or remove it",
                    input::name(&path)
                );
            }
            let stored = StoredSet::parse(&text)
                .map_err(|cause| anyhow!("{}: {cause}", input::name(&path)))?;
            if stored.is_some() {
                return Ok(stored);
            }
        }
    }
    Ok(None)
}

/// Whether `folder` has inputs where a set with no groups keeps them.
fn has_inputs(folder: &Path) -> bool {
    let entries = [folder, &folder.join("data/sample")]
        .map(fs::read_dir)
        .into_iter()
        .flatten()
        .flatten();
    entries
        .flatten()
        .any(|entry| entry.path().extension() == Some("in".as_ref()))
}

/// The set, if any, of each folder that has been looked at.
#[derive(Default)]
pub struct Sets(HashMap<PathBuf, Option<Arc<Set>>>);

impl Sets {
    /// Those that have been found.
    pub fn all(&self) -> impl Iterator<Item = &Set> {
        self.0.values().flatten().map(Arc::as_ref)
    }

    /// A link within a set belongs to that set. A link from outside leads into
    /// one.
    pub fn find(&mut self, test: &Path) -> Result<Option<Membership>> {
        if !input::can_reopen(test) {
            return Ok(None);
        }
        match self.find_above(&absolute(test))? {
            None => self.find_above(&test.canonicalize()?),
            found => Ok(found),
        }
    }

    fn find_above(&mut self, test: &Path) -> Result<Option<Membership>> {
        for folder in test.ancestors().skip(1) {
            if !self.0.contains_key(folder) {
                self.0
                    .insert(folder.into(), Set::read(folder)?.map(Arc::new));
            }
            if let Some(set) = self.0[folder].clone() {
                return Ok(Some(Membership {
                    set,
                    path: test.strip_prefix(folder)?.into(),
                }));
            }
        }
        Ok(None)
    }
}

/// An absolute path with no `..`, in which links are resolved only as far as
/// that takes.
pub fn absolute(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in std::path::absolute(path)
        .unwrap_or_else(|_| path.into())
        .components()
    {
        result.push(part);
        if part == Component::ParentDir {
            result = result.canonicalize().unwrap_or(result);
        }
    }
    result
}
