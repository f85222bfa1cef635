//! Which files a search tries, and in what order.

use jailbreak_gen::case_seed;
use jailbreak_harness::TestFile;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::themes::{self, Scope, Theme};

/// Themes with their weights. A search first tries each once, in order, and then draws them by weight.
pub type ThemeList = fn() -> Vec<(Theme, u32)>;

/// The list for `stress`. The cheapest come first, so that even a slow language has seen most kinds of file within
/// seconds. Small random maps find the most faults for their cost, so they get seven eighths of the weight.
fn themes() -> Vec<(Theme, u32)> {
    vec![
        (themes::sample::theme(), 0),
        (themes::corners::theme(), 0),
        (themes::smallest::theme(), 0),
        (themes::one_case::theme(), 1),
        (themes::tiny::theme(), 13),
        (themes::small::theme(), 26),
        (themes::junctions::theme(), 1),
        (themes::damaged::theme(), 26),
        (themes::thin::theme(), 1),
        (themes::changing_sizes::theme(), 13),
        (themes::equal_sizes::theme(), 13),
        (themes::word_sizes::theme(), 1),
        (themes::large_then_small::theme(), 1),
        (themes::largest_answers::theme(), 0),
        (themes::medium::theme(), 2),
        (themes::every_family::theme(), 1),
        (themes::halls::theme(), 1),
        (themes::limits::theme(), 1),
        (themes::growing::theme(), 1),
        (themes::lock_ups::theme(), 1),
        (themes::full::theme(&["detours"]), 0),
        (themes::full::theme(&["noise"]), 0),
        (themes::full::theme(&["doors"]), 0),
        (themes::full::theme(&["open"]), 0),
        (themes::full::theme(&["staircase"]), 0),
        (themes::full::theme(&["spiral", "snake", "maze"]), 0),
        (themes::full::theme(&[]), 1),
    ]
}

/// The files of a search, numbered from 0.
pub enum TestPlan {
    Given(TestFile),
    /// Endless files, each of which depends only on the scope, the seed and its number.
    Generated {
        themes: ThemeList,
        scope: Scope,
        seed: u64,
    },
}

impl TestPlan {
    /// The files of `stress`.
    pub fn generated(scope: Scope, seed: u64) -> Self {
        Self::Generated { themes, scope, seed }
    }

    pub(super) fn length(&self) -> usize {
        if matches!(self, Self::Given(_)) { 1 } else { usize::MAX }
    }

    /// File `number`, with a phrase for its contents. A generated one gets no further case once it has `cells` cells.
    pub(super) fn file(&self, number: usize, cells: usize) -> (TestFile, String) {
        let (themes, scope, seed) = match self {
            Self::Given(input) => return (input.clone(), "the given input".into()),
            Self::Generated { themes, scope, seed } => (themes, scope, case_seed(*seed, number as u64)),
        };
        let (themes, mut rng) = (themes(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let drawn =
            || themes.choose_weighted(&mut rng, |(_, weight)| *weight).expect("some weight is positive");
        let (theme, _) = themes.get(number).unwrap_or_else(drawn);
        (TestFile::new(theme.maps(scope, seed, cells)), theme.contents.clone())
    }

    /// Small files on which a mistake with line endings shows.
    pub(super) fn line_ending_probes(&self) -> Vec<TestFile> {
        let Self::Generated { scope, seed, .. } = self else { return Vec::new() };
        // A lost last character matters only if it was the way out, as it is in one of the corner cases.
        let files =
            [themes::small::theme(), themes::corners::theme()].map(|theme| theme.maps(scope, *seed, 1000));
        files.into_iter().filter(|maps| !maps.is_empty()).map(TestFile::new).collect()
    }
}

#[cfg(test)]
mod tests {
    use jailbreak_core::contest;

    use super::*;

    #[test]
    fn every_theme_gives_legal_files_within_the_scope() {
        for (size, families) in [("2-100", None), ("2", None), ("7x3", None), ("9-12", "maze".parse().ok())] {
            let scope = Scope { families, size: size.parse().unwrap() };
            for (theme, _) in themes() {
                let maps = theme.maps(&scope, 3, 100_000);
                assert!(
                    maps.len() <= contest::MAX_CASES && (size != "2-100" || !maps.is_empty()),
                    "{}",
                    theme.contents
                );
                for map in maps {
                    assert!(contest::is_legal(&map) && scope.contains(&map), "{}", theme.contents);
                }
            }
        }
    }
}
