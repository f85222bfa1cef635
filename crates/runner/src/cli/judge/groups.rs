//! Which tests earn points together.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::Result;
use jailbreak_builtin::Constraints;
use jailbreak_package::problem::{Aggregation, ProblemParts, ScoredGroup, StoredTest};
use jailbreak_package::read::absolute;
use jailbreak_pages::verdicts::MarkedGroup;

use super::exam::Exam;
use super::selection::Selection;
use crate::cli::test_set::{GroupsFile, Rules, Set, TestPaths};

const SKIPPED: &str = "\
no marks are given, because a test that counts towards them was skipped";

/// The groups in the `file` of `--groups`, or else those of the package, or
/// else those in the manifest of the set.
pub fn find(
    file: Option<&Path>,
    selection: &Selection,
    exam: &Exam<'_>,
    doubts: &mut Vec<String>,
) -> Result<Vec<MarkedGroup>> {
    let mut rules = Rules::from_set(selection.files.set()?);
    if let Some(path) = file {
        let file = GroupsFile::read(path)?;
        rules.groups = if exam.tests.iter().any(|test| test.is_jailbreak) {
            file.parse(&rules.constraints)?
        } else {
            // Only the names and the points matter here.
            let subtasks = file.parse_subtasks(|_| Ok(()))?;
            subtasks
                .iter()
                .map(|group| group.with(Constraints::default()))
                .collect()
        };
        let files: Vec<&TestPaths> = selection.files.tests.iter().collect();
        doubts.extend(rules.misplaced(&files));
    }
    let source = match selection.files.set()? {
        _ if file.is_some() => Source::File(&rules),
        Some(set) if selection.parts.groups.is_empty() => Source::Manifest(&rules, set),
        _ => Source::Package(&selection.parts),
    };
    let judged: Vec<Member<'_>> = exam
        .tests
        .iter()
        .map(|test| (test.stored, test.paths))
        .collect();
    let groups = source.whole_groups(&judged);
    if size(&groups) < size(&source.whole_groups(&selection.tests_with_files())) {
        doubts.push(SKIPPED.into());
        return Ok(Vec::new());
    }
    Ok(groups)
}

/// A test, and its files if it has any.
type Member<'a> = (&'a StoredTest, Option<&'a TestPaths>);

enum Source<'a> {
    File(&'a Rules),
    Manifest(&'a Rules, &'a Set),
    Package(&'a ProblemParts),
}

impl Source<'_> {
    /// The groups whose points are decided by `tests` alone.
    fn whole_groups(&self, tests: &[Member<'_>]) -> Vec<MarkedGroup> {
        let mut groups = Vec::new();
        match *self {
            Self::File(rules) => groups = by_rules(rules, tests),
            Self::Manifest(rules, set) => {
                groups = by_rules(rules, tests);
                groups.retain(|group| group.tests.len() >= set.tests_in_group(&group.name));
            }
            Self::Package(parts) => {
                for scored in &parts.groups {
                    let group = by_folder(scored, tests.iter().map(|&(test, _)| test));
                    let whole = by_folder(scored, parts.tests.iter());
                    if size([&group]) == size([&whole]) {
                        groups.push(group);
                    }
                }
            }
        }
        groups.retain(|group| !group.tests.is_empty());
        groups
    }
}

/// How many tests bear on the points of `groups`.
fn size<'a>(groups: impl IntoIterator<Item = &'a MarkedGroup>) -> usize {
    groups
        .into_iter()
        .map(|group| group.tests.len() + group.required.len())
        .sum()
}

fn by_rules(rules: &Rules, tests: &[Member<'_>]) -> Vec<MarkedGroup> {
    let mut groups = Vec::new();
    for group in &rules.groups {
        groups.push(MarkedGroup {
            name: group.name.clone(),
            points: group.points,
            aggregation: Aggregation::AllOrNothing,
            tests: Vec::new(),
            required: Vec::new(),
        });
    }
    for (index, (_, paths)) in tests.iter().enumerate() {
        if let Some(group) = paths.and_then(|paths| rules.group_of(paths)) {
            groups[group].tests.push(index);
        }
    }
    groups
}

fn by_folder<'a>(
    group: &ScoredGroup,
    tests: impl Iterator<Item = &'a StoredTest> + Clone,
) -> MarkedGroup {
    MarkedGroup {
        name: group.name.clone(),
        points: group.points,
        aggregation: group.aggregation,
        tests: tests_under(slice::from_ref(&group.folder), tests.clone()),
        required: tests_under(&group.required_folders, tests),
    }
}

/// The indices of those of `tests` that are under one of `folders`.
fn tests_under<'a>(
    folders: &[PathBuf],
    tests: impl IntoIterator<Item = &'a StoredTest>,
) -> Vec<usize> {
    let mut indices = Vec::new();
    for (index, test) in tests.into_iter().enumerate() {
        let path = test.path().map(absolute).unwrap_or_default();
        if folders.iter().any(|folder| path.starts_with(folder)) {
            indices.push(index);
        }
    }
    indices
}
