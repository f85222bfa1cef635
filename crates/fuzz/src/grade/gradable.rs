//! What a problem adds to the grading of a test set.

use jailbreak_harness::{Cancel, Described, Problem, Result, Run, Solution, Test};

/// A problem with known faults: wrong solutions that a good test set catches.
pub trait Gradable: Problem + Send {
    /// A handle that is cheap to clone.
    type Fault: KnownFault<Self::Test> + Clone + PartialEq + Send + Sync;

    /// What some tests cover.
    type Coverage: Default + Send;

    /// Adds `test` to `coverage`.
    fn cover(&self, coverage: &mut Self::Coverage, test: &Self::Test) -> Result<()>;

    /// Those that can be tried within the problem's constraints.
    fn known_faults(&self) -> Vec<Self::Fault>;

    /// For each of `faults`, a legal test that exposes it, if one is found.
    fn exposing_tests(
        &self,
        faults: &[Self::Fault],
        cancel: Cancel<'_>,
    ) -> Result<Vec<Option<Self::Test>>>;
}

pub trait KnownFault<T: Test>: Solution<T> {
    /// Whether it is right, and only too slow.
    fn is_slow(&self) -> bool;

    /// The name and the purpose of a test that is added to expose it.
    fn test_against(&self) -> Described<String> {
        let name = self.name();
        Described::new(name.into(), format!("exposes the known fault {name}"))
    }

    /// The case, from 0, on which its run `failure` went wrong.
    fn failing_case(&self, failure: &Run) -> Option<usize> {
        failure.case
    }
}
