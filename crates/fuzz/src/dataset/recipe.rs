//! Which files a dataset has. A released recipe never changes: a better list gets a new name.

use jailbreak_gen::{Dice, Mix};

use crate::themes::Theme;

/// The name of the only recipe so far.
pub const RECIPE: &str = "recipe1";

const FIXED: [(&str, Theme); 3] =
    [("sample", Theme::Sample), ("smallest", Theme::Smallest), ("corners", Theme::Corners)];

const BEFORE_FAMILIES: [(&str, Theme); 4] = [
    ("one-case", Theme::OneCase),
    ("tiny", Theme::Tiny),
    ("small", Theme::Small),
    ("junctions", Theme::Junctions),
];

const AFTER_FAMILIES: [(&str, Theme); 14] = [
    ("thin", Theme::Thin),
    ("word-sizes", Theme::WordSizes),
    ("limits", Theme::Limits),
    ("largest-answers", Theme::LargestAnswers),
    ("halls", Theme::Halls),
    ("changing-sizes", Theme::ChangingSizes),
    ("growing", Theme::Growing),
    ("large-then-small", Theme::LargeThenSmall),
    ("equal-sizes", Theme::EqualSizes),
    ("full-noise", Theme::Full(&["noise"])),
    ("full-detours", Theme::Full(&["detours"])),
    ("full-corridors", Theme::Full(&["staircase", "spiral", "snake"])),
    ("full-doors", Theme::Full(&["doors"])),
    ("full-open", Theme::LockUps),
];

/// The name, theme and seed of each file, small ones first. Each further round adds the drawn themes again.
pub(super) fn files(seed: u64, rounds: u32) -> Vec<(String, Theme, u64)> {
    let mix: Mix = "mix1".parse().expect("a released mix stays");
    let families = mix.families().iter().map(|family| (family.name(), Theme::Family(family.name())));
    let drawn: Vec<_> = BEFORE_FAMILIES.into_iter().chain(families).chain(AFTER_FAMILIES).collect();
    let first = FIXED.iter().chain(&drawn).map(|&(name, theme)| (name.to_owned(), theme));
    let later = (2..=rounds)
        .flat_map(|round| drawn.iter().map(move |&(name, theme)| (format!("{name}-{round}"), theme)));
    let with_seed = |(name, theme): (String, Theme)| {
        let seed = Dice::new(seed, &name).bits();
        (name, theme, seed)
    };
    first.chain(later).map(with_seed).collect()
}
