//! Which files a search tries, and in what order.

use jailbreak_core::contest;
use jailbreak_gen::case_seed;
use jailbreak_harness::TestFile;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::themes::{self, Scope, Theme};

/// Themes with their weights. A search first tries each once, in order, and
/// then draws them by weight.
///
/// Small random maps find the most faults for their cost, so they come first
/// and get seven eighths of the weight. The full file that is slowest for most
/// slow algorithms is next.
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
        (themes::full::theme(&["detours"]), 0),
        (themes::thin::theme(), 1),
        (themes::changing_sizes::theme(), 13),
        (themes::equal_sizes::theme(), 13),
        (themes::word_sizes::theme(), 1),
        (themes::large_then_small::theme(), 1),
        (themes::late_growth::theme(3), 1),
        (themes::largest_answers::theme(), 0),
        (themes::medium::theme(), 2),
        (themes::every_family::theme(), 1),
        (themes::halls::theme(), 1),
        (themes::limits::theme(), 1),
        (themes::growing::theme(), 1),
        (themes::lock_ups::theme(), 1),
        (themes::full::theme(&["noise"]), 0),
        (themes::full::theme(&["doors"]), 0),
        (themes::full::theme(&["open"]), 0),
        (themes::full::theme(&["staircase"]), 0),
        (themes::full::theme(&["spiral", "snake", "maze"]), 0),
        (themes::full::theme(&[]), 1),
    ]
}

/// The files of a search, numbered from 0: the given ones, and then any
/// generated ones.
#[derive(Default)]
pub struct TestPlan {
    /// Each with a phrase for its contents.
    pub given: Vec<(TestFile, String)>,
    /// How many more times to go through the given files.
    pub repeats: usize,
    pub generated: Option<Generated>,
}

/// Endless files, each of which depends only on the scope, the seed and its
/// number.
pub struct Generated {
    pub scope: Scope,
    pub seed: u64,
}

impl TestPlan {
    /// The files of `stress`.
    pub fn generated(scope: Scope, seed: u64) -> Self {
        Self {
            generated: Some(Generated { scope, seed }),
            ..Self::default()
        }
    }

    /// A plan of those `earlier` counterexamples that are within this one's
    /// scope. Given files or families leave none.
    pub fn of_earlier(&self, earlier: impl FnOnce() -> Vec<TestFile>) -> Option<Self> {
        let scope = &self
            .generated
            .as_ref()
            .filter(|generated| generated.scope.families.is_none())?
            .scope;
        let allowed = earlier()
            .into_iter()
            .filter(|input| input.maps.iter().all(|map| scope.constraints.allows(map)));
        let given: Vec<_> = allowed
            .map(|input| (input, "an earlier counterexample".into()))
            .collect();
        (!given.is_empty()).then(|| Self {
            given,
            ..Self::default()
        })
    }

    /// Whether it has the slowest kinds of full file, without which a pass says
    /// nothing about speed.
    pub fn tests_speed(&self) -> bool {
        let side = *contest::SIDES.end();
        let is_whole = |scope: &Scope| {
            scope.families.is_none() && scope.constraints.size.largest() == (side, side)
        };
        self.generated
            .as_ref()
            .is_some_and(|generated| is_whole(&generated.scope))
    }

    fn given_runs(&self) -> usize {
        self.given.len() * (self.repeats + 1)
    }

    /// How many files a solution must pass however short the search is: all
    /// that are given, and one of each theme.
    pub(super) fn required(&self) -> usize {
        self.given_runs() + self.generated.as_ref().map_or(0, |_| themes().len())
    }

    pub(super) fn length(&self) -> usize {
        if self.generated.is_some() {
            usize::MAX
        } else {
            self.given_runs()
        }
    }

    /// File `number`, with a phrase for its contents. A generated one gets no
    /// further case once it has `cells` cells.
    pub(super) fn file(&self, number: usize, cells: usize) -> (TestFile, String) {
        match self
            .generated
            .as_ref()
            .zip(number.checked_sub(self.given_runs()))
        {
            Some((generated, number)) => generated.file(number, cells),
            None => self.given[number % self.given.len()].clone(),
        }
    }

    /// Small files on which a mistake with line endings shows.
    pub(super) fn line_ending_probes(&self) -> Vec<TestFile> {
        let Some(Generated { scope, seed }) = &self.generated else {
            return Vec::new();
        };
        // A lost last character matters only if it was the way out, as it is in
        // one of the corner cases.
        let files = [themes::small::theme(), themes::corners::theme()]
            .map(|theme| theme.maps(scope, *seed, 1000));
        files
            .into_iter()
            .filter(|maps| !maps.is_empty())
            .map(TestFile::new)
            .collect()
    }
}

impl Generated {
    fn file(&self, number: usize, cells: usize) -> (TestFile, String) {
        let seed = case_seed(self.seed, number as u64);
        let themes = themes();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let drawn = || {
            themes
                .choose_weighted(&mut rng, |(_, weight)| *weight)
                .expect("some weight is positive")
        };
        let (theme, _) = themes.get(number).unwrap_or_else(drawn);
        (
            TestFile::new(theme.maps(&self.scope, seed, cells)),
            theme.contents.clone(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::Constraints;

    #[test]
    fn every_theme_gives_legal_files_within_the_scope() {
        for (size, families) in [
            ("2-100", None),
            ("2", None),
            ("7x3", None),
            ("9-12", "maze".parse().ok()),
        ] {
            let scope = Scope {
                families,
                constraints: Constraints {
                    size: size.parse().unwrap(),
                    ..Constraints::default()
                },
            };
            for (theme, _) in themes() {
                let maps = theme.maps(&scope, 3, 100_000);
                assert!(
                    maps.len() <= contest::MAX_CASES && (size != "2-100" || !maps.is_empty()),
                    "{}",
                    theme.contents
                );
                for map in maps {
                    assert!(
                        contest::is_legal(&map) && scope.constraints.allows(&map),
                        "{}",
                        theme.contents
                    );
                }
            }
        }
    }
}
