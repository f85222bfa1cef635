//! Running a few hundred small maps, to see what those with wrong answers have
//! in common.

use std::collections::BTreeSet;

use jailbreak_core::Map;
use jailbreak_harness::Result;

use super::Cause;
use super::experiments::Experiments;
use super::features::Pattern;
use crate::faults::Answers;
use crate::themes::{Scope, damaged, junctions, small, tiny};

pub(super) struct Survey {
    /// Those of the files that were run, up to the first that is broken.
    pub answers: Vec<Answers>,
    /// Whether a run crashed, hung, or printed anything but a number for each
    /// case.
    pub is_broken: bool,
    /// Whether there was no time for every file.
    is_cut_short: bool,
}

impl Survey {
    pub fn files() -> Vec<Vec<Map>> {
        (0..4).map(Self::file).collect()
    }

    fn file(number: u64) -> Vec<Map> {
        let theme =
            [tiny::theme, small::theme, junctions::theme, damaged::theme][number as usize % 4]();
        theme.maps(&Scope::default(), number, usize::MAX)
    }

    /// More files of the same kinds.
    pub fn file_for_matching(number: u64) -> Vec<Map> {
        Self::file(4 + number)
    }

    pub fn run(experiments: &mut Experiments<'_>, files: Vec<Vec<Map>>) -> Result<Self> {
        let mut survey = Self {
            answers: Vec::new(),
            is_broken: false,
            is_cut_short: false,
        };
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

    /// Whether every wrong answer could be the cost of a route that is not the
    /// best.
    pub fn is_only_too_high(&self) -> bool {
        !self.is_broken
            && self.wrong().all(|(map, right, printed)| {
                (right..=3 * map.door_count() as i64).contains(&printed)
            })
    }

    fn pattern(&self) -> Option<Pattern> {
        Pattern::of_failures(
            self.probes()
                .map(|(map, right, printed)| (map, right != printed)),
        )
    }

    /// How it fails, as it completes "it is ...". `None` if it was not seen to.
    pub fn failures(&self) -> Option<String> {
        let errors: BTreeSet<i64> = self
            .wrong()
            .map(|(_, right, printed)| printed.saturating_sub(right))
            .collect();
        if errors.is_empty() {
            return self
                .is_broken
                .then(|| "failing on a file of small maps".into());
        }
        let printed: BTreeSet<i64> = self.wrong().map(|(.., printed)| printed).collect();
        let how = match printed.first() {
            Some(only) if printed.len() == 1 && errors.len() > 1 => {
                format!("wrong, with the answer {only},")
            }
            _ => how_wrong(&errors),
        };
        let (wrong, all) = (self.wrong().count(), self.cases());
        Some(match self.pattern() {
            Some(pattern @ Pattern { count, .. }) => {
                format!(
                    "{how} only when {pattern}: on {wrong} of {count} such small maps, and on none of {} others",
                    all - count
                )
            }
            None => format!("{how} on {wrong} of {all} small maps"),
        })
    }

    pub fn summary(&self) -> Option<String> {
        self.failures().or_else(|| {
            self.is_clean()
                .then(|| format!("right on all of {} other small maps", self.cases()))
        })
    }

    pub fn cause(&self) -> Option<Cause> {
        let evidence = format!(
            "it is {}",
            self.failures().filter(|_| self.wrong().next().is_some())?
        );
        self.pattern()?.cause(self.wrong().count(), evidence)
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
    let (near, far) = (
        least.unsigned_abs().min(most.unsigned_abs()),
        least.unsigned_abs().max(most.unsigned_abs()),
    );
    match far - near {
        0 => format!("{direction} by {near}"),
        1 => format!("{direction} by {near} or {far}"),
        _ => direction.into(),
    }
}
