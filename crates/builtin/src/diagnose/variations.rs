//! Changing one thing about a failing map, to see whether it then passes.

use jailbreak_core::{Cell, Map, Position, contest};
use jailbreak_fuzz::diagnose::Cause;
use jailbreak_gen::edit;
use jailbreak_harness::Result;

use super::cause::{MapCause, MapExperiments, Mistake};
use super::survey::Survey;
use crate::oracle::Oracle;
use crate::themes::family_named;

/// A shrunk map with a side or an answer this large has it because it must.
const LARGE: usize = 15;

/// These families have small answers at any size.
const EASY_FAMILIES: [&str; 3] = ["open", "noise", "shared-exit"];
const MAPS_OF_A_FAMILY: u64 = 3;

/// The search for a door that the answer needs tries one door in so many, up to
/// [`DOORS_TRIED`].
const DOOR_STEP: usize = 7;
const DOORS_TRIED: usize = 50;

fn answer_to(map: &Map) -> i64 {
    Oracle::default().fast_answer(map)
}

/// Whether there is a `map`, and the solution is seen to pass it alone.
fn passes(experiments: &mut MapExperiments<'_>, map: Option<Map>) -> Result<bool> {
    match map {
        Some(map) => experiments.passes(vec![map]),
        None => Ok(false),
    }
}

pub(super) fn cause(
    experiments: &mut MapExperiments<'_>,
    map: &Map,
    survey: &Survey,
) -> Result<Option<MapCause>> {
    if survey.is_clean() && map.height().max(map.width()) >= LARGE {
        return match size_limit(experiments, map)? {
            None => large_answer(experiments, map),
            cause => Ok(cause),
        };
    }
    if experiments.passes(vec![edit::transpose(map)])? {
        experiments.observe(
            "this map passes with rows and columns swapped, \
             which keeps the answer",
        );
    } else if experiments.passes(vec![edit::rotate(&edit::rotate(map))])? {
        experiments.observe("this map passes upside down, which keeps the answer");
    }
    Ok(None)
}

/// The size is the cause if unrelated maps of this size fail too. It is also
/// the cause if the map is at the limit, has a small answer, and passes with a
/// row or a column less.
fn size_limit(experiments: &mut MapExperiments<'_>, map: &Map) -> Result<Option<MapCause>> {
    let height = map.height();
    let width = map.width();
    let mut shown = passing_smaller_sizes(experiments, map)?;

    let others = easy_maps(height, width);
    let is_at_the_limit = height.max(width) + 2 >= *contest::SIDES.end();
    if !others.is_empty() && experiments.fails(others)? {
        shown.push(format!(
            "other maps of {height}x{width} fail too, even with small answers"
        ));
    } else if answer_to(map) >= LARGE as i64 || !is_at_the_limit {
        experiments.notes.observations.extend(shown);
        return Ok(None);
    }
    Ok((!shown.is_empty()).then(|| {
        Cause::new(
            Mistake::SizeLimit,
            "has an array, a bound or a type that is too small for large maps",
            format!("small maps pass; {}", shown.join("; ")),
            "check each array, queue and bound: with the ring of outside, \
             a map takes up to 102 x 102 cells",
        )
    }))
}

/// A phrase for each large side of `map` at which one less passes.
fn passing_smaller_sizes(experiments: &mut MapExperiments<'_>, map: &Map) -> Result<Vec<String>> {
    let mut shown = Vec::new();
    if map.width() >= LARGE && passes(experiments, without_a_column(map))? {
        let width = map.width() - 1;
        shown.push(format!("it passes at width {width}, with the same answer"));
    }
    if map.height() >= LARGE && passes(experiments, without_a_row(map))? {
        let height = map.height() - 1;
        shown.push(format!(
            "it passes at height {height}, with the same answer"
        ));
    }
    Ok(shown)
}

/// `map` less the last row that its answer does not depend on.
fn without_a_row(map: &Map) -> Option<Map> {
    let answer = answer_to(map);
    (0..map.height())
        .rev()
        .filter_map(|row| edit::remove_rows(map, row..row + 1))
        .find(|smaller| answer_to(smaller) == answer)
}

fn without_a_column(map: &Map) -> Option<Map> {
    let smaller = without_a_row(&edit::transpose(map))?;
    Some(edit::transpose(&smaller))
}

/// Maps of exactly this size, with small answers.
fn easy_maps(height: usize, width: usize) -> Vec<Map> {
    let mut maps = Vec::new();
    for family in EASY_FAMILIES.map(family_named) {
        for seed in 0..MAPS_OF_A_FAMILY {
            maps.push(family.generate(height, width, seed).map);
        }
    }
    maps.retain(|map| map.height() == height && map.width() == width);
    maps.retain(|map| answer_to(map) < LARGE as i64);
    maps
}

/// The answer is the cause if the same map passes with fewer doors.
fn large_answer(experiments: &mut MapExperiments<'_>, map: &Map) -> Result<Option<MapCause>> {
    let answer = answer_to(map);
    if answer < LARGE as i64 {
        return Ok(None);
    }
    let doors: Vec<Position> = map
        .positions()
        .filter(|&at| map.cell(at) == Cell::Door)
        .collect();
    let one_fewer = doors
        .iter()
        .step_by(DOOR_STEP)
        .take(DOORS_TRIED)
        .filter_map(|&door| with_floor_at(map, &[door]))
        .find(|easier| answer_to(easier) < answer);

    let evidence = if passes(experiments, one_fewer)? {
        let less = answer - 1;
        format!(
            "it passes with one door fewer, \
             which takes the answer from {answer} to {less}"
        )
    } else if passes(experiments, with_floor_at(map, &doors))? {
        format!(
            "it passes once the doors are floor, \
             which takes the answer from {answer} to 0"
        )
    } else {
        return Ok(None);
    };
    Ok(Some(Cause::new(
        Mistake::LargeAnswer,
        "cannot hold a large number of doors: \
         an infinity, a first value or a type is too small",
        evidence,
        "allow for distances of up to 10,000, and for the sum of three",
    )))
}

fn with_floor_at(map: &Map, places: &[Position]) -> Option<Map> {
    edit::paint(map, places.iter().map(|&at| (at, Cell::Floor)))
}
