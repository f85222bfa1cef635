//! Searching for a test that exposes each mutant and each boundary. One that
//! none does may be harmless or out of reach, so it does not count.
//!
//! The search takes no seed, so that `grade` counts what `dataset` has counted.

use std::sync::Arc;

use jailbreak_fuzz::Status;
use jailbreak_fuzz::mutant::Mutant;
use jailbreak_harness::{Budget, Cancel, Result, Solution, parallel};
use jailbreak_spec::Scale::{self, AllMaximum, Medium, Minimum, Small, Tiny};
use jailbreak_spec::{Style, Theme};

use super::faults::{Fault, Flaw};
use super::inputs::Source;
use super::version::ProblemVersion;
use crate::test::CustomTest;

/// Inputs are made, and then tried, so many at a time.
const BATCH: usize = 16;

// The batches of small inputs before the large ones, and in all. A mutant in a
// slow language takes far longer to start, and so gets fewer.
const FIRST_BATCHES: usize = 3;
const BATCHES: usize = 16;
const BATCHES_IN_SLOW_LANGUAGE: usize = 6;

// Inputs have these scales in turn, in the first batches and then in the rest.
// What is left by then is mostly harmless, and so has to pass every input.
const FIRST_SCALES: [Scale; 8] = [Tiny, Small, Medium, Tiny, Medium, Small, Minimum, Medium];
const LATER_SCALES: [Scale; 2] = [Tiny, Small];

/// A few values can describe much work, as the sides of a grid do. An input with
/// a greater size than this is left out of the later batches.
const LATER_SIZE: i128 = 1000;

const LARGE_STYLES: [Style; 3] = [Style::Uniform, Style::Greatest, Style::Extremes];

pub struct FaultSearch<'a> {
    pub mutants: &'a [Arc<Mutant>],
    /// Mutants are given up when this is spent. Boundaries cost little.
    pub budget: Budget<'a>,
    pub status: Status<'a>,
    pub cancel: Cancel<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    Whole,
    OutOfTime,
}

/// The inputs that are tried together.
#[derive(Clone, Copy)]
enum Batch {
    /// It has its number, from 0.
    Small(usize),
    Large,
    /// In each, only one size is large.
    Lopsided,
}

impl FaultSearch<'_> {
    /// Gives `problem` its faults.
    pub fn run(&self, problem: &mut ProblemVersion) -> Result<Thoroughness> {
        let mutants = self.mutants.iter().cloned().map(Flaw::Mutant);
        let boundaries = problem
            .written_spec()
            .into_iter()
            .flat_map(Flaw::for_boundaries);
        let mut faults: Vec<Fault> = mutants
            .chain(boundaries)
            .map(|flaw| Fault {
                flaw,
                witness: None,
            })
            .collect();

        let mut batches: Vec<Batch> = (0..BATCHES).map(Batch::Small).collect();
        batches.splice(
            FIRST_BATCHES..FIRST_BATCHES,
            [Batch::Large, Batch::Lopsided],
        );
        let mut thoroughness = Thoroughness::Whole;
        for (done, &batch) in batches.iter().enumerate() {
            let percent = 100 * done / batches.len();
            (self.status)(format!(
                "looking for inputs that fail the mutants: {percent}%"
            ));
            let mut open: Vec<&mut Fault> = faults.iter_mut().collect();
            open.retain(|fault| fault.witness.is_none() && batch.is_for(&fault.flaw));
            if open.iter().any(|fault| self.gives_up(fault)) {
                thoroughness = Thoroughness::OutOfTime;
                open.retain(|fault| !self.gives_up(fault));
            }
            if !open.is_empty() {
                let tests = batch.tests(problem, self.cancel)?;
                parallel::try_for_each(open, |fault| self.try_on(&tests, fault))?;
            }
        }

        // A boundary is kept in any case, so that the user is told of it.
        faults.retain(|fault| fault.witness.is_some() || !fault.is_mutant());
        problem.faults = faults;
        Ok(thoroughness)
    }

    fn gives_up(&self, fault: &Fault) -> bool {
        fault.is_mutant() && self.budget.is_spent()
    }

    fn try_on(&self, tests: &[CustomTest], fault: &mut Fault) -> Result<()> {
        for test in tests {
            if self.gives_up(fault) {
                break;
            }
            if fault.run(test, self.cancel.into())?.verdict.is_failure() {
                fault.witness = Some(test.clone());
                break;
            }
        }
        Ok(())
    }
}

impl Batch {
    fn is_for(self, flaw: &Flaw) -> bool {
        match (self, flaw) {
            (_, Flaw::Boundary(_)) => true,
            (Self::Large, Flaw::Mutant(mutant)) => mutant.lacks_capacity(),
            (Self::Lopsided, Flaw::Mutant(_)) => false,
            (Self::Small(number), Flaw::Mutant(mutant)) => {
                number < BATCHES_IN_SLOW_LANGUAGE || !mutant.has_slow_language()
            }
        }
    }

    fn tests(self, problem: &ProblemVersion, cancel: Cancel<'_>) -> Result<Vec<CustomTest>> {
        let sources: Vec<(usize, Source)> = match self {
            Self::Small(number) => (number * BATCH..(number + 1) * BATCH)
                .map(|index| (index, small_source(problem, index)))
                .collect(),
            Self::Large => {
                let themes = LARGE_STYLES.map(|style| Theme::new(AllMaximum, style));
                themes.into_iter().map(Source::Theme).enumerate().collect()
            }
            Self::Lopsided => {
                let themes = problem.lopsided_themes().into_iter();
                themes.map(Source::Theme).enumerate().collect()
            }
        };
        let mut tests = parallel::try_filter_map(sources, |(index, source)| {
            let seed = match source {
                Source::Generators(_) => 0,
                _ => index as u64,
            };
            problem.make_test(source, seed, cancel)
        })?;
        if matches!(self, Self::Small(FIRST_BATCHES..)) {
            tests.retain(has_only_small_sizes);
        }
        Ok(tests)
    }
}

fn has_only_small_sizes(test: &CustomTest) -> bool {
    test.input.spec_origin().is_none_or(|made| {
        let mut sizes = made.coverage.sizes();
        sizes.all(|size| size.most.units <= LATER_SIZE)
    })
}

/// Generators take every other turn. Every third input from a spec has a style
/// of its own.
fn small_source(problem: &ProblemVersion, index: usize) -> Source {
    let has_generators = !problem.whole.generators.all.is_empty();
    match (problem.spec(), has_generators) {
        (None, _) => Source::Generators(index),
        (Some(_), true) if index % 2 == 1 => Source::Generators(index / 2),
        (Some(_), _) => {
            let turn = if has_generators { index / 2 } else { index };
            let style = match turn % 3 {
                0 => Style::ALL[turn / 3 % Style::ALL.len()],
                _ => Style::Varied,
            };
            let scales: &[Scale] = if index < FIRST_BATCHES * BATCH {
                &FIRST_SCALES
            } else {
                &LATER_SCALES
            };
            Source::ThemeIfLegal(Theme::new(scales[turn % scales.len()], style))
        }
    }
}
