//! Which files a dataset has. A change to them needs a new version number,
//! which the manifest records.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use jailbreak_core::contest::MAX_CASES;
use jailbreak_gen::{Dice, Mix};
use jailbreak_harness::TestFile;
use rayon::prelude::*;

use super::draft::{Draft, SAMPLE, is_worth_keeping};
use crate::constraints::Constraints;
#[allow(clippy::wildcard_imports, reason = "it lists nearly every theme")]
use crate::themes::*;

/// The files of a set. Each further round adds the random themes again.
pub(super) fn drafts(constraints: &Constraints, seed: u64, rounds: u32) -> Vec<Draft> {
    // A theme changes as its file goes on, so a short file is cut from a long
    // one.
    let scope = Scope::from(Constraints {
        cases: constraints.cases.max(MAX_CASES),
        ..constraints.clone()
    });
    let mut named: Vec<(String, Theme)> = Vec::new();
    named.extend(
        fixed_themes()
            .into_iter()
            .chain(random_themes())
            .map(|(name, theme)| (name.into(), theme)),
    );
    for round in 2..=rounds {
        named.extend(random_themes().map(|(name, theme)| (format!("{name}-{round}"), theme)));
    }
    let drafts = named.into_par_iter().flat_map_iter(|(name, theme)| {
        let seed = Dice::new(seed, &name).bits();
        cut(
            Draft::of_theme(name, theme, scope.clone(), seed),
            constraints.cases,
        )
    });
    distinct(drafts.collect())
}

/// The themes whose maps do not depend on the seed.
fn fixed_themes() -> [(&'static str, Theme); 3] {
    [
        (SAMPLE, sample::theme()),
        ("smallest", smallest::theme()),
        ("corners", corners::fitted()),
    ]
}

fn random_themes() -> impl Iterator<Item = (&'static str, Theme)> {
    let mix: Mix = "mix1".parse().expect("a released mix stays");
    let families = mix
        .families()
        .to_vec()
        .into_iter()
        .map(|family| (family.name(), family::theme(family.name())));
    let small = [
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
        (
            "full-corridors",
            full::theme(&["staircase", "spiral", "snake"]),
        ),
        ("full-doors", full::theme(&["doors"])),
        ("full-open", lock_ups::theme()),
        ("extremes", extremes::theme()),
        ("damaged", damaged::theme()),
        ("late-growth", late_growth::theme(3)),
        ("earlier-growth", late_growth::theme(4)),
    ];
    small.into_iter().chain(families).chain(large)
}

/// The files that `--minimize` starts from, most useful first. Between them
/// they have nearly every theme.
pub(super) fn packed(constraints: &Constraints, seed: u64) -> Vec<Draft> {
    let small = vec![
        (corners::fitted(), 18),
        (junctions::theme(), 34),
        (small::theme(), 30),
        (tiny::theme(), 18),
    ];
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
    let corridors = vec![
        (largest_answers::theme(), 6),
        (full::theme(&["staircase", "spiral", "snake", "maze"]), 94),
    ];
    let open = vec![
        (halls::theme(), 24),
        (lock_ups::theme(), 20),
        (full::theme(&["doors"]), 16),
        (full::theme(&["noise"]), 40),
    ];
    let themes = [
        (
            "small",
            Theme::packed(
                "small maps: corner cases, contested junctions and arbitrary grids",
                small,
            ),
        ),
        (
            "open",
            Theme::packed(
                "the largest maps: great rooms, open ground, doors and noise",
                open,
            ),
        ),
        (
            "corridors",
            Theme::packed(
                "the largest maps: the largest answers and the longest routes",
                corridors,
            ),
        ),
        ("detours", full::theme(&["detours"])),
        (
            "orders",
            Theme::packed(
                "orders of sizes that expose stale state, and thin maps",
                orders,
            ),
        ),
        (
            "sizes",
            Theme::packed(
                "growing sizes, sizes around a word, the limits and every family",
                sizes,
            ),
        ),
        ("late-growth", late_growth::theme(3)),
        ("one-case", one_case::theme()),
    ];
    let draft = |(name, theme): (&str, Theme)| {
        Draft::of_theme(
            name.into(),
            theme,
            constraints.clone().into(),
            Dice::new(seed, name).bits(),
        )
    };
    distinct(themes.map(draft).into())
}

/// Files of at most `cases` cases from `whole`: all of a short list, or else
/// the best of each stretch of it.
fn cut(whole: Draft, cases: usize) -> Vec<Draft> {
    const SHORT_LIST: usize = 18;
    if cases >= MAX_CASES {
        return vec![whole];
    }
    let TestFile { maps, answers } = whole.input();
    let mut starts: Vec<usize> = (0..answers.len()).step_by(cases).collect();
    if answers.len() > SHORT_LIST.max(cases) {
        starts.retain(|start| start + cases <= answers.len());
        // Most mistakes give the right answer when that is 0.
        let worth = |start: &&usize| {
            answers[**start..][..cases]
                .iter()
                .map(|answer| answer.min(&5))
                .sum::<i64>()
        };
        let stretches = starts.chunks(starts.len().div_ceil(if cases < 10 { 3 } else { 2 }));
        starts = stretches
            .filter_map(|stretch| stretch.iter().max_by_key(worth).copied())
            .collect();
    } else if whole.name == SAMPLE {
        starts.truncate(1);
    }
    let piece = |(index, start): (usize, usize)| {
        let name = if index == 0 {
            whole.name.clone()
        } else {
            format!("{}-part{}", whole.name, index + 1)
        };
        let purpose = format!("{} (at most {cases} of its cases)", whole.purpose);
        let own = &maps[start..maps.len().min(start + cases)];
        if is_worth_keeping(own) {
            return Draft {
                is_full: whole.is_full,
                ..Draft::of_maps(name, purpose, whole.seed, own.into())
            };
        }
        let all = whole.maps.clone();
        let maps = Arc::new(move || all().into_iter().skip(start).take(cases).collect());
        Draft {
            name,
            purpose,
            maps,
            ..whole.clone()
        }
    };
    starts.into_iter().enumerate().map(piece).collect()
}

/// Leaves out the files that are empty, or the same as an earlier one.
pub(super) fn distinct(mut drafts: Vec<Draft>) -> Vec<Draft> {
    let state = RandomState::new();
    let hash = |draft: &Draft| {
        Some((draft.maps)())
            .filter(|maps| !maps.is_empty())
            .map(|maps| state.hash_one(maps))
    };
    let (mut hashes, mut seen) = (
        drafts.par_iter().map(hash).collect::<Vec<_>>().into_iter(),
        HashSet::new(),
    );
    drafts.retain(|_| {
        hashes
            .next()
            .flatten()
            .is_some_and(|hash| seen.insert(hash))
    });
    drafts
}
