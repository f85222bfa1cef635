//! Taking one property away from every map, in a way that keeps the answer, to
//! see whether the failures go with it.

use jailbreak_core::{Cell, Escape, Map};
use jailbreak_fuzz::diagnose::Cause;
use jailbreak_gen::edit;
use jailbreak_harness::Result;
use jailbreak_harness::text::counted;

use super::cause::{MapCause, MapExperiments, Mistake};
use super::known_faults;
use super::survey::Survey;
use crate::constraints::{padded_to, without_pockets};

/// Pockets matter if filling them changes one in so many of the wrong answers
/// on maps that have one.
const POCKET_PARTS: usize = 4;

struct Condition {
    mistake: Mistake,
    remove: fn(&Map) -> Option<Map>,
    /// What `remove` does, as it completes "passes once ...".
    removal: &'static str,
    summary: &'static str,
    remedy: &'static str,
}

/// Each removes more than those above it, so the first that cures the failures
/// is the most specific.
const CONDITIONS: [Condition; 4] = [
    Condition {
        mistake: Mistake::Pocket,
        remove: without_pockets,
        removal: "each sealed pocket is filled with wall",
        summary: "mishandles a sealed pocket: cells that are not walls, \
                  but that no search reaches",
        remedy: "skip a cell unless all three searches reached it",
    },
    Condition {
        mistake: Mistake::NotSquare,
        remove: squared,
        removal: "floor is added to make the map square",
        summary: "fails only on maps that are not square, \
                  as when the height and the width are mixed up",
        remedy: "check each loop, bound and array size: \
                 rows go with h, and columns with w",
    },
    Condition {
        mistake: Mistake::Border,
        remove: ringed,
        removal: "a ring of floor is put around the map",
        summary: "mishandles the border of the map, or the outside",
        remedy: "put a ring of floor around the map, and let every loop and \
                 search cover rows 0 to h + 1 and columns 0 to w + 1",
    },
    Condition {
        mistake: Mistake::RouteChoice,
        remove: only_the_escape,
        removal: "every cell off the best escape is a wall",
        summary: "does not always find the cheapest routes \
                  where there is a choice",
        remedy: "let each search take cells in order of doors and run to its \
                 end, and try every cell as the meeting place",
    },
];

fn squared(map: &Map) -> Option<Map> {
    let side = map.height().max(map.width());
    padded_to(map, (side, side))
}

fn ringed(map: &Map) -> Option<Map> {
    edit::pad(map, [1; 4])
}

fn only_the_escape(map: &Map) -> Option<Map> {
    let routes = Escape::find(map).ok()?.routes(map).concat();
    let elsewhere = map.positions().filter(|at| !routes.contains(at));
    edit::paint(map, elsewhere.map(|at| (at, Cell::Wall)))
}

/// The first condition that the failure on `map` depends on, and any known
/// fault that remains without it.
pub(super) fn causes(
    experiments: &mut MapExperiments<'_>,
    map: &Map,
    survey: &Survey,
) -> Result<Vec<MapCause>> {
    for condition in &CONDITIONS {
        if !condition.is_worth_trying(survey) || !condition.cures(experiments, map)? {
            continue;
        }
        let without = Survey::run(experiments, condition.survey_files())?;
        let is_partial_cure =
            condition.mistake == Mistake::Pocket && depends_on_pockets(survey, &without);
        if without.is_clean() || is_partial_cure {
            let mut causes = vec![condition.cause(&without)];
            causes.extend(further_causes(experiments, condition, without)?);
            return Ok(causes);
        }
        experiments.observe(format!(
            "this map passes once {}, but other maps still fail",
            condition.removal
        ));
    }
    Ok(Vec::new())
}

impl Condition {
    fn is_worth_trying(&self, survey: &Survey) -> bool {
        // Shrinking opens up any pocket that the failure does not need, so one
        // that is left is evidence by itself.
        if self.mistake == Mistake::Pocket {
            return true;
        }
        // Changing a map this much also cures other faults, so a pattern in the
        // wrong answers comes first.
        if survey.is_clean() || survey.blames_the_meeting_place() {
            return false;
        }
        self.mistake != Mistake::RouteChoice || survey.is_only_too_high()
    }

    /// Whether `map` has the condition, and passes without it.
    fn cures(&self, experiments: &mut MapExperiments<'_>, map: &Map) -> Result<bool> {
        match (self.remove)(map) {
            Some(changed) if changed != *map => experiments.passes(vec![changed]),
            _ => Ok(false),
        }
    }

    /// The survey's files, without the condition.
    fn survey_files(&self) -> Vec<Vec<Map>> {
        let mut files = Survey::files();
        for map in files.iter_mut().flatten() {
            if let Some(changed) = (self.remove)(map) {
                *map = changed;
            }
        }
        files
    }

    fn cause(&self, without: &Survey) -> MapCause {
        let removal = self.removal;
        let evidence = if without.is_clean() {
            let others = counted(without.cases(), "other map");
            format!("it passes once {removal}, and so do all of {others}")
        } else {
            format!("it passes once {removal}")
        };
        Cause::new(self.mistake, self.summary, evidence, self.remedy)
    }
}

/// The known faults behind any failures that remain `without` pockets. If there
/// are none, it notes that there is a further fault.
fn further_causes(
    experiments: &mut MapExperiments<'_>,
    condition: &Condition,
    without: Survey,
) -> Result<Vec<MapCause>> {
    let Some(failures) = without.failures() else {
        return Ok(Vec::new());
    };
    let causes = known_faults::causes(experiments, without.printouts, condition.remove)?;
    if causes.is_empty() {
        let reason = format!("with no pocket it is still {failures}");
        experiments.notes.further_fault = Some(reason);
    }
    Ok(causes)
}

fn depends_on_pockets(with: &Survey, without: &Survey) -> bool {
    let mut wrong_with_pocket = 0;
    let mut changed = 0;
    for (before, after) in with.probes().zip(without.probes()) {
        if before.is_wrong() && before.map != after.map {
            wrong_with_pocket += 1;
            changed += usize::from(before.printed != after.printed);
        }
    }
    POCKET_PARTS * changed >= wrong_with_pocket
}
