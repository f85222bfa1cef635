//! Which faults a test set catches.

use jailbreak_core::{Map, contest};
use jailbreak_harness::{Cancel, Result, Run, Solution, TestFile};
use rayon::prelude::*;

use crate::coverage::Coverage;
use crate::faults::{CATALOGUE, Fault};

/// A wrong solution, which the set ought to catch.
pub struct Target<'a> {
    pub solution: &'a dyn Solution,
    /// Its entry in the catalogue, unless it is the user's own program.
    pub fault: Option<&'static Fault>,
    pub caught: Option<Catch>,
}

pub struct Catch {
    pub file: String,
    /// The case, from 1, if the failure is on a known one.
    pub case: Option<usize>,
    pub run: Run,
}

pub struct Grade<'a> {
    /// The catalogue, and then the programs.
    pub targets: Vec<Target<'a>>,
    pub coverage: Coverage,
}

impl<'a> Grade<'a> {
    /// A grade with no files yet, of the catalogue and of `programs`.
    pub fn new(programs: impl IntoIterator<Item = &'a dyn Solution>) -> Self {
        let faults =
            CATALOGUE.iter().map(|fault| Target { solution: fault, fault: Some(fault), caught: None });
        let programs = programs.into_iter().map(|solution| Target { solution, fault: None, caught: None });
        Self { targets: faults.chain(programs).collect(), coverage: Coverage::default() }
    }

    /// Runs every solution that is not yet caught on one more file. Returns how many of its cases are not legal.
    ///
    /// Those are left out, since a right solution may fail them too. A file of too many cases runs in parts.
    pub fn add(&mut self, file: &str, input: &TestFile, cancel: Cancel<'_>) -> Result<usize> {
        self.coverage.add(&Coverage::of(input));
        let legal: Vec<(usize, &Map)> =
            (1..).zip(&input.maps).filter(|(_, map)| contest::is_legal(map)).collect();
        for part in legal.chunks(contest::MAX_CASES) {
            let input = TestFile::new(part.iter().map(|&(_, map)| map.clone()).collect());
            let uncaught =
                self.targets.par_iter_mut().with_max_len(1).filter(|target| target.caught.is_none());
            uncaught.try_for_each(|target| -> Result<()> {
                let run = target.solution.run(&input, cancel.into())?;
                // A known fault prints as it goes, so its output shows where it stopped.
                let case = run.case.or(target.fault.map(|_| run.tokens().count()));
                let case = case.and_then(|case| Some(part.get(case)?.0));
                target.caught = (!run.passed()).then(|| Catch { file: file.into(), case, run });
                Ok(())
            })?;
        }
        Ok(input.maps.len() - legal.len())
    }

    /// The solutions that no file has caught.
    pub fn uncaught(&self) -> impl Iterator<Item = &Target<'a>> {
        self.targets.iter().filter(|target| target.caught.is_none())
    }
}
