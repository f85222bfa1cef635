//! Which files a dataset has. A released recipe never changes: a better list gets a new name.

use jailbreak_gen::{Dice, Mix};

#[allow(clippy::wildcard_imports, reason = "it lists nearly every theme")]
use crate::themes::*;

pub const RECIPE: &str = "recipe1";

/// How many themes, at the start of the recipe, do not depend on the seed.
const FIXED: usize = 3;

fn recipe1() -> impl Iterator<Item = (&'static str, Theme)> {
    let mix: Mix = "mix1".parse().expect("a released mix stays");
    let families =
        mix.families().to_vec().into_iter().map(|family| (family.name(), family::theme(family.name())));
    let small = [
        ("sample", sample::theme()),
        ("smallest", smallest::theme()),
        ("corners", corners::theme()),
        ("one-case", one_case::theme()),
        ("tiny", tiny::theme()),
        ("small", small::theme()),
        ("junctions", junctions::theme()),
    ];
    let large = [
        ("thin", thin::theme()),
        ("word-sizes", word_sizes::theme()),
        ("limits", limits::theme()),
        ("largest-answers", largest_answers::theme()),
        ("halls", halls::theme()),
        ("changing-sizes", changing_sizes::theme()),
        ("growing", growing::theme()),
        ("large-then-small", large_then_small::theme()),
        ("equal-sizes", equal_sizes::theme()),
        ("full-noise", full::theme(&["noise"])),
        ("full-detours", full::theme(&["detours"])),
        ("full-corridors", full::theme(&["staircase", "spiral", "snake"])),
        ("full-doors", full::theme(&["doors"])),
        ("full-open", lock_ups::theme()),
    ];
    small.into_iter().chain(families).chain(large)
}

/// The name, theme and seed of each file. Each further round adds the random themes again.
pub(super) fn files(seed: u64, rounds: u32) -> Vec<(String, Theme, u64)> {
    let round = |round: u32| {
        recipe1().skip(if round == 1 { 0 } else { FIXED }).map(move |(name, theme)| {
            let name = if round == 1 { name.into() } else { format!("{name}-{round}") };
            (name.clone(), theme, Dice::new(seed, &name).bits())
        })
    };
    (1..=rounds).flat_map(round).collect()
}

/// The files that are tried on a program to find its extra test. Their order decides that test, so it is frozen too.
pub(super) fn search_order() -> Vec<(Theme, u32)> {
    let small = [sample::theme, corners::theme, smallest::theme, one_case::theme, tiny::theme, small::theme];
    let middle = [junctions::theme, damaged::theme, thin::theme, changing_sizes::theme, equal_sizes::theme];
    let large = [word_sizes::theme, large_then_small::theme, largest_answers::theme, every_family::theme];
    let largest = [halls::theme, limits::theme, growing::theme, lock_ups::theme];
    let full =
        [&["detours"][..], &["noise"], &["doors"], &["open"], &["staircase"], &["spiral", "snake", "maze"]];
    let all = [&small[..], &middle, &large, &largest].concat().into_iter().map(|theme| theme());
    all.chain(full.map(full::theme))
        .zip([0; 4].into_iter().chain([10; 7]).chain(std::iter::repeat(1)))
        .collect()
}
