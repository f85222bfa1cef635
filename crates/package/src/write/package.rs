//! What goes into a problem package.

use std::time::Duration;

use jailbreak_harness::Limits;
use jailbreak_harness::table::Runs;

use super::file::PackageFile;
use super::submission::Submission;
use super::tool::Tool;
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
    pub name: String,
    pub credits: &'static str,
    pub source: &'static str,
    /// A text that is different for each version of the problem. The package's
    /// UUID is made from it.
    pub identity: String,
    /// In the format's [markup](Format::markup).
    pub statement: String,
    /// In LaTeX.
    pub solution_slides: &'static str,
    // These two are in Python.
    pub input_validator: Option<String>,
    /// With none, the package gets one that knows only the written answers.
    pub answer_validator: Option<&'static str>,
    /// Any further validators of an input.
    pub validators: Vec<Validator>,
    pub output_check: OutputCheck,
    /// A right solution, with its file name, unless the submissions have one.
    pub accepted: Option<PackageFile>,
}

pub enum Validator {
    Program(Tool),
    /// A script for `checktestdata`.
    Script(Vec<u8>),
}

pub enum OutputCheck {
    /// It has the flags for the ICPC format's default validator.
    Tokens(Vec<String>),
    Checker(Tool),
}

pub struct ScoredGroup<'a> {
    pub name: &'a str,
    pub points: Points,
    /// Its constraints, as a sentence in the format's markup.
    pub description: String,
    /// What holds the input validator to the group's constraints.
    pub validator_flags: Vec<String>,
}

impl Package<'_> {
    /// The flags for the format's default output validator.
    pub(super) fn comparison(&self) -> &[String] {
        match &self.problem.output_check {
            OutputCheck::Tokens(flags) => flags,
            OutputCheck::Checker(_) => &[],
        }
    }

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
