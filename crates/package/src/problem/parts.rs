//! What a problem is made of, whatever the layout of its folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jailbreak_files::input;
use jailbreak_harness::Language;

use super::constants::Constants;
use super::expectation::Expectation;
use super::limits::ProblemLimits;
use super::stored_test::{StoredTest, TestSettings};
use crate::points::Points;

#[derive(Clone, Default)]
pub struct ProblemParts {
    /// Right solutions, the most suitable first.
    pub references: Vec<ProgramFile>,
    /// Whether those are known to pass within the limits, as a brute force
    /// need not.
    pub are_references_accepted: bool,
    /// The file that states the layout and the constraints of an input.
    pub spec: Option<PathBuf>,
    pub generators: Vec<ProgramFile>,
    pub validators: Vec<ProgramFile>,
    /// What exit status they accept an input with.
    pub validator_convention: Convention,
    pub checking: Checking,
    /// The samples come first.
    pub tests: Vec<StoredTest>,
    /// For an input that is not one of the problem's own.
    pub settings: Arc<TestSettings>,
    pub limits: ProblemLimits,
    pub groups: Vec<ScoredGroup>,
    pub submissions: Vec<Submission>,
    /// These matter only when the submissions are judged.
    pub submission_warnings: Vec<String>,
    /// Where its programs find headers such as `testlib.h`.
    pub header_folders: Vec<PathBuf>,
    pub constants: Constants,
    /// What looks like a test and was left out.
    pub doubts: Vec<String>,
    pub warnings: Vec<String>,
}

/// A source file, an executable, or a folder that is one program.
#[derive(Clone, Debug)]
pub struct ProgramFile {
    pub path: PathBuf,
    /// The language that the problem runs it in, where its name implies
    /// another. That other is used if this one is not installed.
    pub language: Option<&'static Language>,
}

impl ProgramFile {
    pub fn name(&self) -> String {
        input::name(&self.path)
    }
}

impl From<PathBuf> for ProgramFile {
    fn from(path: PathBuf) -> Self {
        Self {
            path,
            language: None,
        }
    }
}

/// How a checker or a validator is called, and how it gives its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Convention {
    #[default]
    Testlib,
    Icpc,
}

/// What decides whether an output is right.
#[derive(Clone, Default)]
pub enum Checking {
    /// The [rules](TestSettings::token_rules) of its test.
    #[default]
    Tokens,
    /// Every one of these must accept it.
    Checkers(Vec<ProgramFile>, Convention),
    /// Several outputs may be right, as the file at this path says, but there
    /// is no checker to run.
    MissingChecker(PathBuf),
}

/// The tests under one folder, which earn points together.
#[derive(Clone, Debug)]
pub struct ScoredGroup {
    pub name: String,
    pub points: Points,
    pub aggregation: Aggregation,
    /// An absolute path.
    pub folder: PathBuf,
    /// It earns nothing unless the tests under these folders pass as well.
    pub required_folders: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregation {
    AllOrNothing,
    /// Each test earns an equal share.
    PerTest,
    /// The same, but only for the tests before the first that fails.
    UpToFirstFailure,
}

/// One of a jury's example solutions.
#[derive(Clone)]
pub struct Submission {
    pub program: ProgramFile,
    pub expectation: Expectation,
}

/// Puts the languages that run fastest first, and unknown ones last.
pub(super) fn sort_by_speed(programs: &mut [ProgramFile]) {
    programs.sort_by_key(|program| time_factor(&program.path));
}

fn time_factor(path: &Path) -> u32 {
    Language::of_file(path).map_or(u32::MAX, |language| language.limits.time_factor)
}
