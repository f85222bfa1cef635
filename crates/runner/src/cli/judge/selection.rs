//! Which problem and which tests the arguments name.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, ensure};
use jailbreak_files::input;
use jailbreak_package::problem::{Layout, ProblemParts, StoredTest, enclosing_package};

use super::flags::Flags;
use crate::cli::terminal;
use crate::cli::test_set::{self, Found, TestPaths};

pub struct Selection {
    /// The folder that `parts` are from, if any.
    pub folder: Option<PathBuf>,
    pub parts: ProblemParts,
    pub tests: Vec<StoredTest>,
    /// Those of `tests` that are files, with the sets that they are in.
    pub files: Found,
}

impl Selection {
    pub fn read(flags: &Flags) -> Result<Self> {
        let folder = problem_folder(flags);
        let parts = flags.problem.parts(folder.as_deref())?;
        let named = flags
            .tests
            .as_ref()
            .or(folder.as_ref())
            .context("name the tests")?;
        let (tests, files) = match &folder {
            Some(folder) if means_own_tests(named, folder, flags) => own_tests(&parts, folder)?,
            _ => tests_at(named, &parts)?,
        };
        Ok(Self {
            folder,
            parts,
            tests,
            files,
        })
    }

    /// Each test, with its entry in [`Self::files`] if it has one.
    pub fn tests_with_files(&self) -> Vec<(&StoredTest, Option<&TestPaths>)> {
        let mut files = self.files.tests.iter();
        let tests = self.tests.iter();
        tests
            .map(|test| (test, test.path().and_then(|_| files.next())))
            .collect()
    }
}

fn problem_folder(flags: &Flags) -> Option<PathBuf> {
    if let Some(folder) = &flags.problem.problem {
        return Some(folder.clone());
    }
    let tests = flags.tests.as_ref()?;
    enclosing_package(tests).or_else(|| tests.is_dir().then(|| tests.clone()))
}

/// Whether `path` stands for all the tests of the problem in `folder`. A folder
/// that is given only as tests may also hold inputs under less usual names.
fn means_own_tests(path: &Path, folder: &Path, flags: &Flags) -> bool {
    let is_problem = flags.problem.problem.is_some() || Layout::of_folder(folder) != Layout::Plain;
    is_problem && same_file::is_same_file(path, folder).unwrap_or(false)
}

fn own_tests(parts: &ProblemParts, folder: &Path) -> Result<(Vec<StoredTest>, Found)> {
    ensure!(
        !parts.tests.is_empty(),
        "{} holds no tests",
        input::name(folder)
    );
    let paths: Vec<PathBuf> = parts
        .tests
        .iter()
        .filter_map(StoredTest::path)
        .map(PathBuf::from)
        .collect();
    let mut files = test_set::find(&paths)?;
    files.doubts.extend_from_slice(&parts.doubts);
    if let Some(loss) = files.set()?.and_then(|set| set.missing_under(folder)) {
        terminal::note(loss);
    }
    Ok((parts.tests.clone(), files))
}

fn tests_at(path: &PathBuf, parts: &ProblemParts) -> Result<(Vec<StoredTest>, Found)> {
    let files = test_set::find(slice::from_ref(path))?;
    Ok((parts.tests_for(&files.tests), files))
}
