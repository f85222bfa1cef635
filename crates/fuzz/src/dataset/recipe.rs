//! Which files a dataset has. A released recipe never changes: a better list gets a new name.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use clap::ValueEnum;
use jailbreak_core::contest::MAX_CASES;
use jailbreak_gen::{Dice, Mix};
use jailbreak_harness::TestFile;
use rayon::prelude::*;
use serde::Serialize;

use super::draft::{Draft, SAMPLE};
use crate::constraints::Constraints;
use crate::faults::{CATALOGUE, Fault};
#[allow(clippy::wildcard_imports, reason = "it lists nearly every theme")]
use crate::themes::*;

/// The comments on the variants are those of `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Recipe {
    /// 40 files for the contest's constraints
    Recipe1,
    /// A larger set for any constraints, with a test for every known fault that can be exposed
    Recipe2,
}

impl Recipe {
    /// The faults that it is made to catch. Any that the catalogue gains later would change its tests.
    pub(super) fn faults(self) -> &'static [Fault] {
        &CATALOGUE[..if self == Self::Recipe1 { 0 } else { 59 }]
    }

    /// Its files. Each further round adds the random themes again.
    pub(super) fn drafts(self, constraints: &Constraints, seed: u64, rounds: u32) -> Vec<Draft> {
        // A theme changes as its file goes on, so a short file is cut from a long one.
        let scope =
            Scope::from(Constraints { cases: constraints.cases.max(MAX_CASES), ..constraints.clone() });
        let round = |round: u32| {
            let themes: Vec<_> =
                if self == Self::Recipe1 { recipe1().collect() } else { recipe2().collect() };
            let scope = &scope;
            themes.into_iter().skip(if round == 1 { 0 } else { FIXED }).map(move |(name, theme)| {
                let name = if round == 1 { name.into() } else { format!("{name}-{round}") };
                let seed = Dice::new(seed, &name).bits();
                Draft::of_theme(name, theme, scope.clone(), seed)
            })
        };
        let drafts: Vec<Draft> = (1..=rounds).flat_map(round).collect();
        if self == Self::Recipe1 {
            return drafts;
        }
        distinct(drafts.into_par_iter().flat_map_iter(|draft| cut(draft, constraints.cases)).collect())
    }
}

/// How many themes, at the start of the recipe, do not depend on the seed.
const FIXED: usize = 3;

fn recipe1() -> impl Iterator<Item = (&'static str, Theme)> {
    let mix: Mix = "mix1".parse().expect("a released mix stays");
    let families =
        mix.families().to_vec().into_iter().map(|family| (family.name(), family::theme(family.name())));
    let small = [
        (SAMPLE, sample::theme()),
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

fn recipe2() -> impl Iterator<Item = (&'static str, Theme)> {
    let kept =
        recipe1().map(|(name, theme)| (name, if name == "corners" { corners::fitted() } else { theme }));
    kept.chain([
        ("extremes", extremes::theme()),
        ("damaged", damaged::theme()),
        ("late-growth", late_growth::theme(3)),
        ("earlier-growth", late_growth::theme(4)),
    ])
}

/// The files that `--minimize` starts from, most useful first. Between them they have nearly every theme.
pub(super) fn packed(constraints: &Constraints, seed: u64) -> Vec<Draft> {
    let small =
        vec![(corners::fitted(), 18), (junctions::theme(), 34), (small::theme(), 30), (tiny::theme(), 18)];
    let orders = vec![
        (large_then_small::theme(), 40),
        (equal_sizes::theme(), 25),
        (changing_sizes::theme(), 15),
        (thin::theme(), 20),
    ];
    let sizes = vec![
        (growing::theme(), 20),
        (word_sizes::theme(), 41),
        (extremes::theme(), 4),
        (limits::theme(), 16),
        (every_family::theme(), 19),
    ];
    let corridors =
        vec![(largest_answers::theme(), 6), (full::theme(&["staircase", "spiral", "snake", "maze"]), 94)];
    let open = vec![
        (halls::theme(), 24),
        (lock_ups::theme(), 20),
        (full::theme(&["doors"]), 16),
        (full::theme(&["noise"]), 40),
    ];
    let themes = [
        ("small", Theme::packed("small maps: corner cases, contested junctions and arbitrary grids", small)),
        ("open", Theme::packed("the largest maps: great rooms, open ground, doors and noise", open)),
        (
            "corridors",
            Theme::packed("the largest maps: the largest answers and the longest routes", corridors),
        ),
        ("detours", full::theme(&["detours"])),
        ("orders", Theme::packed("orders of sizes that expose stale state, and thin maps", orders)),
        ("sizes", Theme::packed("growing sizes, sizes around a word, the limits and every family", sizes)),
        ("late-growth", late_growth::theme(3)),
        ("one-case", one_case::theme()),
    ];
    let draft = |(name, theme): (&str, Theme)| {
        Draft::of_theme(name.into(), theme, constraints.clone().into(), Dice::new(seed, name).bits())
    };
    distinct(themes.map(draft).into())
}

/// Files of at most `cases` cases from `whole`: all of a short list, or else the best of each stretch of it.
fn cut(whole: Draft, cases: usize) -> Vec<Draft> {
    const SHORT_LIST: usize = 18;
    if cases >= MAX_CASES {
        return vec![whole];
    }
    let TestFile { answers, .. } = whole.input();
    let mut starts: Vec<usize> = (0..answers.len()).step_by(cases).collect();
    if answers.len() > SHORT_LIST.max(cases) {
        starts.retain(|start| start + cases <= answers.len());
        // Most mistakes give the right answer when that is 0.
        let worth =
            |start: &&usize| answers[**start..][..cases].iter().map(|answer| answer.min(&5)).sum::<i64>();
        let stretches = starts.chunks(starts.len().div_ceil(if cases < 10 { 3 } else { 2 }));
        starts = stretches.filter_map(|stretch| stretch.iter().max_by_key(worth).copied()).collect();
    } else if whole.name == SAMPLE {
        starts.truncate(1);
    }
    let piece = |(index, start): (usize, usize)| {
        let name = if index == 0 { whole.name.clone() } else { format!("{}-part{}", whole.name, index + 1) };
        let (maps, purpose) =
            (whole.maps.clone(), format!("{} (at most {cases} of its cases)", whole.purpose));
        Draft {
            name,
            purpose,
            seed: whole.seed,
            maps: Arc::new(move || maps().into_iter().skip(start).take(cases).collect()),
        }
    };
    starts.into_iter().enumerate().map(piece).collect()
}

/// Leaves out the files that are empty, or the same as an earlier one.
pub(super) fn distinct(mut drafts: Vec<Draft>) -> Vec<Draft> {
    let state = RandomState::new();
    let hash =
        |draft: &Draft| Some((draft.maps)()).filter(|maps| !maps.is_empty()).map(|maps| state.hash_one(maps));
    let (mut hashes, mut seen) =
        (drafts.par_iter().map(hash).collect::<Vec<_>>().into_iter(), HashSet::new());
    drafts.retain(|_| hashes.next().flatten().is_some_and(|hash| seen.insert(hash)));
    drafts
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
