//! Changing one thing about the failing input, to see whether it then passes.

use jailbreak_core::{Cell, Map, contest};
use jailbreak_gen::{Family, edit};
use jailbreak_harness::text::counted;
use jailbreak_harness::{Result, TestFile};

use super::Cause;
use super::experiments::Experiments;
use super::survey::Survey;
use crate::faults::Symptom;

/// A shrunk input with a side, an answer or a number of cases this large is so
/// because it has to be.
const LARGE: usize = 15;

/// More cases than this are not each run alone.
const FEW_CASES: usize = 6;

fn answer_to(map: &Map) -> i64 {
    TestFile::new(vec![map.clone()]).answers[0]
}

fn alone(map: Option<Map>) -> Option<Vec<Map>> {
    map.map(|map| vec![map])
}

pub(super) fn of_map(experiments: &mut Experiments<'_>, map: &Map, survey: &Survey) -> Result<()> {
    if survey.is_clean() && map.height().max(map.width()) >= LARGE {
        let cause = match size(experiments, map)? {
            None => large_answer(experiments, map)?,
            cause => cause,
        };
        experiments.diagnosis.causes.extend(cause);
    } else if experiments.passes(alone(Some(edit::transpose(map))))? {
        experiments.note("this map passes with rows and columns swapped, which keeps the answer");
    } else if experiments.passes(alone(Some(edit::rotate(&edit::rotate(map)))))? {
        experiments.note("this map passes upside down, which keeps the answer");
    }
    Ok(())
}

/// The size is the cause if a smaller map with the same answer passes, or if
/// unrelated maps of this size fail too.
fn size(experiments: &mut Experiments<'_>, map: &Map) -> Result<Option<Cause>> {
    let (answer, height, width) = (answer_to(map), map.height(), map.width());
    let mut shown = Vec::new();
    for (name, oriented) in [
        ("width", edit::transpose as fn(&Map) -> Map),
        ("height", Map::clone),
    ] {
        let (turned, side) = (oriented(map), oriented(map).height());
        let mut smaller = (0..side)
            .rev()
            .filter_map(|line| edit::remove_rows(&turned, line..line + 1));
        if side >= LARGE
            && experiments.passes(alone(
                smaller
                    .find(|map| answer_to(map) == answer)
                    .as_ref()
                    .map(oriented),
            ))?
        {
            shown.push(format!(
                "it passes at {name} {}, with the same answer",
                side - 1
            ));
        }
    }
    let families = ["open", "noise", "shared-exit"]
        .into_iter()
        .filter_map(Family::by_name);
    let others = families
        .flat_map(|family| (0..3).map(move |seed| family.generate(height, width, seed).map));
    let easy = others.filter(|map| {
        (map.height(), map.width()) == (height, width) && answer_to(map) < LARGE as i64
    });
    if experiments.fails(Some(easy.collect::<Vec<_>>()).filter(|maps| !maps.is_empty()))? {
        shown.push(format!(
            "other maps of {height}x{width} fail too, even with small answers"
        ));
    } else if answer >= LARGE as i64 || height.max(width) + 2 < *contest::SIDES.end() {
        experiments.diagnosis.observations.append(&mut shown);
    }
    Ok((!shown.is_empty()).then(|| {
        let remedy =
            "check each array, queue and bound: with the ring of outside, a map takes up to 102 x 102 cells";
        let evidence = format!("small maps pass; {}", shown.join("; "));
        Cause::new(
            "size-limit",
            Symptom::Size,
            "has an array, a bound or a type that is too small for large maps",
            evidence,
            remedy,
        )
    }))
}

fn large_answer(experiments: &mut Experiments<'_>, map: &Map) -> Result<Option<Cause>> {
    let (answer, doors) = (answer_to(map), || {
        map.positions().filter(|&at| map.cell(at) == Cell::Door)
    });
    if answer < LARGE as i64 {
        return Ok(None);
    }
    let mut easier = doors()
        .step_by(7)
        .take(50)
        .filter_map(|door| edit::paint(map, [(door, Cell::Floor)]));
    let evidence = if experiments.passes(alone(easier.find(|map| answer_to(map) < answer)))? {
        format!(
            "it passes with one door fewer, which takes the answer from {answer} to {}",
            answer - 1
        )
    } else if experiments.passes(alone(edit::paint(map, doors().map(|at| (at, Cell::Floor)))))? {
        format!("it passes once the doors are floor, which takes the answer from {answer} to 0")
    } else {
        return Ok(None);
    };
    let summary =
        "cannot hold a large number of doors: an infinity, a first value or a type is too small";
    Ok(Some(Cause::new(
        "large-answer",
        Symptom::LargeAnswer,
        summary,
        evidence,
        "allow for distances of up to 10,000, and for the sum of three",
    )))
}

pub(super) fn of_sequence(
    experiments: &mut Experiments<'_>,
    maps: &[Map],
    survey: &Survey,
) -> Result<()> {
    let is_few = maps.len() <= FEW_CASES;
    for part in maps.chunks(if is_few { 1 } else { maps.len().div_ceil(2) }) {
        if !experiments.passes(Some(part.into()))? {
            return Ok(());
        }
    }
    let evidence = format!(
        "each {} passes alone",
        if is_few { "case" } else { "half of the file" }
    );
    let cause = if maps.len() >= LARGE {
        let summary = format!(
            "runs out of room, or accumulates an error, over {}",
            counted(maps.len(), "case")
        );
        Cause::new(
            "many-cases",
            Symptom::ManyCases,
            summary,
            evidence,
            "allow for 100 cases of 100x100, and reset every counter for each case",
        )
    } else if experiments.fails(Some(vec![maps[0].clone(); 2]))? {
        let summary = "fails on a second case even if that repeats the first, so it misreads it or does not start afresh";
        let remedy = "read each case to its end before the next, and reset every array, list and queue for each case";
        Cause::new(
            "second-case",
            Symptom::EarlierCases,
            summary,
            evidence,
            remedy,
        )
    } else {
        let remedy = "reset every array, list, queue and minimum for each case, the ring of outside included";
        Cause::new(
            "stale-state",
            Symptom::EarlierCases,
            "lets an earlier case change the result of a later one",
            evidence,
            remedy,
        )
    };
    experiments.diagnosis.causes.push(cause);
    for (map, ..) in survey.wrong().take(FEW_CASES) {
        if experiments.fails(alone(Some(map.clone())))? {
            experiments.diagnosis.further_fault =
                Some("some other maps fail even when they are the only case".into());
            break;
        }
    }
    Ok(())
}
