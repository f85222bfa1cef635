//! The files that give each group its points and its validator's flags.

use std::fmt::Write as _;

use super::file::PackageFile;
use super::package::{Package, ScoredGroup};
use crate::format::Format;
use crate::points::Points;

/// The points of a DMOJ problem that has no groups.
const WHOLE_POINTS: f64 = 100.0;

pub(super) fn files(package: &Package<'_>) -> Vec<PackageFile> {
    match package.format {
        Format::Icpc => package.groups.iter().map(icpc_group).collect(),
        Format::Kattis if package.is_scored() => kattis_files(&package.groups),
        Format::Dmoj => vec![PackageFile::new("init.yml", dmoj_init(package))],
        _ => Vec::new(),
    }
}

/// BAPCtools refuses `type: scoring` and the keys that go with it, so the
/// points can only be a comment.
fn icpc_group(group: &ScoredGroup<'_>) -> PackageFile {
    let text = format!(
        "# max_score: {}\ninput_validator_args: {:?}\n",
        group.points, group.validator_flags
    );
    PackageFile::new(format!("data/secret/{}/test_group.yaml", group.name), text)
}

fn kattis_files(groups: &[ScoredGroup<'_>]) -> Vec<PackageFile> {
    let total: Points = groups.iter().map(|group| group.points).sum();
    let sum = format!("on_reject: continue\nrange: 0 {total}\n");
    let mut files: Vec<PackageFile> = groups.iter().map(kattis_group).collect();
    files.extend([
        PackageFile::new(
            "data/testdata.yaml",
            format!("{sum}grader_flags: ignore_sample\n"),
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
