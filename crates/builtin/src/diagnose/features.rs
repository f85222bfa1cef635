//! Properties of maps, and which of them the failures have in common.

use std::fmt;

use jailbreak_core::{Cell, DistanceTables, Location, Map};
use jailbreak_gen::edit;
use jailbreak_harness::Result;
use jailbreak_harness::text::counted;

use super::Cause;
use super::experiments::Experiments;
use super::survey::Survey;
use crate::faults::Symptom;
use crate::meeting::MeetingCosts;

/// A pattern that all the failures would fit by chance more often than this is
/// ignored. Some 250 are tried.
const CHANCE: f64 = 1e-6;

struct Facts<'a> {
    map: &'a Map,
    meeting: MeetingCosts,
    /// The doors between each prisoner and the outside, and between the
    /// prisoners.
    ways_out: [u32; 2],
    apart: u32,
}

struct Feature {
    /// As it completes "only when ...".
    when: &'static str,
    holds: fn(&Facts<'_>) -> bool,
    /// What a program does that is wrong only then, and the remedy.
    meaning: Option<[&'static str; 2]>,
}

const fn feature(when: &'static str, holds: fn(&Facts<'_>) -> bool) -> Feature {
    Feature {
        when,
        holds,
        meaning: None,
    }
}

impl Feature {
    const fn means(self, summary: &'static str, remedy: &'static str) -> Self {
        Self {
            meaning: Some([summary, remedy]),
            ..self
        }
    }
}

const EVERY_CELL: &str =
    "search from the outside and from each prisoner, and try every cell as the meeting place";

const FEATURES: &[Feature] = &[
    feature("there is a sealed pocket", |facts| {
        !edit::pockets(facts.map).is_empty()
    }),
    feature("a sealed pocket holds a door", |Facts { map, .. }| {
        edit::pockets(map)
            .iter()
            .any(|&at| map.cell(at) == Cell::Door)
    }),
    feature("the routes meet on a door", |facts| {
        facts.meeting.answer < facts.meeting.off_doors
    })
    .means(
        "miscounts when the routes meet on a door",
        "try doors as meeting places too, and subtract 2 there",
    ),
    feature(
        "the routes join at a fork away from both prisoners",
        |facts| facts.meeting.answer < facts.meeting.at_terminals,
    )
    .means("misses routes that join at a fork", EVERY_CELL),
    feature("the prisoners share a door", |facts| {
        facts.meeting.answer < facts.meeting.outside
    })
    .means(
        "miscounts or misses the doors that the prisoners can share",
        EVERY_CELL,
    ),
    feature("the prisoners do best to leave separately", |facts| {
        facts.meeting.answer == facts.meeting.outside
    }),
    feature("the answer is 0", |facts| facts.meeting.answer == 0).means(
        "mishandles maps that need no door",
        "let 0 be a distance and an answer like any other",
    ),
    feature("the answer is not 0", |facts| facts.meeting.answer > 0),
    feature("the map has no door", |facts| facts.map.door_count() == 0),
    feature("just one prisoner can leave without a door", |facts| {
        (facts.ways_out[0] == 0) != (facts.ways_out[1] == 0)
    }),
    feature("the first prisoner is nearer to the outside", |facts| {
        facts.ways_out[0] < facts.ways_out[1]
    }),
    feature("the second prisoner is nearer to the outside", |facts| {
        facts.ways_out[0] > facts.ways_out[1]
    }),
    feature("no door lies between the prisoners", |facts| {
        facts.apart == 0
    }),
    feature("one door lies between the prisoners", |facts| {
        facts.apart == 1
    }),
    feature(
        "a prisoner starts on the border",
        |Facts { map, .. }| map.prisoners().iter().any(|&at| map.is_border(at)),
    ),
    feature("the map is not square", |facts| {
        facts.map.height() != facts.map.width()
    }),
    feature("the map is higher than it is wide", |facts| {
        facts.map.height() > facts.map.width()
    }),
    feature("the map is wider than it is high", |facts| {
        facts.map.height() < facts.map.width()
    }),
    feature("a side is 2", |facts| {
        facts.map.height().min(facts.map.width()) == 2
    }),
    feature("the prisoners are in one row", |Facts { map, .. }| {
        map.prisoners()[0].row == map.prisoners()[1].row
    }),
    feature(
        "the prisoners are in one column",
        |Facts { map, .. }| map.prisoners()[0].column == map.prisoners()[1].column,
    ),
    feature("the prisoners are side by side", |Facts { map, .. }| {
        map.neighbours(map.prisoners()[0])
            .any(|at| at == map.prisoners()[1])
    }),
];

/// Which of [`FEATURES`] a valid map has.
fn features_of(map: &Map) -> Vec<bool> {
    let tables = DistanceTables::new(map);
    let [[first, _, apart], [second, ..]] = [0, 1].map(|prisoner| {
        tables
            .distances(Location::Inside(map.prisoners()[prisoner]))
            .map(Option::unwrap_or_default)
    });
    let facts = Facts {
        map,
        meeting: MeetingCosts::of(map),
        ways_out: [first, second],
        apart,
    };
    FEATURES
        .iter()
        .map(|feature| (feature.holds)(&facts))
        .collect()
}

/// One or two features that every failing map has.
pub(super) struct Pattern {
    features: Vec<&'static Feature>,
    /// How many of the maps have them.
    pub count: usize,
}

impl Pattern {
    /// The rarest among `maps`, each of which comes with whether it failed.
    pub fn of_failures<'a>(maps: impl Iterator<Item = (&'a Map, bool)>) -> Option<Self> {
        let maps: Vec<(Vec<bool>, bool)> = maps
            .map(|(map, has_failed)| (features_of(map), has_failed))
            .collect();
        let failed: Vec<&Vec<bool>> = maps
            .iter()
            .filter(|(_, has_failed)| *has_failed)
            .map(|(has, _)| has)
            .collect();
        let common: Vec<usize> = (0..FEATURES.len())
            .filter(|&feature| failed.iter().all(|has| has[feature]))
            .collect();
        let count = |features: &[usize]| {
            maps.iter()
                .filter(|(has, _)| features.iter().all(|&each| has[each]))
                .count()
        };
        let is_significant = |count: usize, among: usize| {
            (count as f64 / among as f64).powi(failed.len() as i32) < CHANCE
        };
        let first = common
            .iter()
            .copied()
            .min_by_key(|&first| count(&[first]))?;
        let second = common
            .iter()
            .copied()
            .min_by_key(|&second| count(&[first, second]))?;
        let chosen = if is_significant(count(&[first, second]), count(&[first])) {
            vec![first, second]
        } else {
            vec![first]
        };
        let count = count(&chosen);
        is_significant(count, maps.len()).then(|| Self {
            features: chosen.iter().map(|&each| &FEATURES[each]).collect(),
            count,
        })
    }

    /// It is a cause if its meaning is known, or if nearly all the maps that
    /// fit it are among the `failed`.
    pub fn cause(&self, failed: usize, evidence: String) -> Option<Cause> {
        if let Some([summary, remedy]) = self.features[0].meaning {
            return Some(Cause::new(
                "meeting-place",
                Symptom::Junction,
                summary,
                evidence,
                remedy,
            ));
        }
        let is_special = self.features[0].when != "the answer is not 0";
        (is_special && 10 * failed >= 9 * self.count).then(|| self.special_case(evidence))
    }

    fn special_case(&self, evidence: String) -> Cause {
        let remedy = "check each shortcut and each assumption that this case meets";
        Cause::new(
            "special-case",
            Symptom::Junction,
            format!("mishandles the case that {self}"),
            evidence,
            remedy,
        )
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .features
                .iter()
                .map(|feature| feature.when)
                .collect::<Vec<_>>()
                .join(" and "),
        )
    }
}

