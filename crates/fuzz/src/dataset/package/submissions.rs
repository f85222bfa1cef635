//! A package's solutions, each in the folder of its verdict.

use std::collections::HashSet;
use std::path::Path;

use jailbreak_harness::Verdict;
use jailbreak_harness::table::Runs;

use super::{Format, Package};
use crate::groups::Group;

/// A program's source.
pub struct Source<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
}

fn folder_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "accepted",
        Verdict::WrongAnswer => "wrong_answer",
        Verdict::TimeLimit => "time_limit_exceeded",
        _ => "run_time_error",
    }
}

impl Package<'_> {
    pub(super) fn submissions(&self) -> Vec<(String, Vec<u8>)> {
        let textbook = Source { path: "textbook.cpp".as_ref(), bytes: include_bytes!("accepted.cpp") };
        let programs = self
            .dataset
            .sources
            .iter()
            .zip(self.runs)
            .filter_map(|(source, runs)| Some((source.as_ref()?, self.folder(runs))));
        let mut taken = HashSet::new();
        let place = |(Source { path, bytes }, folder): (&Source<'_>, &str)| {
            // The package tools take only these characters.
            let safe = |part: Option<&std::ffi::OsStr>| {
                let text = part.unwrap_or_default().to_string_lossy();
                text.replace(|each: char| !each.is_ascii_alphanumeric() && each != '-', "_")
                    .trim_matches(['_', '-'])
                    .to_owned()
            };
            let stem = Some(safe(path.file_stem())).filter(|stem| !stem.is_empty());
            let ending = path.extension().unwrap_or_default().to_string_lossy().replace('+', "p");
            let name = format!("{}.{ending}", stem.as_deref().unwrap_or("solution"));
            // A second program of one name goes in a subfolder, since Java needs the name to stay.
            let paths = (1..).map(|copy| match copy {
                1 => format!("submissions/{folder}/{name}"),
                _ => format!("submissions/{folder}/copy{copy}/{name}"),
            });
            (
                paths.into_iter().find(|path| taken.insert(path.to_lowercase())).unwrap_or_default(),
                bytes.to_vec(),
            )
        };
        [(&textbook, "accepted")].into_iter().chain(programs).map(place).collect()
    }

    fn folder(&self, runs: &Runs) -> &'static str {
        // A judge takes the tests in order of path.
        let mut failures: Vec<_> = self.tests.iter().zip(&runs.0).filter(|(_, run)| !run.passed()).collect();
        failures.sort_by_key(|(test, _)| (test.input.contains("/sample/") && self.is_scored(), &test.input));
        let Some(first) = failures.first().map(|(_, run)| folder_of(run.verdict)) else { return "accepted" };
        let passes =
            |group: &Group| failures.iter().all(|(test, _)| test.group.as_ref() != Some(&group.name));
        match self.dataset.format {
            // Its folders allow no other failure on any test.
            Format::Icpc if failures.iter().any(|(_, run)| folder_of(run.verdict) != first) => "rejected",
            _ if self.is_scored() && self.dataset.groups.iter().any(passes) => "partially_accepted",
            _ => first,
        }
    }
}
