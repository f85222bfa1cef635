//! What a problem adds to the search for a patch.

use jailbreak_harness::{Cancel, Described, Result};
use jailbreak_repair::{Hints, NoHints, ParsedSource};

use crate::diagnose::Diagnosable;

/// A problem whose solutions can be patched.
pub trait Fixable: Diagnosable {
    /// What makes the edits suit its solutions.
    const HINTS: &dyn Hints = &NoHints;

    /// Whether it can make new tests. If not, no patch is offered.
    fn can_search(&self) -> bool {
        true
    }

    /// A line near which a cause of this kind often lies.
    fn suspect_line(_kind: Self::Cause, _source: &ParsedSource) -> Option<usize> {
        None
    }

    /// A few quick tests for every edit, from the cheapest to the costliest.
    fn quick_tests(&self, cancel: Cancel<'_>) -> Result<Vec<Self::Test>>;

    /// The whole test set that a patch must pass.
    fn dataset(&self, cancel: Cancel<'_>) -> Result<Vec<Described<Self::Test>>>;

    /// The problem for a fresh search on a patched program, whatever the user's
    /// own search was limited to. `None` if this one will do.
    fn for_fresh_search(&self, _speed: LanguageSpeed) -> Option<Self> {
        None
    }
}

/// Whether a program's language gets more time than C++ by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanguageSpeed {
    Fast,
    Slow,
}
