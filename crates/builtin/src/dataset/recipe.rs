//! Which files a dataset has. A change to them needs a new version number,
//! which the manifest records.

use jailbreak_core::contest::MAX_CASES;
use jailbreak_fuzz::dataset::{Draft, DraftKind, Purpose, Recipes, distinct};
use jailbreak_gen::Dice;
use jailbreak_harness::{Cancel, Result, Test, parallel};

use super::cut::cut;
use crate::constraints::Constraints;
use crate::problem::Jailbreak;
use crate::test_file::TestFile;
use crate::themes::{self, Scope, Theme};

const SAMPLE: &str = "sample";

/// The statement's sample has this many.
const SAMPLE_CASES: usize = 3;

/// A theme, and the name of its file.
type NamedTheme = (&'static str, Theme);

impl Recipes for Jailbreak {
    /// Each further round adds the random themes again.
    fn recipe(&self, seed: u64, rounds: u32, cancel: Cancel<'_>) -> Result<Vec<Draft<TestFile>>> {
        // A theme changes as its file goes on, so a short file is cut from a
        // long one.
        let cases = self.constraints.cases;
        let long = self.constraints.with_cases(cases.max(MAX_CASES));

        let mut whole =
            vec![draft(SAMPLE, themes::sample(), &long, seed).with_kind(DraftKind::Sample)];
        for (name, theme) in fixed_themes().into_iter().chain(random_themes()) {
            whole.push(draft(name, theme, &long, seed));
        }
        for round in 2..=rounds {
            for (name, theme) in random_themes() {
                whole.push(draft(&format!("{name}-{round}"), theme, &long, seed));
            }
        }

        if cases >= MAX_CASES {
            return distinct(whole, cancel);
        }
        let pieces: Vec<Vec<_>> = parallel::try_map(&whole, |draft| cut(draft, cases, cancel))?;
        distinct(pieces.concat(), cancel)
    }

    fn packed_recipe(&self, seed: u64, cancel: Cancel<'_>) -> Result<Vec<Draft<TestFile>>> {
        let drafts =
            packed_themes().map(|(name, theme)| draft(name, theme, &self.constraints, seed));
        distinct(drafts.into(), cancel)
    }
}

/// A package's sample: the statement's, or else small maps, if the constraints
/// allow none of those.
pub(super) fn package_sample(
    constraints: &Constraints,
    seed: u64,
    cancel: Cancel<'_>,
) -> Result<Draft<TestFile>> {
    let short = constraints.with_cases(constraints.cases.min(SAMPLE_CASES));
    let original = draft(SAMPLE, themes::sample(), &short, seed);
    if original.test(cancel)?.cases() > 0 {
        return Ok(original);
    }
    Ok(draft(SAMPLE, themes::small(), &short, seed))
}

/// A file's own seed depends on its name, so one more file changes no other.
fn draft(name: &str, theme: Theme, constraints: &Constraints, set_seed: u64) -> Draft<TestFile> {
    let seed = Dice::new(set_seed, name).bits();
    let scope = Scope::from(constraints.clone());
    let purpose = Purpose::Recipe(theme.purpose());
    let kind = if theme.is_full {
        DraftKind::Full
    } else {
        DraftKind::Ordinary
    };
    let draft = Draft::lazy(name.into(), purpose, seed, move |_| {
        Ok(TestFile::new(theme.maps(&scope, seed)))
    });
    draft.with_kind(kind)
}

/// Besides the sample, the themes whose maps do not depend on the seed.
fn fixed_themes() -> [NamedTheme; 2] {
    [
        ("smallest", themes::smallest()),
        ("corners", themes::fitted_corners()),
    ]
}

/// Small maps, then each family, and then large maps.
fn random_themes() -> Vec<NamedTheme> {
    let mut all = vec![
        ("one-case", themes::one_case()),
        ("tiny", themes::tiny()),
        ("small", themes::small()),
        ("junctions", themes::junctions()),
    ];
    for family in themes::standard_mix().families() {
        all.push((family.name(), themes::family(family.name())));
    }
    all.extend([
        ("thin", themes::thin()),
        ("word-sizes", themes::word_sizes()),
        ("limits", themes::limits()),
        ("largest-answers", themes::largest_answers()),
        ("halls", themes::halls()),
        ("changing-sizes", themes::changing_sizes()),
        ("growing", themes::growing()),
        ("large-then-small", themes::large_then_small()),
        ("equal-sizes", themes::equal_sizes()),
        ("full-noise", themes::full(&["noise"])),
        ("full-detours", themes::full(&["detours"])),
        (
            "full-corridors",
            themes::full(&["staircase", "spiral", "snake"]),
        ),
        ("full-doors", themes::full(&["doors"])),
        ("full-open", themes::lock_ups()),
        ("extremes", themes::extremes()),
        ("damaged", themes::damaged()),
        ("late-growth", themes::late_growth(3)),
        ("earlier-growth", themes::late_growth(4)),
    ]);
    all
}

/// The files that `--minimize` starts from, the most useful first. Between them
/// they have nearly every theme. Each number is a percentage of its file.
fn packed_themes() -> [NamedTheme; 8] {
    let small = Theme::packed(
        "small maps: corner cases, contested junctions and arbitrary grids",
        vec![
            (themes::fitted_corners(), 18),
            (themes::junctions(), 34),
            (themes::small(), 30),
            (themes::tiny(), 18),
        ],
    );
    let open = Theme::packed(
        "the largest maps: great rooms, open ground, doors and noise",
        vec![
            (themes::halls(), 24),
            (themes::lock_ups(), 20),
            (themes::full(&["doors"]), 16),
            (themes::full(&["noise"]), 40),
        ],
    );
    let corridors = Theme::packed(
        "the largest maps: the largest answers and the longest routes",
        vec![
            (themes::largest_answers(), 6),
            (themes::full(&["staircase", "spiral", "snake", "maze"]), 94),
        ],
    );
    let orders = Theme::packed(
        "orders of sizes that expose stale state, and thin maps",
        vec![
            (themes::large_then_small(), 40),
            (themes::equal_sizes(), 25),
            (themes::changing_sizes(), 15),
            (themes::thin(), 20),
        ],
    );
    let sizes = Theme::packed(
        "growing sizes, sizes around a word, the limits and every family",
        vec![
            (themes::growing(), 20),
            (themes::word_sizes(), 41),
            (themes::extremes(), 4),
            (themes::limits(), 16),
            (themes::every_family(), 19),
        ],
    );
    [
        ("small", small),
        ("open", open),
        ("corridors", corridors),
        ("detours", themes::full(&["detours"])),
        ("orders", orders),
        ("sizes", sizes),
        ("late-growth", themes::late_growth(3)),
        ("one-case", themes::one_case()),
    ]
}
