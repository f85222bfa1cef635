//! The edits that suit a solution to Jailbreak, and the tests for a patch.

use jailbreak_core::contest;
use jailbreak_fuzz::dataset::Recipes;
use jailbreak_fuzz::fix::{Fixable, LanguageSpeed};
use jailbreak_gen::Size;
use jailbreak_harness::{Cancel, Described, Result, parallel};
use jailbreak_repair::{Hints, ParsedSource};

use crate::constraints::Constraints;
use crate::diagnose::JailbreakCause;
use crate::hints::{JailbreakHints, line_of_sum};
use crate::problem::Jailbreak;
use crate::test_file::TestFile;
use crate::themes::{self, Scope, family_named};

/// A quick test of small maps ends at this many cells.
const QUICK_TEST_CELLS: usize = 10_000;

/// The families of the last quick test, which has maps of the largest size.
const LARGEST_QUICK_MAPS: [&str; 3] = ["open", "staircase", "shared-exit"];

/// For a slow language the fresh search keeps to sides of at most this. The
/// dataset has the full files.
const SLOW_LANGUAGE_SIDE: usize = 30;

impl Fixable for Jailbreak {
    const HINTS: &dyn Hints = &JailbreakHints;

    fn suspect_line(kind: JailbreakCause, source: &ParsedSource) -> Option<usize> {
        kind.is_near_the_sum().then(|| line_of_sum(source))?
    }

    fn quick_tests(&self, _: Cancel<'_>) -> Result<Vec<TestFile>> {
        let themes = [
            themes::small(),
            themes::corners(),
            themes::junctions(),
            themes::damaged(),
            themes::changing_sizes(),
        ];
        let mut files: Vec<_> = themes
            .iter()
            .map(|theme| theme.maps_up_to(&Scope::default(), 0, QUICK_TEST_CELLS))
            .collect();
        let side = *contest::SIDES.end();
        let largest = LARGEST_QUICK_MAPS.map(|name| family_named(name).generate(side, side, 0).map);
        files.push(largest.into());
        Ok(files.into_iter().map(TestFile::new).collect())
    }

    /// What `jailbreak dataset` writes if it is given no flags.
    fn dataset(&self, cancel: Cancel<'_>) -> Result<Vec<Described<TestFile>>> {
        let drafts = self.recipe(0, 1, cancel)?;
        parallel::try_map(&drafts, |draft| {
            let description = format!("the default dataset's test {}", draft.name);
            Ok(Described::new(draft.test(cancel)?, description))
        })
    }

    fn for_fresh_search(&self, speed: LanguageSpeed) -> Option<Self> {
        let size = match speed {
            LanguageSpeed::Fast => None,
            LanguageSpeed::Slow => Size::new(2..=SLOW_LANGUAGE_SIDE, 2..=SLOW_LANGUAGE_SIDE),
        };
        let constraints = Constraints {
            size: size.unwrap_or_default(),
            ..Constraints::default()
        };
        Some(self.clone().searching(constraints.into()))
    }
}
