//! A folder whose programs are named after their roles, such as `reference.py`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use jailbreak_files::{Record, input};

use super::layout::refusal;
use super::limits::ProblemLimits;
use super::listing::{self, programs_named};
use super::parts::{Checking, Convention, ProblemParts, sort_by_speed};
use super::stored_test::StoredTest;
use crate::constraints::Unknown;
use crate::read::{clearly_named_tests, package_limits};

pub(super) fn read(folder: &Path) -> Result<ProblemParts> {
    let entries = listing::entries(folder)?;
    if let Some(interactor) = programs_named(&entries, "interactor").first() {
        return Err(refusal(&interactor.path, "is interactive"));
    }
    let mut references = programs_named(&entries, "reference");
    sort_by_speed(&mut references);

    let found = clearly_named_tests::<Unknown>(folder)?;
    let mut tests = Vec::new();
    for paths in found.tests.iter().filter(|test| !is_a_result(&test.input)) {
        tests.push(StoredTest::from_paths(paths, Arc::default()).into_sample());
    }
    Ok(ProblemParts {
        references,
        generators: programs_named(&entries, "generator"),
        validators: programs_named(&entries, "validator"),
        checking: checking(folder, &entries)?,
        tests,
        limits: ProblemLimits {
            stated: package_limits::stated(folder),
            ..ProblemLimits::default()
        },
        doubts: found.doubts,
        ..ProblemParts::default()
    })
}

/// Whether one of our own commands saved `input`, as `stress` does with a
/// counterexample. Its answer may be from a reference that was wrong.
fn is_a_result(input: &Path) -> bool {
    let (Some(folder), Some(name)) = (input.parent(), input.file_name()) else {
        return false;
    };
    Record::load(folder).writer_of(name.as_ref()).is_some()
}

fn checking(folder: &Path, entries: &[PathBuf]) -> Result<Checking> {
    let is_polygon = folder.join("problem.xml").is_file();
    let checkers = programs_named(entries, if is_polygon { "check." } else { "checker" });
    let Some(checker) = checkers.first() else {
        return Ok(Checking::Tokens);
    };
    // DMOJ's checker is a module for its judge to import. Run as a script, it
    // would accept everything.
    if folder.join("init.yml").is_file() {
        return Ok(Checking::MissingChecker(checker.path.clone()));
    }
    ensure!(
        checkers.len() == 1,
        "{} has two checkers, {} and {}; remove one",
        input::name(folder),
        checker.name(),
        checkers[1].name()
    );
    Ok(Checking::Checkers(checkers, Convention::Testlib))
}
