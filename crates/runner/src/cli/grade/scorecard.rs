//! What one group of tests, or a whole set, catches and misses.

use anyhow::Result;
use jailbreak_builtin::faults::Fault;
use jailbreak_builtin::{Constraints, Coverage, Jailbreak, TestFile};
use jailbreak_fuzz::grade::{Catch, Grade, Miss, Target};
use jailbreak_harness::table::SavedTest;

use crate::interrupt;

pub struct Scorecard<'a> {
    /// The name of the group, or `None` for the whole set.
    pub group: Option<&'a str>,
    pub grade: Grade<'a, Jailbreak>,
    pub coverage: Coverage,
    /// The known faults that were not caught. This is filled in once every test
    /// has been graded.
    pub misses: Vec<Miss<Jailbreak>>,
    /// The name of each file, by its number in the grade.
    files: Vec<String>,
}

impl<'a> Scorecard<'a> {
    pub fn new(group: Option<&'a str>, grade: Grade<'a, Jailbreak>) -> Self {
        Self {
            group,
            grade,
            coverage: Coverage::default(),
            misses: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Grades one more file, and returns how many of its cases are not legal.
    pub fn add(&mut self, name: &str, saved: &SavedTest<TestFile>) -> Result<usize> {
        let number = self.files.len();
        self.files.push(name.into());
        self.coverage.add(&Coverage::measure(&saved.test));
        Ok(self.grade.add(number, saved, interrupt::CANCEL)?)
    }

    pub fn constraints(&self) -> &Constraints {
        self.grade.problem.constraints()
    }

    pub fn file_of(&self, catch: &Catch) -> &str {
        &self.files[catch.file]
    }

    /// The faults that no file within the constraints is known to expose. They
    /// do not count against the tests.
    pub fn unexposed(&self) -> Vec<&'static Fault> {
        self.misses
            .iter()
            .filter(|miss| miss.remedy.is_none())
            .map(|miss| miss.fault)
            .collect()
    }

    /// Whether the tests miss a program, or a fault that could be exposed.
    pub fn has_gap(&self) -> bool {
        self.misses.iter().any(|miss| miss.remedy.is_some())
            || self.grade.programs.iter().any(Target::is_uncaught)
    }
}
