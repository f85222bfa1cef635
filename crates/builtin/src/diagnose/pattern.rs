//! Finding the features that the failing maps have in common.

use std::fmt;

use jailbreak_core::{Map, contest};
use jailbreak_fuzz::diagnose::Cause;
use jailbreak_harness::Result;
use jailbreak_harness::text::counted;

use super::cause::{MapCause, MapExperiments, Mistake};
use super::features::{Feature, Meaning, features_of};
use crate::faults::Probe;

/// A pattern that all the failures would fit by chance more often than this is
/// ignored. Some 250 are tried.
const CHANCE: f64 = 1e-6;

/// A pattern is a special case if at least this percentage of its maps fail.
const SPECIAL_CASE_PERCENT: usize = 90;

/// For a crash, so many maps with the feature must each fail alone.
const CONFIRMATIONS: usize = 4;

/// One or two features that every failing map has.
pub(super) struct Pattern {
    first: Feature,
    second: Option<Feature>,
    /// How many of the maps have them.
    pub count: usize,
}

impl Pattern {
    /// The rarest pattern that fits every wrong answer, unless it could be
    /// chance.
    pub fn find<'a>(probes: impl Iterator<Item = Probe<'a>>) -> Option<Self> {
        let mut all = Vec::new();
        let mut failing = Vec::new();
        for probe in probes {
            let features = features_of(probe.map);
            if probe.is_wrong() {
                failing.push(features.clone());
            }
            all.push(features);
        }
        let mut common = failing.first()?.clone();
        common.retain(|feature| failing.iter().all(|map| map.contains(feature)));

        let (first, with_first) = rarest(&common, &all)?;
        let (second, with_both) = rarest(&common, &with_first)?;
        let needs_second = is_significant(with_both.len(), with_first.len(), failing.len());
        let pattern = Self {
            first,
            second: needs_second.then_some(second),
            count: if needs_second { with_both } else { with_first }.len(),
        };
        is_significant(pattern.count, all.len(), failing.len()).then_some(pattern)
    }

    pub fn is_about_the_meeting_place(&self) -> bool {
        self.first.meaning().is_some()
    }

    /// It is a cause if its meaning is known, or if nearly all the maps that
    /// fit it are among the `failed`.
    pub fn cause(&self, failed: usize, evidence: String) -> Option<MapCause> {
        if let Some(Meaning { summary, remedy }) = self.first.meaning() {
            return Some(Cause::new(Mistake::MeetingPlace, summary, evidence, remedy));
        }
        // Most mistakes give the right answer when that is 0.
        let is_special = self.first != Feature::AnswerIsNotZero;
        let nearly_all_fail = 100 * failed >= SPECIAL_CASE_PERCENT * self.count;
        (is_special && nearly_all_fail).then(|| special_case(self, evidence))
    }
}

/// The one of `candidates` that the fewest of `maps` have, and those maps. Each
/// map is given by its features.
fn rarest(candidates: &[Feature], maps: &[Vec<Feature>]) -> Option<(Feature, Vec<Vec<Feature>>)> {
    let &feature = candidates
        .iter()
        .min_by_key(|feature| maps.iter().filter(|map| map.contains(feature)).count())?;
    let having = maps.iter().filter(|map| map.contains(&feature));
    Some((feature, having.cloned().collect()))
}

/// Whether it is unlikely that so many `failures`, drawn from `all` maps at
/// random, would each be among the `fitting` ones.
fn is_significant(fitting: usize, all: usize, failures: usize) -> bool {
    (fitting as f64 / all as f64).powi(failures as i32) < CHANCE
}

fn special_case(case: impl fmt::Display, evidence: String) -> MapCause {
    Cause::new(
        Mistake::SpecialCase,
        format!("mishandles the case that {case}"),
        evidence,
        "check each shortcut and each assumption that this case meets",
    )
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.first.phrase())?;
        match self.second {
            Some(second) => write!(f, " and {}", second.phrase()),
            None => Ok(()),
        }
    }
}

/// A crash does not show which case of a file caused it. So this sorts `others`
/// into files by each feature of the `failing` map, the rarest feature first.
pub(super) fn cause_of_crash(
    experiments: &mut MapExperiments<'_>,
    failing: &Map,
    others: &[Map],
) -> Result<Option<MapCause>> {
    let features: Vec<Vec<Feature>> = others.iter().map(features_of).collect();
    let mut suspects = features_of(failing);
    suspects.sort_by_key(|suspect| features.iter().filter(|map| map.contains(suspect)).count());

    for suspect in suspects {
        let mut with = Vec::new();
        let mut without = Vec::new();
        for (map, features) in others.iter().zip(&features) {
            if features.contains(&suspect) {
                with.push(map.clone());
            } else {
                without.push(map.clone());
            }
        }
        if passes_all(experiments, &without)? && fails_each_alone(experiments, &with)? {
            let evidence = format!(
                "it fails on each such map that was tried, and on none of {}",
                counted(without.len(), "other")
            );
            return Ok(Some(special_case(suspect.phrase(), evidence)));
        }
    }
    Ok(None)
}

fn passes_all(experiments: &mut MapExperiments<'_>, maps: &[Map]) -> Result<bool> {
    for file in maps.chunks(contest::MAX_CASES) {
        if !experiments.passes(file.into())? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// It tries [`CONFIRMATIONS`] of `maps`, from all through them.
fn fails_each_alone(experiments: &mut MapExperiments<'_>, maps: &[Map]) -> Result<bool> {
    let step = maps.len().div_ceil(CONFIRMATIONS).max(1);
    for map in maps.iter().step_by(step) {
        if !experiments.fails(vec![map.clone()])? {
            return Ok(false);
        }
    }
    Ok(true)
}
