//! The set that a test is part of: the nearest folder above it that has a
//! dataset's manifest or is a problem package.

use std::collections::HashMap;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, ptr};

use anyhow::{Result, anyhow, bail};
use jailbreak_files::input;
use jailbreak_harness::ChosenLimits;
use jailbreak_harness::text::counted;

use super::package_limits;
use crate::constraints::SetConstraints;
use crate::format::Format;
use crate::group::{Group, Subtask};
use crate::manifest::{StoredProblem, StoredSet};

/// Where a problem package keeps the tests that contestants see.
pub const SAMPLE_FOLDER: &str = "data/sample";

/// Where it keeps all its other tests.
pub const SECRET_FOLDER: &str = "data/secret";

/// A larger file is not read. The manifest of `gen --out` can be larger, but it
/// has no constraints.
const MANIFEST_MEGABYTES: u64 = 256;

/// A folder of tests, with the constraints and limits that come with them.
pub struct Set<C> {
    pub folder: PathBuf,
    /// `None` unless it has the manifest of a set for Jailbreak.
    pub constraints: Option<C>,
    /// In a set for another problem, they have the default constraints.
    pub groups: Vec<Group<C>>,
    /// The groups as they are, if its manifest is for another problem.
    pub subtasks: Option<Vec<Group<Subtask>>>,
    /// Whether a test also counts for the other groups that allow it.
    pub shares_tests: bool,
    /// The limits, or why they cannot be read. That error matters only to a
    /// command that needs them.
    pub limits: Result<ChosenLimits, String>,
    /// The group of each test that the manifest lists, if it is in one.
    listed_tests: HashMap<PathBuf, Option<String>>,
}

/// A test's place in its set.
#[derive(Clone)]
pub struct Membership<C> {
    pub set: Arc<Set<C>>,
    /// The path of the input, relative to the set's folder.
    pub path: PathBuf,
}

/// What a manifest says of one test.
pub enum ManifestEntry<'a> {
    InGroup(&'a str),
    InNoGroup,
    Absent,
}

impl<C> Membership<C> {
    pub fn manifest_entry(&self) -> ManifestEntry<'_> {
        match self.set.listed_tests.get(&self.path) {
            Some(Some(group)) => ManifestEntry::InGroup(group),
            Some(None) => ManifestEntry::InNoGroup,
            None => ManifestEntry::Absent,
        }
    }
}

impl<C: SetConstraints> Set<C> {
    /// `None` if `folder` has no manifest and is not a package.
    fn read(folder: &Path) -> Result<Option<Self>> {
        if let Some(manifest) = read_manifest(folder)? {
            return Ok(Some(Self::from_manifest(folder, manifest)));
        }
        let Some(limits) = read_limits(folder) else {
            return Ok(None);
        };
        Ok(Some(Self {
            folder: folder.into(),
            constraints: None,
            groups: Vec::new(),
            subtasks: None,
            shares_tests: false,
            limits,
            listed_tests: HashMap::new(),
        }))
    }

    fn from_manifest(folder: &Path, manifest: StoredSet<C>) -> Self {
        // A plain set may have been written into someone's package.
        let limits = folder.ancestors().find_map(read_limits);
        let tests = manifest.tests.into_iter();
        let (constraints, groups, subtasks) = match manifest.problem {
            StoredProblem::Jailbreak(rules) => (Some(rules.constraints), rules.groups, None),
            StoredProblem::Other(_, subtasks) => {
                let groups = subtasks.iter().map(|group| group.with(C::default()));
                (None, groups.collect(), Some(subtasks))
            }
        };
        Self {
            folder: folder.into(),
            constraints,
            groups,
            subtasks,
            shares_tests: manifest.layout.is_some_and(Format::shares_tests),
            limits: limits.unwrap_or(Ok(ChosenLimits::default())),
            listed_tests: tests.map(|test| (test.input.into(), test.group)).collect(),
        }
    }

    /// How many of the tests that the manifest lists in `group` are still
    /// there.
    pub fn tests_in_group(&self, group: &str) -> usize {
        let listed = self.listed_tests.iter();
        listed
            .filter(|(name, own)| own.as_deref() == Some(group) && self.folder.join(name).exists())
            .count()
    }

    /// A note, if tests that the manifest lists under `folder` are gone.
    pub fn missing_under(&self, folder: &Path) -> Option<String> {
        let folder = absolute(folder);
        let mut missing = Vec::new();
        for name in self.listed_tests.keys() {
            let path = self.folder.join(name);
            if path.starts_with(&folder) && !path.exists() {
                missing.push(name);
            }
        }
        let first = missing.iter().min()?;
        Some(format!(
            "the set has lost {} that its manifest lists, such as {}",
            counted(missing.len(), "test"),
            input::name(first)
        ))
    }

