//! Filing a package's solutions, each in the folder of its verdict.

use std::collections::BTreeMap;

use jailbreak_harness::Verdict;
use jailbreak_harness::table::Runs;
use serde_json::json;

use super::ACCEPTED_FOLDER;
use super::file::PackageFile;
use super::names::TakenNames;
use super::package::Package;
use crate::format::Format;
use crate::manifest::ListedTest;

const ACCEPTED: &str = "accepted";

pub(super) fn files(package: &Package<'_>) -> Vec<PackageFile> {
    let mut taken = TakenNames::default();
    let mut files = Vec::new();
    if let Some(accepted) = &package.problem.accepted {
        let path = format!("{ACCEPTED_FOLDER}/{}", accepted.path);
        taken.take(&path);
        files.push(PackageFile::new(path, accepted.bytes.clone()));
    }

    let mut entry_points = BTreeMap::new();
    for &(submission, runs) in &package.submissions {
        let parent = format!("submissions/{}/", verdict_folder(package, runs));
        let main = &submission.files[0].path;
        let folder = if submission.is_plain_file() && taken.take(&format!("{parent}{main}")) {
            parent
        } else {
            taken.take_numbered(&format!("{parent}{}", submission.name), "/")
        };
        for file in &submission.files {
            let path = format!("{folder}{}", file.path);
            files.push(PackageFile::new(path, file.bytes.clone()));
        }
        if submission.needs_entry_point() {
            entry_points.insert(folder, json!({ "entry_point": main }));
        }
    }

    if package.format == Format::Domjudge && !entry_points.is_empty() {
        let text = format!("{:#}\n", json!(entry_points));
        files.push(PackageFile::new("submissions.json", text));
    }
    files
}

/// The folder whose rules a solution with these `runs` meets.
fn verdict_folder(package: &Package<'_>, runs: &Runs) -> &'static str {
    let failures = failures_in_judging_order(package, runs);
    let Some(&(_, first_folder)) = failures.first() else {
        return ACCEPTED;
    };
    let fails_in_several_ways = failures.iter().any(|&(_, folder)| folder != first_folder);
    let passes_a_group = package.groups.iter().any(|group| {
        let mut failed_groups = failures.iter().map(|(test, _)| test.group.as_deref());
        failed_groups.all(|failed| failed != Some(group.name))
    });

    if package.format == Format::Icpc && fails_in_several_ways {
        // Its other folders allow only their own failure, on every test.
        "rejected"
    } else if package.is_scored() && passes_a_group {
        "partially_accepted"
    } else {
        first_folder
    }
}

/// Each failed test, with the folder of its verdict. A judge takes the tests in
/// order of path, but a scored package's sample does not decide the verdict.
fn failures_in_judging_order<'a>(
    package: &Package<'a>,
    runs: &Runs,
) -> Vec<(&'a ListedTest, &'static str)> {
    let mut failures: Vec<_> = runs
        .failures()
        .map(|(test, run)| (&package.tests[test], folder_of(run.verdict)))
        .collect();
    failures.sort_by_key(|&(test, _)| {
        let is_ignored_sample = package.is_scored() && test.group.is_none();
        (is_ignored_sample, &test.input)
    });
    failures
}

fn folder_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => ACCEPTED,
        // The package tools set no limit on output, so they judge a flood of it
        // as a wrong answer.
        Verdict::WrongAnswer | Verdict::OutputLimit => "wrong_answer",
        Verdict::TimeLimit => "time_limit_exceeded",
        _ => "run_time_error",
    }
}
