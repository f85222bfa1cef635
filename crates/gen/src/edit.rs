//! Changes to a map that keep it valid.
//!
//! A function that returns an `Option` gives `None` where the change would lose
//! a prisoner, lock one in or leave a side out of range. Each takes O(cells)
//! time.

use std::ops::Range;

use jailbreak_core::solvers::Bitboard;
use jailbreak_core::{Cell, Map, Position, Solver};

use crate::canvas::{Canvas, FLOOR, PRISONER};

fn if_valid(canvas: Canvas) -> Option<Map> {
    let map = Map::from_symbols(canvas.height, canvas.width, canvas.cells).ok()?;
    Bitboard::new().solve(&map).is_ok().then_some(map)
}

/// Sets each position to its cell. Positions off the map, and those of the
/// prisoners, are skipped.
pub fn paint(map: &Map, changes: impl IntoIterator<Item = (Position, Cell)>) -> Option<Map> {
    let mut canvas = Canvas::from(map);
    for (position, cell) in changes {
        if map.get(position).is_some_and(|old| old != Cell::Prisoner) {
            canvas[(position.row, position.column)] = cell.symbol();
        }
    }
    if_valid(canvas)
}

/// Moves the prisoner at `from`, who leaves floor behind, to `to`, whatever
/// stood there.
pub fn move_prisoner(map: &Map, from: Position, to: Position) -> Option<Map> {
    if map.get(from)? != Cell::Prisoner || map.get(to)? == Cell::Prisoner {
        return None;
    }
    let mut canvas = Canvas::from(map);
    canvas[(from.row, from.column)] = FLOOR;
    canvas[(to.row, to.column)] = PRISONER;
    if_valid(canvas)
}

/// Cuts out `rows`, and closes the gap.
pub fn remove_rows(map: &Map, rows: Range<usize>) -> Option<Map> {
    if rows.is_empty() || rows.end > map.height() {
        return None;
    }
    let mut canvas = Canvas::from(map);
    canvas
        .cells
        .drain(rows.start * map.width()..rows.end * map.width());
    canvas.height -= rows.len();
    if_valid(canvas)
}

/// Cuts out `columns`, and closes the gap.
pub fn remove_columns(map: &Map, columns: Range<usize>) -> Option<Map> {
    remove_rows(&transpose(map), columns)
        .as_ref()
        .map(transpose)
}

/// Adds floor above, below, to the left and to the right. Floor there is as
/// good as outside, so the answer stays.
pub fn pad(map: &Map, [above, below, left, right]: [usize; 4]) -> Option<Map> {
    let height = map.height().saturating_add(above).saturating_add(below);
    let width = map.width().saturating_add(left).saturating_add(right);
    let old =
        |at: Position| Position::new(at.row.wrapping_sub(above), at.column.wrapping_sub(left));
    Map::from_fn(height, width, |at| map.get(old(at)).unwrap_or(Cell::Floor)).ok()
}

/// Swaps rows for columns. The answer stays.
pub fn transpose(map: &Map) -> Map {
    Canvas::from(map).transposed().into_map()
}

/// Swaps left for right. The answer stays.
pub fn mirror(map: &Map) -> Map {
    let mut canvas = Canvas::from(map);
    canvas.mirror();
    canvas.into_map()
}

/// Turns the map a quarter clockwise. The answer stays.
pub fn rotate(map: &Map) -> Map {
    mirror(&transpose(map))
}

/// The cells, in reading order, that are not walls and that no path from the
/// outside reaches.
pub fn pockets(map: &Map) -> Vec<Position> {
    let index = |at: Position| at.row * map.width() + at.column;
    let mut is_sealed: Vec<bool> = map
        .positions()
        .map(|at| map.cell(at) != Cell::Wall)
        .collect();
    let mut stack: Vec<Position> = map.positions().filter(|&at| map.is_border(at)).collect();
    while let Some(here) = stack.pop() {
        if std::mem::take(&mut is_sealed[index(here)]) {
            stack.extend(map.neighbours(here).filter(|&next| is_sealed[index(next)]));
        }
    }
    map.positions().filter(|&at| is_sealed[index(at)]).collect()
}
