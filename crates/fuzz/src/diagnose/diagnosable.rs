//! What a problem adds to a diagnosis.

use jailbreak_harness::{Problem, Result, SourceFile, SourceLine};

use super::cause::{Cause, CauseKind, GeneralCause};
use super::experiments::Experiments;

/// A problem whose failures can be explained. With no method of its own and
/// [`GeneralCause`] for its kinds, it gets the general causes.
pub trait Diagnosable: Problem + Sized {
    type Cause: CauseKind;

    /// Why the program is too slow on a large input.
    fn why_slow(_experiments: &mut Experiments<'_, Self>) -> Result<Option<Cause<Self::Cause>>> {
        Ok(None)
    }

    /// Whether the program expects another format of input.
    fn misread_input(
        _experiments: &mut Experiments<'_, Self>,
    ) -> Result<Option<Cause<Self::Cause>>> {
        Ok(None)
    }

    /// Whether it prints its answers in another format.
    fn misprinted_answers(
        _experiments: &mut Experiments<'_, Self>,
    ) -> Result<Option<Cause<Self::Cause>>> {
        Ok(None)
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
