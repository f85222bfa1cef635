//! What a problem adds to a diagnosis.

use jailbreak_harness::{Cancel, Described, Problem, Result, SourceFile, SourceLine};

use super::cause::{Cause, CauseKind, GeneralCause};
use super::experiments::Experiments;
use super::{extra_output, growth};

/// A problem whose failures can be explained. With no method of its own and
/// [`GeneralCause`] for its kinds, it gets the general causes.
pub trait Diagnosable: Problem + Sized {
    type Cause: CauseKind;

    /// Whether a small input always means little work. That is not so where one
    /// number can ask for a billion steps.
    const SIZE_BOUNDS_WORK: bool = false;

    /// Legal tests to compare the `counterexample` with, each described as it
    /// completes "on ...". The first should be the statement's sample.
    fn other_tests(
        &self,
        _counterexample: &Self::Test,
        _cancel: Cancel<'_>,
    ) -> Result<Vec<Described<Self::Test>>> {
        Ok(Vec::new())
    }

    /// Why the program is too slow on a large input.
    fn why_slow(experiments: &mut Experiments<'_, Self>) -> Result<Option<Cause<Self::Cause>>> {
        growth::cause(experiments)
    }

    /// Whether the program expects another format of input.
    fn misread_input(
        _experiments: &mut Experiments<'_, Self>,
    ) -> Result<Option<Cause<Self::Cause>>> {
        Ok(None)
    }

    /// Whether it prints its answers in another format.
    fn misprinted_answers(
        experiments: &mut Experiments<'_, Self>,
    ) -> Result<Option<Cause<Self::Cause>>> {
        extra_output::cause(experiments)
    }

    /// The mistakes in its algorithm, the counterexample's first. This runs
    /// only if no everyday cause was found.
    fn algorithm_causes(
        _experiments: &mut Experiments<'_, Self>,
    ) -> Result<Vec<Cause<Self::Cause>>> {
        Ok(Vec::new())
    }

    /// Where a cause of this kind lies, if the source shows that.
    fn line_of(_kind: Self::Cause, _source: &SourceFile) -> Option<SourceLine> {
        None
    }

    /// A remedy in the problem's own terms, in place of the general one.
    fn remedy_for(_cause: GeneralCause) -> Option<&'static str> {
        None
    }

    /// Small inputs on which a mistake with line endings would show.
    fn line_ending_probes(&self, _seed: u64) -> Vec<Self::Input> {
        Vec::new()
    }
}
