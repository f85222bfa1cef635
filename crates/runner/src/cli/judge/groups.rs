//! Which tests earn points together.

use std::path::{Path, PathBuf};

use anyhow::Result;
use jailbreak_package::problem::{Aggregation, ScoredGroup};
use jailbreak_package::read::absolute;
use jailbreak_report::verdicts::MarkedGroup;

use super::exam::{Exam, FairTest};
use crate::cli::test_set::{GroupsFile, Rules, Set, TestPaths};

/// The groups in the `file` of `--groups`, or else those of the package, or else
/// those in the manifest of `set`. A group with none of the tests is left out.
pub fn find(
    file: Option<&Path>,
    set: Option<&Set>,
    exam: &Exam<'_>,
    doubts: &mut Vec<String>,
) -> Result<Vec<MarkedGroup>> {
    let of_package = &exam.jury.parts().groups;
    let mut rules = Rules::from_set(set);
    let mut groups = if let Some(path) = file {
        rules.groups = GroupsFile::read(path)?.parse(&rules.constraints)?;
        let files: Vec<&TestPaths> = exam.tests.iter().filter_map(|test| test.paths).collect();
        doubts.extend(rules.misplaced(&files));
        by_rules(&rules, &exam.tests)
    } else if of_package.is_empty() {
        by_rules(&rules, &exam.tests)
    } else {
        of_package
            .iter()
            .map(|group| by_folder(group, &exam.tests))
            .collect()
    };
    groups.retain(|group| !group.tests.is_empty());
    Ok(groups)
}

fn by_rules(rules: &Rules, tests: &[FairTest<'_>]) -> Vec<MarkedGroup> {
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
    for (index, test) in tests.iter().enumerate() {
        if let Some(group) = test.paths.and_then(|paths| rules.group_of(paths)) {
            groups[group].tests.push(index);
        }
    }
    groups
}

fn by_folder(group: &ScoredGroup, tests: &[FairTest<'_>]) -> MarkedGroup {
    MarkedGroup {
        name: group.name.clone(),
        points: group.points,
        aggregation: group.aggregation,
        tests: tests_under(std::slice::from_ref(&group.folder), tests),
        required: tests_under(&group.required_folders, tests),
    }
}

fn tests_under(folders: &[PathBuf], tests: &[FairTest<'_>]) -> Vec<usize> {
    let mut indices = Vec::new();
    for (index, test) in tests.iter().enumerate() {
        let path = test.stored.path().map(absolute).unwrap_or_default();
        if folders.iter().any(|folder| path.starts_with(folder)) {
            indices.push(index);
        }
    }
    indices
}