/// A crash does not show which case of a file caused it, so this sorts the maps
/// into files by each feature of `map`.
pub(super) fn of_crash(experiments: &mut Experiments<'_>, map: &Map) -> Result<Option<Cause>> {
    /// So many maps with the feature must each fail alone.
    const CONFIRMATIONS: usize = 4;
    let maps: Vec<(Vec<bool>, Map)> = Survey::files()
        .concat()
        .into_iter()
        .map(|map| (features_of(&map), map))
        .collect();
    let having = |feature: usize, wanted: bool| -> Vec<Map> {
        maps.iter()
            .filter(|(has, _)| has[feature] == wanted)
            .map(|(_, map)| map.clone())
            .collect()
    };
    let mut own: Vec<usize> = (0..)
        .zip(features_of(map))
        .filter_map(|(feature, has)| has.then_some(feature))
        .collect();
    own.sort_by_key(|&feature| having(feature, true).len());
    'features: for feature in own {
        let (with, without) = (having(feature, true), having(feature, false));
        for file in without.chunks(jailbreak_core::contest::MAX_CASES) {
            if !experiments.passes(Some(file.into()))? {
                continue 'features;
            }
        }
        for map in with
            .iter()
            .step_by(with.len().div_ceil(CONFIRMATIONS).max(1))
        {
            if !experiments.fails(Some(vec![map.clone()]))? {
                continue 'features;
            }
        }
        let evidence = format!(
            "it fails on each such map that was tried, and on none of {}",
            counted(without.len(), "other")
        );
        return Ok(Some(
            Pattern {
                features: vec![&FEATURES[feature]],
                count: with.len(),
            }
            .special_case(evidence),
        ));
    }
    Ok(None)
}
