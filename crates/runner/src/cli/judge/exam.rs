//! The tests by which the programs are judged, ready to be loaded one at a
//! time.

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_custom::Jury;
use jailbreak_harness::Test;
use jailbreak_harness::table::SavedTest;
use jailbreak_package::problem::StoredTest;

use crate::cli::test_set::{TestPaths, test};

/// A test that a right program can be expected to pass.
#[derive(Clone, Copy)]
pub struct FairTest<'a> {
    pub stored: &'a StoredTest,
    /// `None` if its input is not a file.
    pub paths: Option<&'a TestPaths>,
    /// Whether it is a test of Jailbreak, whose answer files agree with the
    /// built-in solvers.
    pub is_jailbreak: bool,
}

pub struct Exam<'a> {
    pub jury: Jury,
    pub tests: Vec<FairTest<'a>>,
}

impl Exam<'_> {
    /// A warning, if the checker seems to accept any output.
    pub fn doubt_about_checker(&self) -> Result<Option<String>> {
        let Some(checked) = self.tests.iter().find(|test| !test.is_jailbreak) else {
            return Ok(None);
        };
        let test = self.jury.load(checked.stored, interrupt::CANCEL)?;
        Ok(self.jury.doubt_about_checker(&test, interrupt::CANCEL))
    }

    pub fn load(&self, index: usize) -> Result<SavedTest<Box<dyn Test>>> {
        let fair = self.tests[index];
        if let Some(paths) = fair.paths.filter(|_| fair.is_jailbreak) {
            let (saved, _) = test::read(paths, |_, _| {})?;
            return Ok(SavedTest {
                test: Box::new(saved.test),
                bytes: saved.bytes,
            });
        }
        let test: Box<dyn Test> = Box::new(self.jury.load(fair.stored, interrupt::CANCEL)?);
        Ok(test.into())
    }
}
