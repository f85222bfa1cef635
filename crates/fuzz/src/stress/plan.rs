//! Which files a search tries, and in what order.

use jailbreak_gen::case_seed;
use jailbreak_harness::TestFile;

use crate::themes::{Scope, Theme};

/// Every theme once, cheapest first, so that even a slow language has seen most kinds of file within seconds.
const OPENING: &[Theme] = &[
    Theme::Sample,
    Theme::Corners,
    Theme::Smallest,
    Theme::OneCase,
    Theme::Tiny,
    Theme::Small,
    Theme::Junctions,
    Theme::Damaged,
    Theme::Thin,
    Theme::ChangingSizes,
    Theme::EqualSizes,
    Theme::WordSizes,
    Theme::LargeThenSmall,
    Theme::LargestAnswers,
    Theme::EveryFamily,
    Theme::Halls,
    Theme::Limits,
    Theme::Growing,
    Theme::LockUps,
    Theme::Full(&["detours"]),
    Theme::Full(&["noise"]),
    Theme::Full(&["doors"]),
    Theme::Full(&["open"]),
    Theme::Full(&["staircase"]),
    Theme::Full(&["spiral", "snake", "maze"]),
];

/// After the opening, most files are of small maps, which find the most faults for their cost...
const OFTEN: &[Theme] = &[
    Theme::Small,
    Theme::Damaged,
    Theme::ChangingSizes,
    Theme::Tiny,
    Theme::EqualSizes,
    Theme::Small,
    Theme::Damaged,
];

/// ...and every eighth is one of these.
const SELDOM: &[Theme] = &[
    Theme::Junctions,
    Theme::Medium,
    Theme::Thin,
    Theme::LargeThenSmall,
    Theme::Limits,
    Theme::WordSizes,
    Theme::Medium,
    Theme::OneCase,
    Theme::EveryFamily,
    Theme::Growing,
    Theme::Halls,
    Theme::Full(&[]),
    Theme::LockUps,
];

/// The files of a search, numbered from 0.
pub enum Plan {
    /// The user's own file.
    Given(TestFile),
    /// Endless files, each of which depends only on the scope, the seed and its number.
    Generated(Scope, u64),
}

impl Plan {
    /// How many files there are.
    pub(super) fn length(&self) -> usize {
        if matches!(self, Self::Given(_)) { 1 } else { usize::MAX }
    }

    /// File `number`, with a phrase for its contents. A generated one gets no further case once it has `cells` cells.
    pub(super) fn file(&self, number: usize, cells: usize) -> (TestFile, String) {
        let (scope, seed) = match self {
            Self::Given(input) => return (input.clone(), "the given input".into()),
            Self::Generated(scope, seed) => (scope, case_seed(*seed, number as u64)),
        };
        let theme = match number.checked_sub(OPENING.len()) {
            None => OPENING[number],
            Some(later) if later % 8 == 7 => SELDOM[later / 8 % SELDOM.len()],
            Some(later) => OFTEN[later % 8],
        };
        (TestFile::new(theme.maps_within(scope, seed, cells)), theme.contents())
    }

    /// Small files on which a mistake with line endings shows.
    pub(super) fn line_ending_probes(&self) -> Vec<TestFile> {
        let Self::Generated(scope, seed) = self else { return Vec::new() };
        // A lost last character matters only if it was the way out, as it is in one of the corner cases.
        let files = [Theme::Small, Theme::Corners].map(|theme| theme.maps_within(scope, *seed, 1000));
        files.into_iter().filter(|maps| !maps.is_empty()).map(TestFile::new).collect()
    }
}
