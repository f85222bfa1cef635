//! Which faults a test set catches.

use jailbreak_core::{Map, contest};
use rayon::prelude::*;

use crate::faults::{CATALOGUE, Fault};
use crate::{Coverage, Failure, RunOptions, Solution, Stop, TestFile};

/// A solution that the set ought to fail.
pub struct Candidate {
    /// Its name.
    pub name: String,
    /// Its entry in the catalogue, unless it is the user's own program.
    pub fault: Option<&'static Fault>,
    /// The first file that fails it.
    pub caught: Option<Catch>,
    solution: Box<dyn Solution>,
}

/// Where a candidate fails.
#[derive(Clone, Debug)]
pub struct Catch {
    /// The file's name.
    pub file: String,
    /// The case, from 1, unless only the whole file can be blamed.
    pub case: Option<usize>,
    /// How.
    pub failure: Failure,
}

/// A test set's score so far.
pub struct Grade {
    /// The catalogue, and then the programs.
    pub candidates: Vec<Candidate>,
    /// What the files cover.
    pub coverage: Coverage,
}

impl Grade {
    /// A grade with no files yet, of the catalogue and of these named programs.
    pub fn new(programs: Vec<(String, Box<dyn Solution>)>) -> Self {
        let faults = CATALOGUE.iter().map(|fault| Candidate {
            name: fault.name.into(),
            fault: Some(fault),
            caught: None,
            solution: Box::new(fault),
        });
        let programs = programs.into_iter().map(|(name, solution)| Candidate {
            name,
            fault: None,
            caught: None,
            solution,
        });
        Self { candidates: faults.chain(programs).collect(), coverage: Coverage::default() }
    }

    /// Runs on one more file every candidate that is still at large. Returns how many of its cases are not legal.
    ///
    /// Those earn no credit, since a right solution may fail them too. A file of too many cases runs in parts.
    pub fn add(&mut self, file: &str, input: &TestFile) -> Result<usize, Stop> {
        self.coverage.add(&Coverage::of(input));
        let legal: Vec<(usize, &Map)> =
            (1..).zip(&input.maps).filter(|(_, map)| contest::is_legal(map)).collect();
        for part in legal.chunks(contest::MAX_CASES) {
            let input = TestFile::new(part.iter().map(|&(_, map)| map.clone()).collect());
            let uncaught =
                self.candidates.par_iter_mut().with_max_len(1).filter(|candidate| candidate.caught.is_none());
            uncaught.try_for_each(|candidate| {
                candidate.caught = candidate.solution.check(&input, RunOptions::default())?.map(|failure| {
                    // A fault from the catalogue prints as it goes, so its output shows where it died.
                    let case = failure.case.or(candidate.fault.map(|_| failure.run.tokens().count()));
                    Catch { file: file.into(), case: case.and_then(|case| Some(part.get(case)?.0)), failure }
                });
                Ok(())
            })?;
        }
        Ok(input.maps.len() - legal.len())
    }
}
