//! A problem in the format of testcase.ac, in which the start of a file's name
//! gives its role.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use jailbreak_harness::{ChosenLimits, Language};
use yaml_rust2::Yaml;

use super::limits::ProblemLimits;
use super::listing::{self, programs_called, programs_starting};
use super::parts::{Checking, Convention, ProblemParts, ProgramFile, sort_by_speed};
use super::plain;
use super::stored_test::{StoredInput, StoredTest};
use crate::read::absolute;
use crate::read::package_limits::parse_number;
use crate::read::walk::lower_name;
use crate::yaml;

pub(super) const METADATA: &str = "metadata.yaml";

/// No process is measured at much less, though a few problems allow only 4.
const LEAST_MEGABYTES: u64 = 8;

/// Limits above this are errors, in milliseconds or in megabytes.
const HIGHEST_LIMIT: f64 = 1e6;

pub(super) fn is_problem(folder: &Path) -> bool {
    let entries = listing::entries(folder).unwrap_or_default();
    let has_correct = !programs_starting(&entries, "correct").is_empty();
    let has_reference = !programs_called(&entries, "reference").is_empty();
    !has_reference && (has_correct || folder.join(METADATA).is_file())
}

pub(super) fn read(folder: &Path) -> Result<ProblemParts> {
    let entries = listing::entries(folder)?;
    let mut doubts = Vec::new();
    let usual_tests = plain::tests_in(folder, &mut doubts)?;
    let parts = yaml::read(&folder.join(METADATA), |metadata| {
        let folder = Folder {
            path: folder,
            entries: &entries,
            metadata,
        };
        folder.parts(usual_tests)
    })?;
    Ok(ProblemParts { doubts, ..parts })
}

struct Folder<'a> {
    path: &'a Path,
    entries: &'a [PathBuf],
    metadata: &'a Yaml,
}

impl Folder<'_> {
    fn parts(&self, usual_tests: Vec<StoredTest>) -> Result<ProblemParts> {
        let mut references = self.programs("correct");
        sort_by_speed(&mut references);
        Ok(ProblemParts {
            references,
            are_references_accepted: true,
            generators: self.programs("generator"),
            validators: self.programs("validator."),
            checking: self.checking(),
            tests: self.tests(usual_tests),
            limits: self.limits()?,
            ..ProblemParts::default()
        })
    }

    fn programs(&self, prefix: &str) -> Vec<ProgramFile> {
        let mut programs = programs_starting(self.entries, prefix);
        for program in &mut programs {
            let name = program.path.file_name().unwrap_or_default();
            if self.metadata["codes"][&*name.to_string_lossy()].as_str() == Some("pypy3") {
                program.language = Language::by_name("pypy");
            }
        }
        programs
    }

    fn is_set(&self, key: &str) -> bool {
        self.metadata[key].as_bool() == Some(true)
    }

    fn checking(&self) -> Checking {
        let checkers = self.programs("checker.");
        if !checkers.is_empty() {
            Checking::Checkers(checkers, Convention::Testlib)
        } else if self.is_set("isSpecialJudge") {
            Checking::MissingChecker(self.path.join(METADATA))
        } else {
            Checking::Tokens
        }
    }

    /// `tests` are those whose names any folder of tests could have.
    fn tests(&self, mut tests: Vec<StoredTest>) -> Vec<StoredTest> {
        if self.is_set("outputOnly") {
            return vec![test(StoredInput::Empty, None)];
        }
        for fixed in self.entries.iter().filter_map(|path| fixed_test(path)) {
            if tests.iter().all(|test| test.path() != fixed.path()) {
                tests.push(fixed);
            }
        }
        for test in &mut tests {
            test.is_sample = test
                .path()
                .is_some_and(|path| lower_name(path).starts_with("sample"));
        }
        tests.sort_by_key(|test| !test.is_sample);
        for program in self.programs("singlegen") {
            let mut answer = program.path.clone().into_os_string();
            answer.push(".out");
            tests.push(test(StoredInput::Printed(program), Some(answer.into())));
        }
        tests
    }

    fn limits(&self) -> Result<ProblemLimits> {
        let milliseconds = self.limit("timeLimitMs")?;
        let megabytes = self.limit("memoryLimitMb")?;
        let link = self.metadata["externalLink"].as_str().unwrap_or_default();
        let is_among_baekjoon = absolute(self.path)
            .parent()
            .is_some_and(|parent| parent.ends_with("boj"));
        Ok(ProblemLimits {
            stated: Ok(ChosenLimits {
                time: milliseconds.map(Duration::from_millis),
                megabytes: megabytes.map(|megabytes| megabytes.max(LEAST_MEGABYTES)),
            }),
            has_baekjoon_allowance: is_among_baekjoon || link.contains("acmicpc.net"),
            ..ProblemLimits::default()
        })
    }

    /// A limit of 0 stands for one that is not known.
    fn limit(&self, key: &str) -> Result<Option<u64>> {
        let Some(text) = yaml::scalar(&self.metadata[key]) else {
            return Ok(None);
        };
        let limit = parse_number(&text, key, 0.0..=HIGHEST_LIMIT)? as u64;
        Ok((limit > 0).then_some(limit))
    }
}

/// The test whose input is the file at `path`, if that is an input.
fn fixed_test(path: &Path) -> Option<StoredTest> {
    let name = path.file_name()?.to_str()?;
    let has_part = |part: &str| name.split('.').skip(1).any(|each| each == part);
    let is_answer = has_part("out") || has_part("ans");
    let is_input = has_part("in") || (name.starts_with("testcase") && !is_answer);
    if !is_input || !path.is_file() || Language::is_source(path) {
        return None;
    }
    let answer = path.with_file_name(name.replacen(".in", ".out", 1));
    let answer = (answer != path).then_some(answer);
    Some(test(StoredInput::File(path.into()), answer))
}

/// `answer` is where the answer file would be.
fn test(input: StoredInput, answer: Option<PathBuf>) -> StoredTest {
    StoredTest {
        input,
        answer: answer.filter(|path| path.is_file()),
        is_sample: false,
        settings: Arc::default(),
    }
}
