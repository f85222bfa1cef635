//! What comes of a search for a patch.

use std::fmt;

use jailbreak_repair::Patch;

pub enum FixOutcome {
    Fixed(Patch, Passed),
    /// With this patch every answer was right, until a test ran out of time.
    TooSlow(Patch),
    NotFound {
        /// The number of edits.
        tried: usize,
        /// Whether the time ran out before the edits did.
        is_cut_short: bool,
        /// The line of the edit that came nearest, if one corrected the
        /// counterexample and nearly all other failures.
        line: Option<usize>,
    },
    Unsupported(Unsupported),
}

/// The numbers of cases that a patched program has passed.
#[derive(Clone, Copy, Debug)]
pub struct Passed {
    pub dataset: u64,
    /// In the fresh search, which starts with the counterexamples.
    pub fresh_search: u64,
    /// `None` if there was no build with sanitizers.
    pub with_sanitizers: Option<u64>,
}

/// Why no search is possible. It displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsupported {
    Language,
    LongSource,
    NoSearch,
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Language => "it needs source in C, C++, Java or Python",
            Self::NoSearch => "a patch must pass a fresh search, which needs a reference, and a spec or a generator",
            Self::LongSource => "the source is over the limit of 64 kB",
        })
    }
}
