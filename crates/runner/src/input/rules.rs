//! A setter's version of the problem: its constraints and its subtasks.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use jailbreak_files::input;
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_fuzz::groups::{self, Group, GroupsError};

use super::find::TestPaths;
use super::set::{self, ManifestEntry, Set};

pub struct Rules {
    pub constraints: Constraints,
    pub groups: Vec<Group>,
}

/// The text of a groups file.
pub struct GroupsFile {
    name: String,
    text: String,
}

impl GroupsFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            name: input::name(path),
            text: input::read_text(path, 1)?,
        })
    }

    pub fn parse(&self, whole: &Constraints) -> Result<Vec<Group>> {
        groups::parse(&self.text, whole)
            .map_err(|GroupsError { line, cause }| anyhow!("{}: line {line}: {cause}", self.name))
    }
}

impl Rules {
    /// That of `set`, or else the contest's.
    pub fn from_set(set: Option<&Set>) -> Self {
        let constraints = set
            .and_then(|set| set.constraints.clone())
            .unwrap_or_default();
        Self {
            constraints,
            groups: set.map(|set| set.groups.clone()).unwrap_or_default(),
        }
    }

    /// Replaces the constraints, and with them whatever the groups inherit.
    pub fn constrain(&mut self, constraints: Constraints) {
        for group in &mut self.groups {
            group.constraints = group.constraints.rebased(&self.constraints, &constraints);
        }
        self.constraints = constraints;
    }

    /// Drops the groups that none of `tests` is in, unless the paths that were
    /// `given` cover the whole of `set`.
    pub fn narrow(&mut self, set: &Set, given: &[PathBuf], tests: &[&TestPaths]) {
        let secret = set.folder.join("data/secret");
        if given
            .iter()
            .any(|path| secret.starts_with(set::absolute(path)))
        {
            return;
        }
        let mut has_tests = self.groups_with(tests).into_iter();
        self.groups.retain(|_| has_tests.next() == Some(true));
    }

    /// For each group, whether one of `tests` is in it.
    fn groups_with(&self, tests: &[&TestPaths]) -> Vec<bool> {
        let mut has_tests = vec![false; self.groups.len()];
        for group in tests.iter().filter_map(|test| self.group_of(test)) {
            has_tests[group] = true;
        }
        has_tests
    }

    /// The number of the group that the manifest gives for `test`, or else that
    /// its nearest folder is named after.
    pub fn group_of(&self, test: &TestPaths) -> Option<usize> {
        let named = |name: &Path| {
            self.groups
                .iter()
                .position(|group| name == Path::new(&group.name))
        };
        match test
            .membership
            .as_ref()
            .map_or(ManifestEntry::Absent, set::Membership::listing)
        {
            ManifestEntry::InGroup(name) if named(name.as_ref()).is_some() => {
                return named(name.as_ref());
            }
            ManifestEntry::InNoGroup => return None,
            _ => {}
        }
        let path = test
            .membership
            .as_ref()
            .map_or_else(|| set::absolute(&test.input), |member| member.path.clone());
        let folder = path
            .parent()
            .filter(|folder| !folder.ends_with("data/sample"))?;
        folder.iter().rev().find_map(|name| named(name.as_ref()))
    }

    pub fn constraints_of(&self, test: &TestPaths) -> &Constraints {
        self.group_of(test)
            .map_or(&self.constraints, |group| &self.groups[group].constraints)
    }

    /// A reason for doubt for each group that none of `tests` is in, and for
    /// each of them, samples apart, in no group.
    pub fn misplaced(&self, tests: &[&TestPaths]) -> Vec<String> {
        if self.groups.is_empty() {
            return Vec::new();
        }
        let empty = self
            .groups
            .iter()
            .zip(self.groups_with(tests))
            .filter(|(_, has_tests)| !has_tests);
        let empty = empty.map(|(Group { name, .. }, _)| {
            format!("the group {name} has no tests; they belong in a folder called {name}")
        });
        let is_sample = |test: &Path| {
            set::absolute(test)
                .iter()
                .rev()
                .take(2)
                .any(|part| part.to_string_lossy().contains("sample"))
        };
        let stray = tests
            .iter()
            .filter(|test| self.group_of(test).is_none() && !is_sample(&test.input));
        empty
            .chain(
                stray.map(|test| format!("{} is in no group's folder", input::name(&test.input))),
            )
            .collect()
    }

    /// Why the known faults say nothing about some of the tests, if that is so.
    pub fn without_known_faults(&self) -> Option<String> {
        let mut all = self
            .groups
            .iter()
            .map(|group| &group.constraints)
            .chain([&self.constraints]);
        let size = &all
            .find(|constraints| !constraints.allows_known_faults())?
            .size;
        Some(format!(
            "no known fault was tried at the size {size}, since they are simulated only for sides up to 100"
        ))
    }
}
