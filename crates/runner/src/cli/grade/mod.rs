//! `jailbreak grade`: which wrong solutions a user's test set catches.

mod custom;
mod flags;
mod grading;
mod json;
mod maps;
mod scorecard;
mod text;
mod verdict;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use jailbreak_harness::Program;
use jailbreak_package::problem::StoredTest;

pub use self::flags::Flags;
use self::grading::GradedSet;
use self::scorecard::Reportable;
use crate::cli::exit::Exit;
use crate::cli::{other_problem, terminal, test_set};

pub fn execute(flags: &Flags) -> Result<Exit> {
    let found = test_set::find(&test_paths(flags)?)?;
    match other_problem::parts_for(&found, &flags.source, &flags.constraints)? {
        Some(parts) => {
            custom::grade(flags, &parts, found).map_err(other_problem::with_offending_input)
        }
        None => maps::grade(flags, found),
    }
}

/// Those that are given, or else the tests of `--problem`.
fn test_paths(flags: &Flags) -> Result<Vec<PathBuf>> {
    if !flags.paths.is_empty() {
        return Ok(flags.paths.clone());
    }
    let tests = flags.source.parts(None)?.tests;
    let paths: Vec<PathBuf> = tests
        .iter()
        .filter_map(StoredTest::path)
        .map(Into::into)
        .collect();
    ensure!(
        !paths.is_empty(),
        "the problem has no tests; name those to grade"
    );
    Ok(paths)
}

/// Prints the result. `programs` are those that the set was graded with.
fn report<P: Reportable>(
    flags: &Flags,
    graded: GradedSet<'_, P>,
    programs: &[Program],
    doubts: Vec<String>,
) -> Result<Exit> {
    if flags.json {
        terminal::say_json(&json::describe(&graded))?;
    } else {
        terminal::say(text::describe(&graded, programs, &flags.source))?;
    }
    let exit = Exit::finding_if(graded.has_finding());
    Ok(exit.unless(doubts.into_iter().chain(graded.doubts)))
}
