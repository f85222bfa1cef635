//! `jailbreak grade`: which wrong solutions a user's test set catches.

mod flags;
mod grading;
mod json;
mod scorecard;
mod text;
mod verdict;

use anyhow::Result;

pub use self::flags::Flags;
use self::grading::GradedSet;
use crate::cli::exit::Exit;
use crate::cli::flags::ThreadArgs;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set::{self, TestPaths};

pub fn execute(flags: &Flags) -> Result<Exit> {
    let groups = flags.constraints.read_groups()?;
    let found = test_set::find(&flags.paths)?;
    let tests: Vec<&TestPaths> = found.tests.iter().collect();
    let rules = flags
        .constraints
        .rules_for_tests(&tests, &flags.paths, groups.as_ref())?;
    ThreadArgs::default().start_pool()?;
    let programs = flags.limits.build_all(&flags.program, found.set()?)?;

    let spinner = progress::spinner("grading");
    let graded = GradedSet::grade(
        &tests,
        &rules,
        &programs,
        |file, skipped| spinner.suspend(|| terminal::note_skipped(file, skipped)),
        |status| spinner.set_message(status),
    )?;
    drop(spinner);

    if flags.json {
        terminal::say_json(&json::describe(&graded))?;
    } else {
        terminal::say(text::describe(&graded, &programs))?;
    }
    let exit = Exit::finding_if(graded.has_finding());
    Ok(exit.unless(found.doubts.into_iter().chain(graded.doubts)))
}
