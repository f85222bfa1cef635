//! The files that give each group its points, and each test the flags for its
//! validators.

use std::fmt::Write as _;

use super::file::PackageFile;
use super::package::{Package, ScoredGroup};
use crate::format::Format;
use crate::points::Points;
use crate::read::{SAMPLE_FOLDER, SECRET_FOLDER};

/// Every test inherits what this file says.
const KATTIS_SETTINGS: &str = "data/testdata.yaml";

/// The points of a DMOJ problem that has no groups.
const WHOLE_POINTS: f64 = 100.0;

pub(super) fn files(package: &Package<'_>) -> Vec<PackageFile> {
    match package.format {
        Format::Icpc => icpc_files(package),
        Format::Kattis => kattis_files(package),
        Format::Dmoj => vec![PackageFile::new("init.yml", dmoj_init(package))],
        _ => Vec::new(),
    }
}

/// The flags are repeated, since tools differ on what a group inherits.
fn icpc_files(package: &Package<'_>) -> Vec<PackageFile> {
    let comparison = match package.comparison() {
        [] => String::new(),
        flags => format!("output_validator_args: {flags:?}\n"),
    };
    let mut files = Vec::new();
    if !comparison.is_empty() {
        for folder in [SAMPLE_FOLDER, SECRET_FOLDER] {
            files.push(PackageFile::new(
                format!("{folder}/test_group.yaml"),
                &*comparison,
            ));
        }
    }
    for group in &package.groups {
        // BAPCtools refuses `type: scoring` and the keys that go with it, so
        // the points can only be a comment.
        let text = format!(
            "# max_score: {}\ninput_validator_args: {:?}\n{comparison}",
            group.points, group.validator_flags
        );
        let path = format!("{SECRET_FOLDER}/{}/test_group.yaml", group.name);
        files.push(PackageFile::new(path, text));
    }
    files
}

fn kattis_files(package: &Package<'_>) -> Vec<PackageFile> {
    let comparison = match package.comparison() {
        flags @ [_, ..] if !package.is_legacy() => {
            format!("output_validator_flags: {}\n", flags.join(" "))
        }
        _ => String::new(),
    };
    if package.is_scored() {
        scored_kattis_files(&package.groups, &comparison)
    } else if comparison.is_empty() {
        Vec::new()
    } else {
        vec![PackageFile::new(KATTIS_SETTINGS, comparison)]
    }
}

/// `comparison` is a further line of settings for every test, or is empty.
fn scored_kattis_files(groups: &[ScoredGroup<'_>], comparison: &str) -> Vec<PackageFile> {
    let total: Points = groups.iter().map(|group| group.points).sum();
    let sum = format!("on_reject: continue\nrange: 0 {total}\n");
    let mut files: Vec<PackageFile> = groups.iter().map(kattis_group).collect();
    files.extend([
        PackageFile::new(
            KATTIS_SETTINGS,
            format!("{sum}grader_flags: ignore_sample\n{comparison}"),
        ),
        PackageFile::new(
            "data/secret/testdata.yaml",
            format!("{sum}grader_flags: first_error accept_if_any_accepted\n"),
        ),
        PackageFile::new(
            "data/sample/testdata.yaml",
            "accept_score: 0\nrange: 0 0\ngrader_flags: first_error\n",
        ),
    ]);
    files
}

fn kattis_group(group: &ScoredGroup<'_>) -> PackageFile {
    let points = group.points;
    let flags = group.validator_flags.join(" ");
    let text = format!(
        "on_reject: break\n\
         accept_score: {points}\n\
         range: 0 {points}\n\
         grader_flags: min\n\
         input_validator_flags: {flags}\n"
    );
    PackageFile::new(format!("data/secret/{}/testdata.yaml", group.name), text)
}

fn dmoj_init(package: &Package<'_>) -> String {
    let seconds = package.limits.time.as_secs_f64();
    let kilobytes = package.limits.megabytes * 1024;
    let mut text = format!(
        "# Set these on the site: time limit {seconds} s, \
         memory limit {kilobytes} KB.\n\
         checker: checker.py\n\
         test_cases:\n"
    );
    for (group, points) in dmoj_batches(&package.groups) {
        _ = writeln!(text, "- points: {points}\n  batched:");
        for test in package.tests {
            if test.group.as_deref() == group {
                _ = writeln!(text, "  - {{in: {}, out: {}}}", test.input, test.answer);
            }
        }
    }
    text
}

/// The group and the points of each batch. A batch scores only if all its tests
/// pass. One batch has the tests that are in no group: the sample, or else the
/// whole set.
fn dmoj_batches<'a>(groups: &[ScoredGroup<'a>]) -> Vec<(Option<&'a str>, Points)> {
    if groups.is_empty() {
        return vec![(None, Points::from(WHOLE_POINTS))];
    }
    let mut batches: Vec<_> = groups
        .iter()
        .map(|group| (Some(group.name), group.points))
        .collect();
    batches.push((None, Points::default()));
    // DMOJ skips whatever follows a failed batch of no points.
    batches.sort_by_key(|(_, points)| points.is_zero());
    batches
}
