//! Running a few hundred small maps, to see what those with wrong answers have in common.

use std::collections::BTreeSet;

use jailbreak_core::{Cell, Map};
use jailbreak_gen::edit;
use jailbreak_harness::Result;

use super::experiments::Experiments;
use crate::faults::Symptom;
use crate::meeting::MeetingCosts;
use crate::themes::{Scope, damaged, junctions, small, tiny};

/// A property, as it completes "only when ...".
struct Feature(&'static str, Option<Symptom>, fn(&Map, &MeetingCosts) -> bool);

const FEATURES: &[Feature] = &[
    Feature("there is a sealed pocket", Some(Symptom::Pocket), |map, _| !edit::pockets(map).is_empty()),
    Feature("a sealed pocket holds a door", Some(Symptom::Pocket), |map, _| {
        edit::pockets(map).iter().any(|&at| map.cell(at) == Cell::Door)
    }),
    Feature("the routes meet on a door", Some(Symptom::Junction), |_, meeting| {
        meeting.answer < meeting.off_doors
    }),
    Feature("the routes join at a fork away from both prisoners", Some(Symptom::Junction), |_, meeting| {
        meeting.answer < meeting.at_terminals
    }),
    Feature("the prisoners share a door", Some(Symptom::Junction), |_, meeting| {
        meeting.answer < meeting.outside
    }),
    Feature("the prisoners do best to leave separately", Some(Symptom::Border), |_, meeting| {
        meeting.answer == meeting.outside
    }),
    Feature("a prisoner starts on the border", Some(Symptom::Border), |map, _| {
        map.prisoners().iter().any(|&at| map.is_border(at))
    }),
    Feature("the answer is 0", None, |_, meeting| meeting.answer == 0),
    Feature("the answer is not 0", None, |_, meeting| meeting.answer > 0),
    Feature("the map is not square", Some(Symptom::Orientation), |map, _| map.height() != map.width()),
    Feature("the map is higher than it is wide", Some(Symptom::Orientation), |map, _| {
        map.height() > map.width()
    }),
    Feature("the map is wider than it is high", Some(Symptom::Orientation), |map, _| {
        map.height() < map.width()
    }),
    Feature("a side is 2", None, |map, _| map.height().min(map.width()) == 2),
    Feature("the prisoners are in one row", None, |map, _| map.prisoners()[0].row == map.prisoners()[1].row),
    Feature("the prisoners are in one column", None, |map, _| {
        map.prisoners()[0].column == map.prisoners()[1].column
    }),
    Feature("the prisoners are side by side", None, |map, _| {
        map.neighbours(map.prisoners()[0]).any(|at| at == map.prisoners()[1])
    }),
];

struct Probe {
    map: Map,
    meeting: MeetingCosts,
    /// For a wrong answer, by how much, if it is a number at all.
    error: Option<Result<i64, ()>>,
}

pub(super) fn survey(experiments: &mut Experiments<'_>) -> Result<()> {
    let mut probes = Vec::new();
    for (seed, theme) in (0..).zip([tiny::theme(), small::theme(), junctions::theme(), damaged::theme()]) {
        let Some((input, run)) = experiments.run(theme.maps(&Scope::default(), seed, usize::MAX))? else {
            break;
        };
        if !run.finished() || run.tokens().count() != input.maps.len() {
            continue;
        }
        for (((map, answer), token), is_wrong) in
            input.maps.iter().zip(&input.answers).zip(run.tokens()).zip(run.wrong_cases(&input))
        {
            let error = is_wrong.then(|| {
                token.parse::<i64>().ok().and_then(|printed| printed.checked_sub(*answer)).ok_or(())
            });
            probes.push(Probe { map: map.clone(), meeting: MeetingCosts::of(map), error });
        }
    }
    let wrong: Vec<&Probe> = probes.iter().filter(|probe| probe.error.is_some()).collect();
    if probes.is_empty() {
        return Ok(());
    } else if wrong.is_empty() {
        experiments.note(None, format!("right on all of {} other small maps", probes.len()));
        return Ok(());
    }

    let holds = |feature: &Feature, probe: &Probe| feature.2(&probe.map, &probe.meeting);
    let rarest = FEATURES
        .iter()
        .filter(|feature| wrong.iter().all(|probe| holds(feature, probe)))
        .map(|feature| (probes.iter().filter(|probe| holds(feature, probe)).count(), feature))
        // Leave out what all the wrong answers could well have in common by chance.
        .filter(|&(count, _)| (count as f64 / probes.len() as f64).powi(wrong.len() as i32) < 1e-4)
        .min_by_key(|&(count, _)| count);
    let (how, wrong, all) = (how_wrong(&wrong), wrong.len(), probes.len());
    match rarest {
        Some((count, Feature(when, symptom, _))) => experiments.note(
            *symptom,
            format!(
                "{how} only when {when}: on {wrong} of {count} such small maps, and on none of {} others",
                all - count
            ),
        ),
        None => experiments.note(None, format!("{how} on {wrong} of {all} small maps")),
    }
    Ok(())
}

fn how_wrong(wrong: &[&Probe]) -> String {
    let errors: Result<BTreeSet<i64>, ()> = wrong.iter().filter_map(|probe| probe.error).collect();
    let Some((&least, &most)) = errors.iter().find_map(|errors| errors.first().zip(errors.last())) else {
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