    /// A set whose rules hold for all of `members`. Fails if they are in sets
    /// whose rules differ.
    pub fn common<'a>(
        members: impl IntoIterator<Item = &'a Membership<C>>,
    ) -> Result<Option<&'a Self>> {
        let mut sets = members.into_iter().map(|member| &*member.set);
        let Some(first) = sets.next() else {
            return Ok(None);
        };
        if let Some(other) = sets.find(|set| !set.has_same_rules_as(first)) {
            bail!(
                "the sets {} and {} have different constraints or limits; name \
                 one at a time",
                input::name(&first.folder),
                input::name(&other.folder)
            );
        }
        Ok(Some(first))
    }

    /// A set for another problem has a spec of its own.
    fn has_same_rules_as(&self, other: &Self) -> bool {
        ptr::eq(self, other)
            || (self.subtasks.is_none()
                && self.constraints == other.constraints
                && self.groups == other.groups
                && other.subtasks.is_none()
                && self.limits == other.limits)
    }
}

/// The value of [`Set::limits`] for the package in `folder`, or `None` if it is
/// not a package.
fn read_limits(folder: &Path) -> Option<Result<ChosenLimits, String>> {
    package_limits::read(folder)
        .map_err(|error| format!("{error:#}"))
        .transpose()
}

pub(crate) fn read_manifest<C: SetConstraints>(folder: &Path) -> Result<Option<StoredSet<C>>> {
    for name in Format::MANIFESTS {
        let path = folder.join(name);
        if !could_be_manifest(&path) {
            continue;
        }
        let text = input::read_text(&path, MANIFEST_MEGABYTES)?;
        let file = input::name(&path);
        if text.trim().is_empty() && has_inputs(folder) {
            bail!("{file}: it is empty; restore it, or remove it");
        }
        let manifest = StoredSet::parse(&text).map_err(|cause| anyhow!("{file}: {cause}"))?;
        if manifest.is_some() {
            return Ok(manifest);
        }
    }
    Ok(None)
}

fn could_be_manifest(path: &Path) -> bool {
    let most_bytes = MANIFEST_MEGABYTES * 1024 * 1024;
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.len() <= most_bytes)
}

/// Whether `folder` has inputs where a set with no groups keeps them.
fn has_inputs(folder: &Path) -> bool {
    has_in_file(folder) || has_in_file(&folder.join(SAMPLE_FOLDER))
}

fn has_in_file(folder: &Path) -> bool {
    let Ok(entries) = fs::read_dir(folder) else {
        return false;
    };
    entries
        .flatten()
        .any(|entry| entry.path().extension() == Some("in".as_ref()))
}

/// Finds the sets of tests. It reads each folder only once.
#[derive(Default)]
pub struct SetFinder<C> {
    /// The set, if any, of each folder that has been read.
    folders: HashMap<PathBuf, Option<Arc<Set<C>>>>,
}

impl<C: SetConstraints> SetFinder<C> {
    /// The sets that have been found so far.
    pub fn found(&self) -> impl Iterator<Item = &Set<C>> {
        self.folders.values().flatten().map(Arc::as_ref)
    }

    /// The set of the input `test`. A link within a set belongs to that set,
    /// and any other link belongs to the set that it leads into.
    pub fn find(&mut self, test: &Path) -> Result<Option<Membership<C>>> {
        if !input::can_reopen(test) {
            return Ok(None);
        }
        if let Some(membership) = self.find_above(&absolute(test))? {
            return Ok(Some(membership));
        }
        self.find_above(&test.canonicalize()?)
    }

    fn find_above(&mut self, test: &Path) -> Result<Option<Membership<C>>> {
        for folder in test.ancestors().skip(1) {
            if let Some(set) = self.set_in(folder)? {
                let path = test.strip_prefix(folder)?.into();
                return Ok(Some(Membership { set, path }));
            }
        }
        Ok(None)
    }

    fn set_in(&mut self, folder: &Path) -> Result<Option<Arc<Set<C>>>> {
        if let Some(known) = self.folders.get(folder) {
            return Ok(known.clone());
        }
        let set = Set::read(folder)?.map(Arc::new);
        self.folders.insert(folder.into(), set.clone());
        Ok(set)
    }
}

/// An absolute path with no `..`, in which links are resolved only as far as
/// that takes.
pub fn absolute(path: &Path) -> PathBuf {
    let full = path::absolute(path).unwrap_or_else(|_| path.into());
    let mut result = PathBuf::new();
    for part in full.components() {
        result.push(part);
        if part == Component::ParentDir {
            result = result.canonicalize().unwrap_or(result);
        }
    }
    result
}
