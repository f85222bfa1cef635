//! Running a few hundred small maps, to see what those with wrong answers have
//! in common.

use std::collections::BTreeSet;

use jailbreak_core::{Map, contest};
use jailbreak_gen::edit;
use jailbreak_harness::Result;

use super::cause::{MapCause, MapExperiments};
use super::pattern::Pattern;
use crate::faults::{Printout, Probe};
use crate::themes::{self, Scope, Theme};

/// A survey has one file of each.
const THEMES: [fn() -> Theme; 4] = [
    themes::tiny,
    themes::small,
    themes::junctions,
    themes::damaged,
];

/// Failures depend on direction if fewer than one in so many remain after a turn. Of
/// those that depend on how ties are broken, about half do.
const TURNED_PARTS: usize = 4;

pub(super) struct Survey {
    /// Of the files that were run, up to the first that is broken.
    pub printouts: Vec<Printout>,
    end: SurveyEnd,
    /// Whether the failures go when the maps are turned.
    depends_on_direction: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SurveyEnd {
    Complete,
    OutOfTime,
    /// A run crashed, hung, or printed anything but a number for each case.
    Broken,
}

impl Survey {
    pub fn files() -> Vec<Vec<Map>> {
        (0..THEMES.len()).map(Self::file).collect()
    }

    pub fn file(number: usize) -> Vec<Map> {
        let theme = THEMES[number % THEMES.len()]();
        theme.maps(&Scope::default(), number as u64)
    }

    /// A file of the same kinds that is not among [`Self::files`].
    pub fn further_file(number: usize) -> Vec<Map> {
        Self::file(THEMES.len() + number)
    }

    pub fn run(experiments: &mut MapExperiments<'_>, files: Vec<Vec<Map>>) -> Result<Self> {
        let mut printouts = Vec::new();
        let mut end = SurveyEnd::Complete;
        for maps in files {
            let Some(trial) = experiments.run(maps)? else {
                end = SurveyEnd::OutOfTime;
                break;
            };
            let Some(printout) = Printout::from_trial(&trial) else {
                end = SurveyEnd::Broken;
                break;
            };
            printouts.push(printout);
        }
        Ok(Self {
            printouts,
            end,
            depends_on_direction: false,
        })
    }

    /// Turning a map changes nothing about where its routes meet. So if that cures
    /// nearly all the failures, a pattern of this kind only goes along with the cause.
    pub fn check_pattern(&mut self, experiments: &mut MapExperiments<'_>) -> Result<()> {
        if !self.blames_the_meeting_place() {
            return Ok(());
        }
        let failing = self.wrong().take(contest::MAX_CASES);
        let maps = failing.map(|probe| edit::rotate(probe.map)).collect();
        let turned = Self::run(experiments, vec![maps])?;
        self.depends_on_direction = turned.wrong().count() * TURNED_PARTS < turned.cases();
        Ok(())
    }

    pub fn blames_the_meeting_place(&self) -> bool {
        self.pattern()
            .is_some_and(|pattern| pattern.is_about_the_meeting_place())
    }

    pub fn probes(&self) -> impl Iterator<Item = Probe<'_>> {
        self.printouts.iter().flat_map(Printout::probes)
    }

    pub fn wrong(&self) -> impl Iterator<Item = Probe<'_>> {
        self.probes().filter(Probe::is_wrong)
    }

    pub fn cases(&self) -> usize {
        self.probes().count()
    }

    pub fn is_broken(&self) -> bool {
        self.end == SurveyEnd::Broken
    }

    pub fn is_clean(&self) -> bool {
        self.end == SurveyEnd::Complete && self.wrong().next().is_none()
    }

    /// Whether every wrong answer could be the cost of routes that are not the
    /// best. Each of the three routes pays for a door at most once.
    pub fn is_only_too_high(&self) -> bool {
        !self.is_broken()
            && self.wrong().all(|probe| {
                let most = 3 * probe.map.door_count() as i64;
                (probe.right..=most).contains(&probe.printed)
            })
    }

    pub fn pattern(&self) -> Option<Pattern> {
        Pattern::find(self.probes()).filter(|_| !self.depends_on_direction)
    }

    /// How it fails, as it completes "it is ...". `None` if it was not seen to.
    pub fn failures(&self) -> Option<String> {
        let Some(how) = self.how_wrong() else {
            return self
                .is_broken()
                .then(|| "failing on a file of small maps".into());
        };
        let wrong = self.wrong().count();
        let all = self.cases();
        Some(match self.pattern() {
            Some(pattern) => format!(
                "{how} only when {pattern}: on {wrong} of {} such small maps, \
                 and on none of {} others",
                pattern.count,
                all - pattern.count
            ),
            None => format!("{how} on {wrong} of {all} small maps"),
        })
    }

    /// What it showed, whether there were failures or not.
    pub fn summary(&self) -> Option<String> {
        if self.is_clean() {
            return Some(format!("right on all of {} other small maps", self.cases()));
        }
        self.failures()
    }

    /// The pattern in the wrong answers, if that amounts to a cause.
    pub fn cause(&self) -> Option<MapCause> {
        let pattern = self.pattern()?;
        let evidence = format!("it is {}", self.failures()?);
        pattern.cause(self.wrong().count(), evidence)
    }

    /// A phrase such as "too high by 2". `None` if no answer is wrong.
    fn how_wrong(&self) -> Option<String> {
        let printed: BTreeSet<i64> = self.wrong().map(|probe| probe.printed).collect();
        let errors: BTreeSet<i64> = self
            .wrong()
            .map(|probe| probe.printed.saturating_sub(probe.right))
            .collect();
        let first = self.wrong().next()?;
        if printed.len() == 1 && (errors.len() > 1 || !first.is_finite()) {
            return Some(format!("wrong, with the answer {},", first.printed_text()));
        }
        Some(describe_errors(*errors.first()?, *errors.last()?))
    }
}

/// An error is the printed answer less the right one.
fn describe_errors(least: i64, greatest: i64) -> String {
    let (direction, near, far) = if least > 0 {
        ("too high", least.unsigned_abs(), greatest.unsigned_abs())
    } else if greatest < 0 {
        ("too low", greatest.unsigned_abs(), least.unsigned_abs())
    } else {
        return "wrong".into();
    };
    match far - near {
        0 => format!("{direction} by {near}"),
        1 => format!("{direction} by {near} or {far}"),
        _ => direction.into(),
    }
}
