//! Which files a dataset has. A released recipe never changes: a better list gets a new name.

use jailbreak_gen::{Dice, Mix};

use crate::themes::{self, Theme};

pub const RECIPE: &str = "recipe1";

/// How many themes, at the start of the recipe, do not depend on the seed.
const FIXED: usize = 3;

fn recipe1() -> impl Iterator<Item = (&'static str, Theme)> {
    let mix: Mix = "mix1".parse().expect("a released mix stays");
    let families = mix
        .families()
        .to_vec()
        .into_iter()
        .map(|family| (family.name(), themes::family::theme(family.name())));
    let small = [
        ("sample", themes::sample::theme()),
        ("smallest", themes::smallest::theme()),
        ("corners", themes::corners::theme()),
        ("one-case", themes::one_case::theme()),
        ("tiny", themes::tiny::theme()),
        ("small", themes::small::theme()),
        ("junctions", themes::junctions::theme()),
    ];
    let large = [
        ("thin", themes::thin::theme()),
        ("word-sizes", themes::word_sizes::theme()),
        ("limits", themes::limits::theme()),
        ("largest-answers", themes::largest_answers::theme()),
        ("halls", themes::halls::theme()),
        ("changing-sizes", themes::changing_sizes::theme()),
        ("growing", themes::growing::theme()),
        ("large-then-small", themes::large_then_small::theme()),
        ("equal-sizes", themes::equal_sizes::theme()),
        ("full-noise", themes::full::theme(&["noise"])),
        ("full-detours", themes::full::theme(&["detours"])),
        ("full-corridors", themes::full::theme(&["staircase", "spiral", "snake"])),
        ("full-doors", themes::full::theme(&["doors"])),
        ("full-open", themes::lock_ups::theme()),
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
