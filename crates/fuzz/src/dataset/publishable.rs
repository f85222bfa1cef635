//! What a problem adds to the writing of a dataset.

use jailbreak_harness::{Cancel, Result};
use jailbreak_package::manifest::OtherProblem;
use jailbreak_package::write::{ProblemFiles, ScoredGroup};
use jailbreak_package::{Group, Markup};
use serde::Serialize;

use super::draft::Draft;
use super::recipes::Recipes;
use super::settings::Dataset;

/// A problem whose tests can be written as a set, or as a package.
pub trait Publishable: Recipes + Clone {
    /// What a manifest records of one version of the problem.
    type Constraints: Serialize;

    fn recorded_constraints(&self) -> Self::Constraints;

    /// What a manifest adds for any problem but Jailbreak.
    fn other_problem(&self) -> Option<OtherProblem> {
        None
    }

    /// The text of its spec, which goes with a set in every format.
    fn spec_text(&self) -> Option<String> {
        None
    }

    /// A seed for the part of a set that has this `name`.
    fn seed_for(set_seed: u64, name: &str) -> u64;

    /// `test` as it is to be saved, once its answer has been confirmed.
    fn confirmed(&self, test: Self::Test, cancel: Cancel<'_>) -> Result<Self::Test>;

    /// The tests that a package shows to contestants. There is at least one.
    fn samples(&self, seed: u64, cancel: Cancel<'_>) -> Result<Vec<Draft<Self::Test>>>;

    /// `group` as a package has it.
    fn scored(group: &Group<Self>, markup: Markup) -> ScoredGroup<'_>;

    /// The statement and the programs of a package.
    fn problem_files(
        dataset: &Dataset<'_, Self>,
        samples: &[Self::Test],
        markup: Markup,
    ) -> Result<ProblemFiles>;
}
