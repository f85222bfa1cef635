//! Running a few hundred small maps, to see what those with wrong answers have in common.

use std::collections::BTreeSet;

use jailbreak_core::{Cell, Map};
use jailbreak_gen::edit;
use jailbreak_harness::Result;

use super::Cause;
use super::experiments::Experiments;
use crate::faults::{Answers, Symptom};
use crate::meeting::MeetingCosts;
use crate::themes::{Scope, damaged, junctions, small, tiny};

/// A property, as it completes "only when ...". Some come with what a program does that is wrong only then, and a remedy.
struct Feature(&'static str, Option<[&'static str; 2]>, fn(&Map, &MeetingCosts) -> bool);

const EVERY_CELL: &str =
    "search from the outside and from each prisoner, and try every cell as the meeting place";

const FEATURES: &[Feature] = &[
    Feature("there is a sealed pocket", None, |map, _| !edit::pockets(map).is_empty()),
    Feature("a sealed pocket holds a door", None, |map, _| {
        edit::pockets(map).iter().any(|&at| map.cell(at) == Cell::Door)
    }),
    Feature(
        "the routes meet on a door",
        Some([
            "miscounts when the routes meet on a door",
            "try doors as meeting places too, and subtract 2 there",
        ]),
        |_, meeting| meeting.answer < meeting.off_doors,
    ),
    Feature(
        "the routes join at a fork away from both prisoners",
        Some(["misses routes that join at a fork", EVERY_CELL]),
        |_, meeting| meeting.answer < meeting.at_terminals,
    ),
    Feature(
        "the prisoners share a door",
        Some(["miscounts or misses the doors that the prisoners can share", EVERY_CELL]),
        |_, meeting| meeting.answer < meeting.outside,
    ),
    Feature("the prisoners do best to leave separately", None, |_, meeting| {
        meeting.answer == meeting.outside
    }),
    Feature("a prisoner starts on the border", None, |map, _| {
        map.prisoners().iter().any(|&at| map.is_border(at))
    }),
    Feature(
        "the answer is 0",
        Some(["mishandles maps that need no door", "let 0 be a distance and an answer like any other"]),
        |_, meeting| meeting.answer == 0,
    ),
    Feature("the answer is not 0", None, |_, meeting| meeting.answer > 0),
    Feature("the map is not square", None, |map, _| map.height() != map.width()),
    Feature("the map is higher than it is wide", None, |map, _| map.height() > map.width()),
    Feature("the map is wider than it is high", None, |map, _| map.height() < map.width()),
    Feature("a side is 2", None, |map, _| map.height().min(map.width()) == 2),
    Feature("the prisoners are in one row", None, |map, _| map.prisoners()[0].row == map.prisoners()[1].row),
    Feature("the prisoners are in one column", None, |map, _| {
        map.prisoners()[0].column == map.prisoners()[1].column
    }),
    Feature("the prisoners are side by side", None, |map, _| {
        map.neighbours(map.prisoners()[0]).any(|at| at == map.prisoners()[1])
    }),
];

pub(super) struct Survey {
    /// Those of the files that were run, up to the first that is broken.
    pub answers: Vec<Answers>,
    /// Whether a run crashed, hung, or printed anything but a number for each case.
    pub is_broken: bool,
    /// Whether there was no time for every file.
    is_cut_short: bool,
}

/// What the maps with wrong answers have in common.
struct Pattern {
    feature: &'static Feature,
    /// The maps that have the feature.
    count: usize,
}

impl Survey {
    pub fn files() -> Vec<Vec<Map>> {
        (0..4).map(Self::file).collect()
    }

    fn file(number: u64) -> Vec<Map> {
        let theme = [tiny::theme, small::theme, junctions::theme, damaged::theme][number as usize % 4]();
        theme.maps(&Scope::default(), number, usize::MAX)
    }

    /// More files of the same kinds.
    pub fn file_for_matching(number: u64) -> Vec<Map> {
        Self::file(4 + number)
    }

