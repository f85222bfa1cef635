//! A setter's version of the problem: its constraints and its subtasks.

use std::path::{Path, PathBuf};

use jailbreak_files::input;

use crate::constraints::SetConstraints;
use crate::group::Group;
use crate::read::{ManifestEntry, SAMPLE_FOLDER, SECRET_FOLDER, Set, TestPaths, absolute};

/// What the tests of a problem must satisfy. `C` is its constraints, or the
/// problem under them.
pub struct Rules<C> {
    /// The constraints of the whole problem.
    pub constraints: C,
    /// The subtasks, each with constraints of its own.
    pub groups: Vec<Group<C>>,
}

impl<C: SetConstraints> Rules<C> {
    /// The rules of `set`, or else the contest's.
    pub fn from_set(set: Option<&Set<C>>) -> Self {
        match set {
            Some(set) => Self {
                constraints: set.constraints.clone().unwrap_or_default(),
                groups: set.groups.clone(),
            },
            None => Self {
                constraints: C::default(),
                groups: Vec::new(),
            },
        }
    }

    /// Replaces the constraints, and with them whatever the groups inherit.
    pub fn constrain(&mut self, constraints: C) {
        for group in &mut self.groups {
            group.constraints = group.constraints.rebased(&self.constraints, &constraints);
        }
        self.constraints = constraints;
    }
}

impl<C> Rules<C> {
    /// The constraints of each group, and then those of the whole problem.
    pub fn all(&self) -> impl Iterator<Item = &C> {
        let of_groups = self.groups.iter().map(|group| &group.constraints);
        of_groups.chain([&self.constraints])
    }

    /// The same groups, with each one's constraints converted.
    pub fn map<D>(&self, convert: impl Fn(&C) -> D) -> Rules<D> {
        let groups = self.groups.iter();
        Rules {
            constraints: convert(&self.constraints),
            groups: groups
                .map(|group| group.with(convert(&group.constraints)))
                .collect(),
        }
    }

    /// Drops the groups that none of `tests` is in, unless the paths that were
    /// `given` cover the whole of `set`.
    pub fn narrow<S>(&mut self, set: &Set<S>, given: &[PathBuf], tests: &[&TestPaths<S>]) {
        let secret = set.folder.join(SECRET_FOLDER);
        let covers_the_set = given.iter().any(|path| secret.starts_with(absolute(path)));
        if covers_the_set {
            return;
        }
        // `retain` visits the groups in order.
        let mut has_tests = self.groups_with(tests).into_iter();
        self.groups.retain(|_| has_tests.next() == Some(true));
    }

    /// For each group, whether one of `tests` is in it.
    fn groups_with<S>(&self, tests: &[&TestPaths<S>]) -> Vec<bool> {
        let mut has_tests = vec![false; self.groups.len()];
        for group in tests.iter().filter_map(|test| self.group_of(test)) {
            has_tests[group] = true;
        }
        has_tests
    }

    /// The index of the group that the manifest gives for `test`, or else of
    /// the one that its nearest folder is named after.
    pub fn group_of<S>(&self, test: &TestPaths<S>) -> Option<usize> {
        let Some(membership) = &test.membership else {
            return self.group_by_folder(&absolute(&test.input));
        };
        match membership.manifest_entry() {
            ManifestEntry::InGroup(name) => self
                .group_named(name.as_ref())
                .or_else(|| self.group_by_folder(&membership.path)),
            ManifestEntry::InNoGroup => None,
            ManifestEntry::Absent => self.group_by_folder(&membership.path),
        }
    }

    /// A package's samples are in no group, whatever the groups are called.
    fn group_by_folder(&self, input: &Path) -> Option<usize> {
        let folder = input.parent()?;
        if folder.ends_with(SAMPLE_FOLDER) {
            return None;
        }
        let mut nearest_first = folder.iter().rev();
        nearest_first.find_map(|name| self.group_named(name.as_ref()))
    }

    fn group_named(&self, name: &Path) -> Option<usize> {
        self.groups
            .iter()
            .position(|group| name == Path::new(&group.name))
    }

    pub fn constraints_of<S>(&self, test: &TestPaths<S>) -> &C {
        match self.group_of(test) {
            Some(group) => &self.groups[group].constraints,
            None => &self.constraints,
        }
    }

    /// A reason for doubt for each group that has none of `tests`, and for each
    /// test that is in no group and is not a sample.
    pub fn misplaced<S>(&self, tests: &[&TestPaths<S>]) -> Vec<String> {
        let mut doubts = Vec::new();
        if self.groups.is_empty() {
            return doubts;
        }
        for (group, has_tests) in self.groups.iter().zip(self.groups_with(tests)) {
            if !has_tests {
                let name = &group.name;
                doubts.push(format!(
                    "the group {name} has no tests; they belong in a folder \
                     called {name}"
                ));
            }
        }
        for test in tests {
            if self.group_of(test).is_none() && !is_sample(&test.input) {
                let name = input::name(&test.input);
                doubts.push(format!("{name} is in no group's folder"));
            }
        }
        doubts
    }
}

/// Whether the name of `input` or of its folder says that it is a sample.
fn is_sample(input: &Path) -> bool {
    let path = absolute(input);
    let mut file_and_folder = path.iter().rev().take(2);
    file_and_folder.any(|name| name.to_string_lossy().contains("sample"))
}
