//! Which faults a test set catches.

use jailbreak_core::Map;
use jailbreak_harness::replay::print_command;
use jailbreak_harness::table::Test;
use jailbreak_harness::{Cancel, LineEndings, Result, Run, Solution, TestFile};
use rayon::prelude::*;

use crate::constraints::Constraints;
use crate::coverage::Coverage;
use crate::faults::{Exposures, Fault};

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
    /// The faults, and then the programs.
    pub targets: Vec<Target<'a>>,
    pub constraints: Constraints,
    pub coverage: Coverage,
}

/// A fault that no file has caught.
pub struct Miss {
    pub fault: &'static Fault,
    /// A file within the constraints that would catch it, if one is known.
    pub remedy: Option<TestFile>,
}

impl Miss {
    /// A shell command that gives a file which catches the fault.
    pub fn command(&self, constraints: &Constraints) -> Option<String> {
        /// More cells than this make too long a command.
        const MOST_CELLS: usize = 600;
        Some(match self.remedy.as_ref()? {
            input if input.maps == self.fault.example() => self.fault.example_command(),
            input if input.area() <= MOST_CELLS => print_command(input),
            _ => format!("jailbreak dataset{}", constraints.flags()),
        })
    }
}

impl<'a> Grade<'a> {
    /// A grade with no files yet. It has no faults if the constraints do not
    /// allow them to be tried.
    pub fn new(
        faults: impl IntoIterator<Item = &'static Fault>,
        programs: impl IntoIterator<Item = &'a dyn Solution>,
        constraints: Constraints,
    ) -> Self {
        let faults = faults
            .into_iter()
            .filter(|_| constraints.allows_known_faults());
        let faults = faults.map(|fault| Target {
            solution: fault,
            fault: Some(fault),
            caught: None,
        });
        let programs = programs.into_iter().map(|solution| Target {
            solution,
            fault: None,
            caught: None,
        });
        Self {
            targets: faults.chain(programs).collect(),
            constraints,
            coverage: Coverage::default(),
        }
    }

    /// Runs every solution that is not yet caught on one more file. Returns how
    /// many of its cases are not allowed.
    ///
    /// Those are left out, since a right solution may fail them too. A file of
    /// too many cases runs in parts.
    pub fn add(&mut self, file: &str, test: &Test, cancel: Cancel<'_>) -> Result<usize> {
        self.coverage.add(&Coverage::of(&test.input));
        self.run_some(|_| true, file, test, cancel)
    }

    /// The same for only the chosen targets, and with nothing added to the
    /// coverage.
    pub(crate) fn run_some(
        &mut self,
        is_chosen: impl Fn(&Target<'_>) -> bool + Sync,
        file: &str,
        Test { input, bytes }: &Test,
        cancel: Cancel<'_>,
    ) -> Result<usize> {
        let allowed: Vec<(usize, &Map)> = (1..)
            .zip(&input.maps)
            .filter(|(_, map)| self.constraints.allows(map))
            .collect();
        for part in allowed.chunks(self.constraints.cases) {
            let input = TestFile::new(part.iter().map(|&(_, map)| map.clone()).collect());
            // A program gets the user's own bytes, unless they hold more than
            // this part in the contest's format.
            let has_program = self.uncaught().any(|target| target.fault.is_none());
            let is_this_part =
                |bytes: &&Vec<u8>| words(bytes).eq(words(&input.text(LineEndings::Contest)));
            let bytes = bytes
                .as_ref()
                .filter(|_| has_program)
                .filter(is_this_part)
                .cloned();
            let test = Test { input, bytes };
            let targets = self.targets.par_iter_mut().with_max_len(1);
            let uncaught = targets.filter(|target| target.caught.is_none() && is_chosen(target));
            uncaught.try_for_each(|target| -> Result<()> {
                let run = test.run(target.solution, cancel.into())?;
                // A known fault prints as it goes, so its output shows where it
                // stopped.
                let case = run.case.or(target.fault.map(|_| run.tokens().count()));
                let case = case.and_then(|case| Some(part.get(case)?.0));
                target.caught = run.verdict.is_failure().then(|| Catch {
                    file: file.into(),
                    case,
                    run,
                });
                Ok(())
            })?;
        }
        Ok(input.maps.len() - allowed.len())
    }

    /// The solutions that no file has caught.
    pub fn uncaught(&self) -> impl Iterator<Item = &Target<'a>> {
        self.targets.iter().filter(|target| target.caught.is_none())
    }

    /// Searches for a file that exposes each fault that is not caught.
    pub fn misses(&self, exposures: &Exposures, cancel: Cancel<'_>) -> Result<Vec<Miss>> {
        let faults: Vec<&Fault> = self.uncaught().filter_map(|target| target.fault).collect();
        let remedies = exposures.find(&faults, &self.constraints, cancel)?;
        Ok(faults
            .into_iter()
            .zip(remedies)
            .map(|(fault, remedy)| Miss { fault, remedy })
            .collect())
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}