    pub fn run(experiments: &mut Experiments<'_>, files: Vec<Vec<Map>>) -> Result<Self> {
        let mut survey = Self { answers: Vec::new(), is_broken: false, is_cut_short: false };
        for maps in files {
            let run = experiments.run(maps)?;
            survey.is_cut_short = run.is_none();
            let Some(answers) = run.and_then(|(input, run)| Answers::of(&input, &run)) else {
                survey.is_broken = !survey.is_cut_short;
                break;
            };
            survey.answers.push(answers);
        }
        Ok(survey)
    }

    /// Each map, with the right answer and the printed one.
    pub fn probes(&self) -> impl Iterator<Item = (&Map, i64, i64)> {
        self.answers.iter().flat_map(Answers::cases)
    }

    pub fn wrong(&self) -> impl Iterator<Item = (&Map, i64, i64)> {
        self.probes().filter(|(_, right, printed)| right != printed)
    }

    pub fn cases(&self) -> usize {
        self.probes().count()
    }

    pub fn is_clean(&self) -> bool {
        !self.is_broken && !self.is_cut_short && self.wrong().next().is_none()
    }

    /// Whether every wrong answer could be the cost of a route that is not the best.
    pub fn is_only_too_high(&self) -> bool {
        !self.is_broken
            && self
                .wrong()
                .all(|(map, right, printed)| (right..=3 * map.door_count() as i64).contains(&printed))
    }

    /// The rarest feature that every map with a wrong answer has, unless they could well all have it by chance.
    fn pattern(&self) -> Option<Pattern> {
        let maps: Vec<_> = self
            .probes()
            .map(|(map, right, printed)| (map, MeetingCosts::of(map), right != printed))
            .collect();
        let wrong = self.wrong().count() as i32;
        let patterns = FEATURES.iter().filter_map(|feature| {
            let (with, without): (Vec<_>, Vec<_>) =
                maps.iter().partition(|(map, meeting, _)| feature.2(map, meeting));
            let is_chance = (with.len() as f64 / maps.len() as f64).powi(wrong) >= 1e-4;
            (!is_chance && without.iter().all(|(.., is_wrong)| !is_wrong))
                .then_some(Pattern { feature, count: with.len() })
        });
        patterns.min_by_key(|pattern| pattern.count)
    }

    /// How it fails, as it completes "it is ...". `None` if it was not seen to.
    pub fn failures(&self) -> Option<String> {
        let errors: BTreeSet<i64> =
            self.wrong().map(|(_, right, printed)| printed.saturating_sub(right)).collect();
        if errors.is_empty() {
            return self.is_broken.then(|| "failing on a file of small maps".into());
        }
        let (how, wrong, all) = (how_wrong(&errors), self.wrong().count(), self.cases());
        Some(match self.pattern() {
            Some(Pattern { feature: Feature(when, ..), count }) => {
                format!(
                    "{how} only when {when}: on {wrong} of {count} such small maps, and on none of {} others",
                    all - count
                )
            }
            None => format!("{how} on {wrong} of {all} small maps"),
        })
    }

    pub fn summary(&self) -> Option<String> {
        self.failures()
            .or_else(|| self.is_clean().then(|| format!("right on all of {} other small maps", self.cases())))
    }

    pub fn cause(&self) -> Option<Cause> {
        let evidence = format!("it is {}", self.failures().filter(|_| self.wrong().next().is_some())?);
        let [summary, remedy] = self.pattern()?.feature.1?;
        Some(Cause::new("meeting-place", Symptom::Junction, summary, evidence, remedy))
    }
}

fn how_wrong(errors: &BTreeSet<i64>) -> String {
    let Some((&least, &most)) = errors.first().zip(errors.last()) else {
        return "wrong".into();
    };
    let direction = match (least, most) {
        (1.., _) => "too high",
        (_, ..0) => "too low",
        _ => return "wrong".into(),
    };
    let (near, far) =
        (least.unsigned_abs().min(most.unsigned_abs()), least.unsigned_abs().max(most.unsigned_abs()));
    match far - near {
        0 => format!("{direction} by {near}"),
        1 => format!("{direction} by {near} or {far}"),
        _ => direction.into(),
    }
}
