//! Changing one thing about the failing input, to see whether it then passes.

use jailbreak_core::{Cell, Map};
use jailbreak_gen::{Family, edit};
use jailbreak_harness::{Result, TestFile};

use super::experiments::Experiments;
use crate::faults::Symptom;

/// A shrunk map with a side or an answer this large is so because it has to be.
const LARGE: usize = 15;

pub(super) fn of_map(experiments: &mut Experiments<'_>, map: &Map, answer: i64) -> Result<()> {
    let alone = |map: Option<Map>| map.map(|map| vec![map]);
    let pockets = edit::pockets(map);
    if !pockets.is_empty()
        && experiments.passes(alone(edit::paint(map, pockets.iter().map(|&at| (at, Cell::Wall)))))?
    {
        experiments.note(
            Some(Symptom::Pocket),
            format!("passes once the sealed pocket at {} is filled with wall", pockets[0]),
        );
        let has_door = pockets.iter().any(|&at| map.cell(at) == Cell::Door);
        if has_door
            && experiments.passes(alone(edit::paint(map, pockets.iter().map(|&at| (at, Cell::Floor)))))?
        {
            experiments.note(None, "passes once the door in that pocket is floor");
        }
        return Ok(());
    }

    if answer >= LARGE as i64 {
        let doors = map.positions().filter(|&at| map.cell(at) == Cell::Door);
        let easier = doors.step_by(7).take(50).filter_map(|door| edit::paint(map, [(door, Cell::Floor)]));
        let easier = easier.map(|map| TestFile::new(vec![map])).find(|input| input.answers[0] < answer);
        if experiments.passes(easier.map(|input| input.maps))? {
            experiments.note(
                Some(Symptom::LargeAnswer),
                format!("passes with one door fewer, which makes the answer {}", answer - 1),
            );
        } else if experiments.passes(alone(edit::paint(
            map,
            map.positions().filter(|&at| map.cell(at) == Cell::Door).map(|at| (at, Cell::Floor)),
        )))? {
            experiments.note(
                Some(Symptom::LargeAnswer),
                format!("passes once the doors are floor, which takes the answer from {answer} to 0"),
            );
        }
    }
    for (name, oriented) in [("width", edit::transpose as fn(&Map) -> Map), ("height", Map::clone)] {
        let side = oriented(map).height();
        let narrower = (0..side).rev().find_map(|line| edit::remove_rows(&oriented(map), line..line + 1));
        if side >= LARGE && experiments.passes(alone(narrower.as_ref().map(oriented)))? {
            experiments.note(Some(Symptom::Size), format!("passes at {name} {}", side - 1));
        }
    }
    let fits_padded = map.height().max(map.width()) + 2 <= *jailbreak_core::contest::SIDES.end();
    if fits_padded && experiments.passes(alone(edit::pad(map, [1; 4])))? {
        experiments.note(
            Some(Symptom::Border),
            "passes once a ring of floor is put around the map, which keeps the answer",
        );
    }
    if experiments.passes(alone(Some(edit::transpose(map))))? {
        experiments
            .note(Some(Symptom::Orientation), "passes with rows and columns swapped, which keeps the answer");
    } else if experiments.passes(alone(Some(edit::rotate(&edit::rotate(map)))))? {
        experiments.note(Some(Symptom::Orientation), "passes upside down, which keeps the answer");
    }
    Ok(())
}

pub(super) fn of_sequence(experiments: &mut Experiments<'_>, maps: &[Map]) -> Result<()> {
    for (case, map) in maps.iter().enumerate().filter(|&(case, map)| !maps[..case].contains(map)) {
        let Some((_, run)) = experiments.run(vec![map.clone()])? else { return Ok(()) };
        if !run.passed() {
            experiments.note(None, format!("case {} also fails alone: {}", case + 1, run.verdict));
            return Ok(());
        }
    }
    let is_long = maps.len() >= LARGE;
    experiments.note(
        Some(if is_long { Symptom::ManyCases } else { Symptom::EarlierCases }),
        "each case passes alone",
    );
    if is_long && experiments.passes(Some(maps[1..].to_vec()))? {
        experiments.note(None, format!("passes with {} cases", maps.len() - 1));
    }
    if experiments.passes(Some(maps.iter().rev().cloned().collect()))? {
        experiments.note(None, "passes with the cases in reverse order");
    }
    Ok(())
}

pub(super) fn of_slow_input(experiments: &mut Experiments<'_>, maps: &[Map]) -> Result<()> {
    let cells: usize = maps.iter().map(Map::area).sum();
    let noise = |(seed, map): (u64, &Map)| {
        Some(Family::by_name("noise")?.generate(map.height(), map.width(), seed).map)
    };
    let baseline = (0..).zip(maps).map(noise).collect::<Option<Vec<_>>>().unwrap_or_default();
    if let Some((_, run)) = experiments.run(baseline)? {
        let seconds = run.time.as_secs_f64();
        let outcome = if run.passed() { format!("passes in {seconds:.2} s") } else { "also fails".into() };
        experiments
            .note(Some(Symptom::Slow), format!("{outcome} on random maps of the same sizes ({cells} cells)"));
    }
    Ok(())
}
