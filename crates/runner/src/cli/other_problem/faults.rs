//! Finding the mutants and the boundaries that a set has to catch.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use jailbreak_batch::interrupt;
use jailbreak_custom::CustomProblem;
use jailbreak_custom::setting::{FaultSearch, ProblemVersion, Thoroughness};
use jailbreak_fuzz::grade::Gradable;
use jailbreak_fuzz::mutant::{Mutant, mutants_of};
use jailbreak_harness::{Budget, Program, parallel};
use jailbreak_package::Rules;

use crate::cli::flags::{LimitArgs, MutantArgs};
use crate::cli::terminal::{self, progress};

/// A package may have dozens of accepted solutions, and each takes seconds to
/// mutate.
const MOST_REFERENCES: usize = 3;

const OUT_OF_TIME: &str = "\
the search for inputs that fail the mutants ran out of time, so fewer of them \
count; --mutant-time allows more";

const NO_MUTANTS: &str = "\
no mutant of a right solution was found to fail, so little is known of the \
set's strength; mutants are made of C, C++, Java and Python";

pub struct RightSolutions {
    /// Those of the problem's references that are not among [`Self::accepted`].
    pub references: Vec<Program>,
    /// Those of `--accepted`.
    pub accepted: Vec<Program>,
}

impl RightSolutions {
    pub fn build(
        problem: &CustomProblem,
        limits: &LimitArgs,
        accepted: &[PathBuf],
    ) -> Result<Self> {
        ensure!(
            problem.has_reference(),
            "name a right solution with --reference"
        );
        let accepted_programs = super::build_all(problem, limits, accepted)?;
        let _spinner = progress::spinner("compiling the right solutions");
        let mut references = problem
            .jury
            .right_solutions(MOST_REFERENCES, interrupt::CANCEL)?;
        references.retain(|reference| {
            let mut paths = accepted.iter();
            !paths.any(|path| same_file::is_same_file(path, reference.origin()).unwrap_or(false))
        });
        for reference in &mut references {
            reference.choose_limits(problem.all_limits_for(reference));
        }
        Ok(Self {
            references,
            accepted: accepted_programs,
        })
    }

    pub fn first(&self) -> &Program {
        self.references.first().unwrap_or_else(|| &self.accepted[0])
    }

    /// Gives each group its faults, or else the whole problem.
    pub fn find_faults(&self, rules: &mut Rules<ProblemVersion>, flags: &MutantArgs) -> Result<()> {
        let spinner = progress::spinner("compiling mutants of the right solutions");
        let mutants = self.mutants(flags)?;
        let mut versions: Vec<_> = rules
            .groups
            .iter_mut()
            .map(|group| &mut group.constraints)
            .collect();
        if versions.is_empty() {
            versions.push(&mut rules.constraints);
        }
        let mut is_whole = true;
        for version in versions {
            let search = FaultSearch {
                mutants: &mutants,
                budget: Budget::new(flags.mutant_time),
                status: &|status| spinner.set_message(status),
                cancel: interrupt::CANCEL,
            };
            is_whole &= search.run(version)? == Thoroughness::Whole;
        }
        drop(spinner);
        terminal::warn_each((!is_whole).then_some(OUT_OF_TIME));
        Ok(())
    }

    fn mutants(&self, flags: &MutantArgs) -> Result<Vec<Arc<Mutant>>> {
        let programs = self.references.iter().chain(&self.accepted);
        let mutants: Vec<Vec<Mutant>> = parallel::try_map(programs, |program| {
            mutants_of(program, flags.count_for(program), interrupt::CANCEL)
        })?;
        Ok(mutants.into_iter().flatten().map(Arc::new).collect())
    }
}

/// A reason not to trust the result, if some inputs had to be left out.
pub fn doubt_about_inputs(rules: &Rules<ProblemVersion>) -> Option<String> {
    rules.all().find_map(ProblemVersion::omission)
}

/// The same, if mutants were wanted and none counts.
pub fn doubt_about_mutants(rules: &Rules<ProblemVersion>, flags: &MutantArgs) -> Option<String> {
    let mut faults = rules.all().flat_map(Gradable::known_faults);
    (flags.are_wanted() && !faults.any(|fault| fault.is_mutant())).then(|| NO_MUTANTS.into())
}
