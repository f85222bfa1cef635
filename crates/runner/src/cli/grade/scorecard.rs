//! What one group of tests, or a whole set, catches and misses.

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_fuzz::grade::{Catch, Gradable, Grade, Miss, Target};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::table::SavedTest;
use serde_json::Value;

/// What the result says of a problem's own faults.
pub trait Reportable: Gradable + Clone {
    /// Whether each fault that is caught gets a row, as a program does.
    const LISTS_CATCHES: bool;

    /// As a phrase.
    fn describe_constraints(&self) -> String;

    /// An indented line for each aspect.
    fn describe_coverage(coverage: &Self::Coverage) -> String;

    /// Each missed fault that can be exposed, and how to catch it.
    fn describe_misses(scorecard: &Scorecard<'_, Self>) -> String;

    fn describe_unexposed(faults: &[Self::Fault]) -> String;

    /// A phrase for each kind of fault that `scorecard` has, such as "3 of 5
    /// mutants".
    fn scores(scorecard: &Scorecard<'_, Self>) -> Vec<String>;

    /// A `stress` command, held to this version's constraints where it can be.
    fn constrain_search(&self, search: Replay) -> Replay {
        search
    }

    /// Adds its keys to the JSON `object` of a group, or of the whole set.
    fn complete_json(scorecard: &Scorecard<'_, Self>, object: &mut Value);
}

pub struct Scorecard<'a, P: Gradable> {
    /// The name of the group, or `None` for the whole set.
    pub group: Option<&'a str>,
    pub grade: Grade<'a, P>,
    pub coverage: P::Coverage,
    /// The known faults that were not caught. This is filled in once every test
    /// has been graded.
    pub misses: Vec<Miss<P>>,
    /// The name of each file, by its number in the grade.
    files: Vec<String>,
}

impl<'a, P: Gradable> Scorecard<'a, P> {
    pub fn new(group: Option<&'a str>, grade: Grade<'a, P>) -> Self {
        Self {
            group,
            grade,
            coverage: P::Coverage::default(),
            misses: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Grades one more file, and returns how many of its cases are not legal.
    pub fn add(&mut self, name: &str, saved: &SavedTest<P::Test>) -> Result<usize> {
        self.grade.problem.cover(&mut self.coverage, &saved.test)?;
        self.add_shared(name, saved)
    }

    /// The same for another group's file, which adds nothing to the coverage.
    pub fn add_shared(&mut self, name: &str, saved: &SavedTest<P::Test>) -> Result<usize> {
        let number = self.files.len();
        self.files.push(name.into());
        Ok(self.grade.add(number, saved, interrupt::CANCEL)?)
    }

    pub fn file_of(&self, catch: &Catch) -> &str {
        &self.files[catch.file]
    }

    pub fn miss_of(&self, fault: &P::Fault) -> Option<&Miss<P>> {
        self.misses.iter().find(|miss| miss.fault == *fault)
    }

    /// The faults that no file within the constraints is known to expose. They
    /// do not count against the tests.
    pub fn unexposed(&self) -> Vec<P::Fault> {
        self.misses
            .iter()
            .filter(|miss| miss.remedy.is_none())
            .map(|miss| miss.fault.clone())
            .collect()
    }

    /// Whether the tests miss a program, or a fault that could be exposed.
    pub fn has_gap(&self) -> bool {
        self.misses.iter().any(|miss| miss.remedy.is_some())
            || self.grade.programs.iter().any(Target::is_uncaught)
    }
}
