//! Taking one property away from every map, in a way that keeps the answer, to
//! see whether the failures go with it.

use jailbreak_core::{Cell, Escape, Map};
use jailbreak_gen::edit;
use jailbreak_harness::Result;
use jailbreak_harness::text::counted;

use super::experiments::Experiments;
use super::survey::Survey;
use super::{Cause, known};
use crate::faults::Symptom;

struct Condition {
    name: &'static str,
    symptom: Symptom,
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
        name: "pocket",
        symptom: Symptom::Pocket,
        remove: |map| {
            edit::paint(
                map,
                edit::pockets(map).into_iter().map(|at| (at, Cell::Wall)),
            )
        },
        removal: "each sealed pocket is filled with wall",
        summary: "mishandles a sealed pocket: cells that are not walls, but that no search reaches",
        remedy: "skip a cell unless all three searches reached it",
    },
    Condition {
        name: "not-square",
        symptom: Symptom::Orientation,
        remove: |map| {
            edit::pad(
                map,
                [
                    0,
                    map.width().saturating_sub(map.height()),
                    0,
                    map.height().saturating_sub(map.width()),
                ],
            )
        },
        removal: "floor is added to make the map square",
        summary: "fails only on maps that are not square, as when the height and the width are mixed up",
        remedy: "check each loop, bound and array size: rows go with h, and columns with w",
    },
    Condition {
        name: "border",
        symptom: Symptom::Border,
        remove: |map| edit::pad(map, [1; 4]),
        removal: "a ring of floor is put around the map",
        summary: "mishandles the border of the map, or the outside",
        remedy: "put a ring of floor around the map, and let every loop and search cover rows 0 to h + 1 and columns 0 to w + 1",
    },
    Condition {
        name: "route-choice",
        symptom: Symptom::Route,
        remove: |map| {
            let routes = Escape::find(map).ok()?.routes(map).concat();
            edit::paint(
                map,
                map.positions()
                    .filter(|at| !routes.contains(at))
                    .map(|at| (at, Cell::Wall)),
            )
        },
        removal: "every cell off the best escape is a wall",
        summary: "does not always find the cheapest routes where there is a choice",
        remedy: "let each search take cells in order of doors and run to its end, and try every cell as the meeting place",
    },
];

pub(super) fn add_causes(
    experiments: &mut Experiments<'_>,
    map: &Map,
    survey: &Survey,
) -> Result<()> {
    for condition in &CONDITIONS {
        let is_pocket = condition.symptom == Symptom::Pocket;
        let is_worth_trying = match condition.symptom {
            // Shrinking opens up any pocket that the failure does not need, so
            // one that is left is evidence by itself.
            Symptom::Pocket => true,
            // Changing a map this much also cures other faults, so a pattern in
            // the wrong answers comes first.
            _ if survey.is_clean()
                || survey
                    .cause()
                    .is_some_and(|cause| cause.name == "meeting-place") =>
            {
                false
            }
            Symptom::Route => survey.is_only_too_high(),
            _ => true,
        };
        if !is_worth_trying {
            continue;
        }
        if !experiments.passes(
            (condition.remove)(map)
                .filter(|changed| changed != map)
                .map(|changed| vec![changed]),
        )? {
            continue;
        }
        let changed = |maps: Vec<Map>| {
            maps.into_iter()
                .map(|map| (condition.remove)(&map).unwrap_or(map))
                .collect()
        };
        let without = Survey::run(
            experiments,
            Survey::files().into_iter().map(changed).collect(),
        )?;
        let mut evidence = format!("it passes once {}", condition.removal);
        if without.is_clean() {
            evidence = format!(
                "{evidence}, and so do all of {}",
                counted(without.cases(), "other map")
            );
        } else if !is_pocket || !depends_on_pockets(survey, &without) {
            experiments.note(format!(
                "this map passes once {}, but other maps still fail",
                condition.removal
            ));
            continue;
        }
        experiments.diagnosis.causes.push(Cause::new(
            condition.name,
            condition.symptom,
            condition.summary,
            evidence,
            condition.remedy,
        ));
        if let Some(summary) = without.failures() {
            match known::cause(experiments, without.answers, condition.remove)? {
                None => {
                    experiments.diagnosis.further_fault =
                        Some(format!("with no pocket it is still {summary}"));
                }
                second => experiments.diagnosis.causes.extend(second),
            }
        }
        break;
    }
    Ok(())
}

/// Whether filling the pockets changes a fair share of the wrong answers on
/// maps that have one.
fn depends_on_pockets(before: &Survey, after: &Survey) -> bool {
    let pairs = before
        .probes()
        .zip(after.probes())
        .filter(|((map, right, printed), (filled, ..))| map != filled && right != printed);
    let changed: Vec<bool> = pairs
        .map(|((.., before), (.., after))| before != after)
        .collect();
    4 * changed.iter().filter(|&&is_changed| is_changed).count() >= changed.len()
}
