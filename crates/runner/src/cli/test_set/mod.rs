//! A user's tests of Jailbreak: finding them, and reading them with their
//! answers.

mod answers;
mod groups_file;
pub mod test;

use std::path::PathBuf;

use anyhow::Result;
use jailbreak_builtin::{Constraints, Jailbreak};
use jailbreak_package::read;

pub use self::answers::{AnswerErrors, AnswerMismatch};
pub use self::groups_file::GroupsFile;
use crate::cli::terminal;

pub type Found = read::Found<Constraints>;
pub type Rules = jailbreak_package::Rules<Constraints>;
pub type Set = read::Set<Constraints>;
pub type TestPaths = read::TestPaths<Constraints>;

/// The tests at `paths`. It prints a note on what it leaves out on purpose.
pub fn find(paths: &[PathBuf]) -> Result<Found> {
    read::find_tests(paths, terminal::note)
}

/// Jailbreak under each of these constraints.
pub fn versions(rules: &Rules) -> jailbreak_package::Rules<Jailbreak> {
    let contest = Jailbreak::default();
    rules.map(|constraints| contest.constrained(constraints.clone()))
}

/// Why the known faults say nothing about some of the tests, if that is so.
pub fn why_no_known_faults(rules: &Rules) -> Option<String> {
    let too_large = rules
        .all()
        .find(|constraints| !constraints.allows_known_faults())?;
    Some(format!(
        "no known fault was tried at the size {}, since they are simulated \
         only for sides up to 100",
        too_large.size
    ))
}
