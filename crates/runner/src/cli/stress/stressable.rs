//! What `stress` needs to know of a problem, beyond what the engine does.

use anyhow::Result;
use jailbreak_fuzz::Trial;
use jailbreak_fuzz::fix::Fixable;
use jailbreak_fuzz::search::Finding;
use jailbreak_fuzz::shrink::Counterexample;
use jailbreak_fuzz::stress::Explanation;
use jailbreak_harness::{ChosenLimits, Program};
use serde_json::Value;

use super::result::StressResult;

pub trait Stressable: Fixable {
    /// A summary of the tests that have passed.
    type Coverage: Coverage<Self::Test>;

    /// What [`Fixable::dataset`] gives, as a noun phrase.
    const DATASET: &str;

    /// The limits that the problem itself puts on `program`.
    fn limits(&self, _program: &Program) -> ChosenLimits {
        ChosenLimits::default()
    }

    /// Whether a search could have made `test`. Only such a counterexample is
    /// tried again before the next search.
    fn could_generate(&self, test: &Self::Test) -> bool;

    /// Whether a later search could want to try this counterexample again.
    fn is_worth_remembering(&self, _test: &Self::Test) -> bool {
        true
    }

    /// A sentence on why the tests of a patch show less than they seem to.
    fn caveat_on_patch(&self) -> Option<&'static str> {
        None
    }

    /// Why the tests that passed are too weak to call that a pass.
    fn doubt(_result: &StressResult<'_, Self>) -> Option<String> {
        None
    }

    /// Lines for standard error.
    fn remarks(result: &StressResult<'_, Self>) -> Remarks;

    fn describe_pass(result: &StressResult<'_, Self>) -> PassText;

    /// The input, and what was expected and printed.
    fn describe_counterexample(&self, explanation: &Explanation<Self>) -> Result<String>;

    /// Where the `counterexample` is from, as it completes "found ...".
    fn describe_finding(
        finding: &Finding<Self::Test>,
        counterexample: &Counterexample<Self::Test>,
    ) -> String;

    /// Adds its own keys to the JSON of `result`, and to `failure` in that.
    fn complete_json(result: &StressResult<'_, Self>, object: &mut Value);
}

pub trait Coverage<T>: Default + Send {
    /// That of one test.
    fn measure(passed: &Trial<T>) -> Self;

    fn add(&mut self, other: &Self);
}

#[derive(Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// It is printed last of all.
    pub closing_note: Option<String>,
}

/// The parts of the report of a pass that depend on the problem.
pub struct PassText {
    /// Lines on what was tried.
    pub coverage: String,
    /// A phrase on what the build with sanitizers was given, if there is more to
    /// say than how many cases.
    pub sanitized: Option<String>,
    /// A phrase on whether speed was tested.
    pub speed: String,
    /// A sentence on how to test more.
    pub advice: &'static str,
}
