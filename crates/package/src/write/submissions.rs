//! A package's solutions, each in the folder of its verdict.

use std::collections::BTreeMap;

use jailbreak_harness::Verdict;
use jailbreak_harness::table::Runs;
use serde_json::json;

use super::names::TakenNames;
use super::{Format, Package};
use crate::groups::Group;

const TEXTBOOK: &str = "submissions/accepted/textbook.cpp";

/// The package tools set no limit on output, so they judge a flood of it as a
/// wrong answer.
fn folder_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "accepted",
        Verdict::WrongAnswer | Verdict::OutputLimit => "wrong_answer",
        Verdict::TimeLimit => "time_limit_exceeded",
        _ => "run_time_error",
    }
}

impl Package<'_> {
    pub(super) fn submissions(&self) -> Vec<(String, Vec<u8>)> {
        let mut files = vec![(TEXTBOOK.to_owned(), include_bytes!("accepted.cpp").to_vec())];
        let mut taken = TakenNames::default();
        taken.take(TEXTBOOK);
        let mut entry_points = BTreeMap::new();
        for (submission, runs) in self.dataset.submissions.iter().zip(self.runs) {
            let Some(submission) = submission else {
                continue;
            };
            let parent = format!("submissions/{}", self.folder(runs));
            let (main, bytes) = &submission.files[0];
            let alone = format!("{parent}/{main}");
            if submission.is_plain_file() && taken.take(&alone) {
                files.push((alone, bytes.clone()));
                continue;
            }
            let folder = taken.take_numbered(&format!("{parent}/{}", submission.name), "/");
            files.extend(
                submission
                    .files
                    .iter()
                    .map(|(name, bytes)| (format!("{folder}{name}"), bytes.clone())),
            );
            entry_points.extend(
                submission
                    .entry_point()
                    .map(|main| (folder, json!({ "entry_point": main }))),
            );
        }
        if self.dataset.format == Format::Domjudge && !entry_points.is_empty() {
            files.push((
                "submissions.json".into(),
                format!("{:#}\n", json!(entry_points)).into(),
            ));
        }
        files
    }

    fn folder(&self, runs: &Runs) -> &'static str {
        // A judge takes the tests in order of path.
        let mut failures: Vec<_> = self
            .tests
            .iter()
            .zip(&runs.0)
            .filter(|(_, run)| !run.passed())
            .collect();
        failures.sort_by_key(|(test, _)| {
            (
                test.input.contains("/sample/") && self.is_scored(),
                &test.input,
            )
        });
        let Some(first) = failures.first().map(|(_, run)| folder_of(run.verdict)) else {
            return "accepted";
        };
        let passes = |group: &Group| {
            failures
                .iter()
                .all(|(test, _)| test.group.as_ref() != Some(&group.name))
        };
        match self.dataset.format {
            // Its folders allow no other failure on any test.
            Format::Icpc
                if failures
                    .iter()
                    .any(|(_, run)| folder_of(run.verdict) != first) =>
            {
                "rejected"
            }
            _ if self.is_scored() && self.dataset.groups.iter().any(passes) => "partially_accepted",
            _ => first,
        }
    }
}
