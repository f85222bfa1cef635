//! A dataset for a user's problem.

use std::path::PathBuf;

use anyhow::Result;
use jailbreak_custom::setting::{Fault, ProblemVersion, SetCoverage};
use jailbreak_fuzz::grade::Gradable;
use jailbreak_harness::text::counted;
use jailbreak_package::problem::{ProblemParts, StoredTest};

use super::flags::Flags;
use super::output::DatasetOutput;
use super::programs::Programs;
use super::text::DatasetText;
use crate::cli::exit::Exit;
use crate::cli::flags::ThreadArgs;
use crate::cli::other_problem::{self, RightSolutions, text};
use crate::cli::terminal;

pub fn execute(flags: &Flags) -> Result<Exit> {
    let parts = flags.source.parts(None)?;
    let subtasks = other_problem::subtasks(&parts, &flags.constraints, None)?;
    let inputs = [flags.program_paths(), files_of(&parts)].concat();
    let output = DatasetOutput::claim(flags.out.destination(), flags.format, &inputs)?;
    ThreadArgs::default().start_pool()?;
    let settings = flags.source.problem.patient_settings(flags.limits.cache());
    let problem = other_problem::load(&parts, &settings, flags.limits.given())?;
    let whole = problem.whole.clone();
    let mut rules = other_problem::versions(problem, &subtasks)?;

    let wrong = other_problem::build_all(&whole, &flags.limits, &flags.program)?;
    let solutions = RightSolutions::build(&whole, &flags.limits, &flags.accepted)?;
    solutions.find_faults(&mut rules, &flags.mutants)?;
    let limits = solutions.first().limits;
    if flags.format.has_statement() && flags.limits.time_limit.is_none() {
        let seconds = limits.time.as_secs_f64();
        terminal::note(format!(
            "the package's time limit is {seconds} s; --time-limit sets it"
        ));
    }
    // Only in a package must a reference keep to the limits.
    let mut right = solutions.references;
    right.retain(|_| flags.format.has_statement());
    right.extend(solutions.accepted);
    let programs = Programs::new(wrong, right, flags.format, limits)?;

    let exit = super::write(flags, &rules, limits, &programs, output)?;
    terminal::warn_each(whole.warnings());
    terminal::warn_each(other_problem::doubt_about_mutants(&rules, &flags.mutants));
    Ok(exit.unless(other_problem::doubt_about_inputs(&rules)))
}

/// Those that the new set must not replace.
fn files_of(parts: &ProblemParts) -> Vec<PathBuf> {
    let programs = parts.tools().map(|file| file.path.as_path());
    let samples = parts.tests.iter().filter(|test| test.is_sample);
    let paths = programs
        .chain(parts.spec.as_deref())
        .chain(samples.filter_map(StoredTest::path));
    paths.map(PathBuf::from).collect()
}

impl DatasetText for ProblemVersion {
    fn describe_coverage(coverage: &SetCoverage) -> String {
        text::coverage(coverage)
    }

    fn describe_constraints(&self) -> String {
        text::constraints(self)
    }

    fn describe_whole(&self) -> String {
        String::new()
    }

    fn describe_faults(&self, unexposed: &[Fault]) -> String {
        let mut faults = self.known_faults();
        faults.retain(|fault| !unexposed.contains(fault));
        let mutants = faults.iter().filter(|fault| fault.is_mutant()).count();
        let boundaries = faults.len() - mutants;
        format!(
            "Its tests fail {} of the right solutions, and reach {}.\n{}",
            counted(mutants, "mutant"),
            counted(boundaries, "bound"),
            text::out_of_reach(unexposed)
        )
    }
}
