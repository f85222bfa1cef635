//! What goes into a problem package.

use std::time::Duration;

use jailbreak_harness::Limits;
use jailbreak_harness::table::Runs;

use super::file::PackageFile;
use super::submission::Submission;
use crate::format::Format;
use crate::manifest::ListedTest;
use crate::points::Points;

/// The legacy format has no key for a time limit. Its tools take the slowest
/// accepted time, times a multiplier, and round that up to whole seconds. With
/// a multiplier of 1, that is this limit on any machine, and no other can be
/// set.
const LEGACY_TIME_LIMIT: Duration = Duration::from_secs(1);

pub struct Package<'a> {
    /// One that [has a statement](Format::has_statement).
    pub format: Format,
    pub limits: Limits,
    pub problem: ProblemFiles,
    pub groups: Vec<ScoredGroup<'a>>,
    pub tests: &'a [ListedTest],
    /// Each with its runs on those tests.
    pub submissions: Vec<(&'a Submission, &'a Runs)>,
}

/// What the problem itself supplies.
pub struct ProblemFiles {
    // These three go into YAML as they are.
    pub name: &'static str,
    pub credits: &'static str,
    pub source: &'static str,
    /// A text that is different for each version of the problem. The package's
    /// UUID is made from it.
    pub identity: String,
    /// In the format's [markup](Format::markup).
    pub statement: String,
    /// In LaTeX.
    pub solution_slides: &'static str,
    // These three are in Python.
    pub input_validator: String,
    pub answer_validator: &'static str,
    pub dmoj_checker: &'static str,
    /// A right solution, with its file name.
    pub accepted: PackageFile,
}

pub struct ScoredGroup<'a> {
    pub name: &'a str,
    pub points: Points,
    /// What holds the input validator to the group's constraints.
    pub validator_flags: Vec<String>,
}

impl Package<'_> {
    /// Whether it is a package of Kattis's type `scoring`.
    pub(super) fn is_scored(&self) -> bool {
        self.format == Format::Kattis && !self.groups.is_empty()
    }

    /// Whether it has the legacy version of the problem package format.
    pub(super) fn is_legacy(&self) -> bool {
        match self.format {
            Format::Kattis => self.limits.time == LEGACY_TIME_LIMIT,
            Format::Domjudge => true,
            _ => false,
        }
    }
}
