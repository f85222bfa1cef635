//! What one group of tests, or a whole set, catches and misses.

use jailbreak_fuzz::faults::Fault;
use jailbreak_fuzz::grade::{Grade, Miss, Target};

pub struct Scorecard<'a> {
    /// The name of the group, or `None` for the whole set.
    pub group: Option<&'a str>,
    pub grade: Grade<'a>,
    /// The known faults that were not caught. This is filled in once every test
    /// has been graded.
    pub misses: Vec<Miss>,
}

impl<'a> Scorecard<'a> {
    pub fn new(group: Option<&'a str>, grade: Grade<'a>) -> Self {
        Self {
            group,
            grade,
            misses: Vec::new(),
        }
    }

    /// The known faults that the tests should catch.
    pub fn faults(&self) -> impl Iterator<Item = &Target<'a>> {
        let targets = self.grade.targets.iter();
        targets.filter(|target| target.fault.is_some())
    }

    /// The user's programs that the tests should catch, in the order given.
    pub fn programs(&self) -> impl Iterator<Item = &Target<'a>> {
        let targets = self.grade.targets.iter();
        targets.filter(|target| target.fault.is_none())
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
            || self.programs().any(|program| program.caught.is_none())
    }
}
