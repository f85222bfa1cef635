//! A folder whose programs are named after their roles, such as `reference.py`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use jailbreak_files::{Record, input};

use super::layout::refusal;
use super::limits::ProblemLimits;
use super::listing::{self, programs_called, programs_starting};
use super::parts::{Checking, Convention, ProblemParts, sort_by_speed};
use super::stored_test::StoredTest;
use crate::constraints::Unknown;
use crate::read::{clearly_named_tests, package_limits};

/// It marks a package from Polygon.
pub(super) const POLYGON_FILE: &str = "problem.xml";

pub(super) fn read(folder: &Path) -> Result<ProblemParts> {
    let entries = listing::entries(folder)?;
    if let Some(interactor) = programs_called(&entries, "interactor").first() {
        return Err(refusal(&interactor.path, "is interactive"));
    }
    let mut references = programs_called(&entries, "reference");
    sort_by_speed(&mut references);

    let mut doubts = Vec::new();
    let tests = tests_in(folder, &mut doubts)?;
    Ok(ProblemParts {
        references,
        generators: programs_starting(&entries, "generator"),
        validators: programs_called(&entries, "validator"),
        checking: checking(folder, &entries)?,
        tests: tests.into_iter().map(StoredTest::into_sample).collect(),
        limits: ProblemLimits {
            stated: package_limits::stated(folder),
            ..ProblemLimits::default()
        },
        doubts,
        ..ProblemParts::default()
    })
}

/// The tests anywhere under `folder`. What looks like one and is left out is
/// added to `doubts`.
pub(super) fn tests_in(folder: &Path, doubts: &mut Vec<String>) -> Result<Vec<StoredTest>> {
    let found = clearly_named_tests::<Unknown>(folder)?;
    doubts.extend(found.doubts);
    let tests = found.tests.iter().filter(|test| !is_a_result(&test.input));
    Ok(tests
        .map(|paths| StoredTest::from_paths(paths, Arc::default()))
        .collect())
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
    let is_polygon = folder.join(POLYGON_FILE).is_file();
    let checkers = programs_called(entries, if is_polygon { "check" } else { "checker" });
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
