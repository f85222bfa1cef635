//! Ways to propose a smaller input. They only propose: the [`Reducer`] decides.

use std::ops::Range;

use jailbreak_core::{Cell, Map, Position};
use jailbreak_gen::edit;
use jailbreak_harness::Result;

use super::reducer::Reducer;

pub(super) type Pass = fn(&mut Reducer<'_>) -> Result<()>;

/// Trying a prisoner in every cell is affordable up to this area.
const SMALL: usize = 80;

/// Runs every pass until none helps. Simplifying cells is by far the slowest, so it waits until cutting is done.
pub(super) fn all(reducer: &mut Reducer<'_>) -> Result<()> {
    let passes = [drop_cases, cut_lines, cut_under_prisoners, simplify_cells, move_prisoners];
    let mut next = 0;
    while let Some(pass) = passes.get(next) {
        let before = reducer.accepted;
        pass(reducer)?;
        next = if reducer.accepted > before && next > 0 { 0 } else { next + 1 };
    }
    Ok(())
}

/// Offers `remove` chunks of a list: halves first, then quarters, down to single items.
/// `length` is called each time, since an accepted candidate shortens the list.
fn in_chunks(
    reducer: &mut Reducer<'_>,
    length: impl Fn(&[Map]) -> usize,
    remove: impl Fn(&[Map], Range<usize>) -> Option<Vec<Map>>,
) -> Result<()> {
    let mut chunk = length(reducer.best()).next_power_of_two();
    while chunk > 0 {
        let mut start = 0;
        while start < length(reducer.best()) {
            let candidate = remove(reducer.best(), start..length(reducer.best()).min(start + chunk));
            if !reducer.offer(candidate)? {
                start += chunk;
            }
        }
        chunk /= 2;
    }
    Ok(())
}

fn with_case(maps: &[Map], case: usize, map: Option<Map>) -> Option<Vec<Map>> {
    let mut maps = maps.to_vec();
    maps[case] = map?;
    Some(maps)
}

pub(super) fn drop_cases(reducer: &mut Reducer<'_>) -> Result<()> {
    if let Some(case) = reducer.failing_case() {
        _ = reducer.offer(Some(reducer.best()[case..=case].to_vec()))?
            || reducer.offer(Some(reducer.best()[..=case].to_vec()))?;
    }
    // Where only the number of cases matters, whole chunks can be trivial. That also makes later runs quick.
    let trivial = Map::from_symbols(2, 2, b"$$..".into()).ok();
    let others = |maps: &[Map]| {
        (0..maps.len()).filter(|&case| Some(&maps[case]) != trivial.as_ref()).collect::<Vec<_>>()
    };
    in_chunks(
        reducer,
        |maps| others(maps).len(),
        |maps, chunk| {
            let chosen = &others(maps)[chunk];
            (0..maps.len())
                .map(|case| if chosen.contains(&case) { trivial.clone() } else { Some(maps[case].clone()) })
                .collect()
        },
    )?;
    in_chunks(reducer, <[Map]>::len, |maps, cases| Some([&maps[..cases.start], &maps[cases.end..]].concat()))
}

#[derive(Clone, Copy)]
struct Axis {
    length: fn(&Map) -> usize,
    remove: fn(&Map, Range<usize>) -> Option<Map>,
    of: fn(Position) -> usize,
}

const AXES: [Axis; 2] = [
    Axis { length: Map::height, remove: edit::remove_rows, of: |at| at.row },
    Axis { length: Map::width, remove: edit::remove_columns, of: |at| at.column },
];

fn cut_lines(reducer: &mut Reducer<'_>) -> Result<()> {
    for Axis { length, remove, .. } in AXES {
        // Cutting all cases alike keeps a failure that needs their sizes to match.
        in_chunks(
            reducer,
            |maps| length(&maps[0]),
            |maps, lines| maps.iter().map(|map| remove(map, lines.clone())).collect(),
        )?;
        for case in 0..reducer.best().len() {
            in_chunks(
                reducer,
                |maps| length(&maps[case]),
                |maps, lines| with_case(maps, case, remove(&maps[case], lines)),
            )?;
        }
    }
    Ok(())
}

/// A line with a prisoner in it can go only if the prisoner moves first.
fn cut_under_prisoners(reducer: &mut Reducer<'_>) -> Result<()> {
    for case in 0..reducer.best().len() {
        let map = reducer.best()[case].clone();
        let places = |from: Position| -> Vec<Position> {
            if map.area() <= SMALL { map.positions().collect() } else { map.neighbours(from).collect() }
        };
        for (from, to) in
            map.prisoners().iter().flat_map(|&from| places(from).into_iter().map(move |to| (from, to)))
        {
            let Some(moved) = edit::move_prisoner(&map, from, to) else { continue };
            for Axis { length, remove, of } in AXES {
                for line in [of(from), 0, length(&map) - 1] {
                    if reducer.offer(with_case(reducer.best(), case, remove(&moved, line..line + 1)))? {
                        return Ok(());
                    }
                }
            }
        }
    }
    Ok(())
}

fn simplify_cells(reducer: &mut Reducer<'_>) -> Result<()> {
    for case in 0..reducer.best().len() {
        for (from, to) in [(Cell::Door, Cell::Floor), (Cell::Wall, Cell::Floor), (Cell::Door, Cell::Wall)] {
            let cells = |map: &Map| map.positions().filter(|&at| map.cell(at) == from).collect::<Vec<_>>();
            in_chunks(
                reducer,
                |maps| cells(&maps[case]).len(),
                |maps, chunk| {
                    let map = &maps[case];
                    with_case(maps, case, edit::paint(map, cells(map)[chunk].iter().map(|&at| (at, to))))
                },
            )?;
        }
    }
    Ok(())
}

/// Towards the top left, and onto doors and walls, which that removes.
fn move_prisoners(reducer: &mut Reducer<'_>) -> Result<()> {
    for (case, who) in (0..reducer.best().len()).flat_map(|case| [(case, 0), (case, 1)]) {
        let map = reducer.best()[case].clone();
        let from = map.prisoners()[who];
        let halfway = [Position::new(from.row / 2, from.column), Position::new(from.row, from.column / 2)];
        for to in map.positions().take(SMALL).chain(halfway).chain(map.neighbours(from)) {
            if reducer.offer(with_case(reducer.best(), case, edit::move_prisoner(&map, from, to)))? {
                break;
            }
        }
    }
    Ok(())
}
