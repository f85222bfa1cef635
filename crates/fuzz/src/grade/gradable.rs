//! What a problem adds to the grading of a test set.

use jailbreak_harness::{Cancel, Problem, Result, Run, Solution, Test};

/// A problem with known faults: wrong solutions that a good test set catches.
pub trait Gradable: Problem + Send {
    /// A handle that is cheap to clone.
    type Fault: KnownFault<Self::Test> + Clone + PartialEq + Send;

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

    /// The case, from 0, on which its run `failure` went wrong.
    fn failing_case(&self, failure: &Run) -> Option<usize> {
        failure.case
    }
}
