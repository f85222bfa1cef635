//! A setter's version of the problem: its constraints and its subtasks.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_fuzz::groups::{self, Group, GroupsError};
use jailbreak_harness::Limited;

use super::files;

pub struct Problem {
    pub constraints: Constraints,
    pub groups: Vec<Group>,
}

impl Problem {
    pub fn load(constraints: Constraints, groups: Option<&Path>) -> Result<Self> {
        let Some(path) = groups else { return Ok(Self { constraints, groups: Vec::new() }) };
        let name = files::name(path);
        let bytes =
            Limited::read_all(files::open(path)?, 1).with_context(|| format!("cannot read {name}"))?;
        let groups = groups::parse(&encoding_rs::UTF_8.decode(&bytes).0, &constraints)
            .map_err(|GroupsError { line, cause }| anyhow!("{name}: line {line}: {cause}"))?;
        Ok(Self { constraints, groups })
    }

    /// The number of the group after which the nearest such folder above `test` is named.
    pub fn group_of(&self, test: &Path) -> Option<usize> {
        let test = std::path::absolute(test).ok()?;
        let position = |folder: &Path| {
            self.groups.iter().position(|group| folder.file_name() == Some(group.name.as_ref()))
        };
        test.ancestors().skip(1).find_map(position)
    }

    pub fn constraints_of(&self, test: &Path) -> &Constraints {
        self.group_of(test).map_or(&self.constraints, |group| &self.groups[group].constraints)
    }

    /// A reason for doubt for each group that none of `tests` is in, and for each of them, samples apart, in no group.
    pub fn misplaced<'a>(&self, tests: impl Iterator<Item = &'a Path>) -> Vec<String> {
        let tests: Vec<_> =
            tests.filter(|_| !self.groups.is_empty()).map(|test| (test, self.group_of(test))).collect();
        let empty = (0..)
            .zip(&self.groups)
            .filter(|(number, _)| tests.iter().all(|(_, group)| *group != Some(*number)));
        let empty = empty.map(|(_, Group { name, .. })| {
            format!("the group {name} has no tests; they belong in a folder called {name}")
        });
        let is_sample =
            |test: &Path| test.iter().rev().take(2).any(|part| part.to_string_lossy().contains("sample"));
        let stray = tests.iter().filter(|(test, group)| group.is_none() && !is_sample(test));
        empty.chain(stray.map(|(test, _)| format!("{} is in no group's folder", files::name(test)))).collect()
    }

    /// Why the known faults say nothing about some of the tests, if that is so.
    pub fn without_known_faults(&self) -> Option<String> {
        let mut all = self.groups.iter().map(|group| &group.constraints).chain([&self.constraints]);
        let size = &all.find(|constraints| !constraints.allows_known_faults())?.size;
        Some(format!(
            "no known fault was tried at the size {size}, since they are simulated only for sides up to 100"
        ))
    }
}
