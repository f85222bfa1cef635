//! The path data (`d`) of the shapes on a map. The unit is a cell, `x` is the
//! column and `y` is the row.

use std::fmt::Write as _;

use jailbreak_core::{Cell, Map, Position};

use super::window::Window;

/// A stroke along each horizontal run of cells of one `kind`. It goes from the
/// first cell of the run to just after the last.
pub(super) fn cell_runs(map: &Map, window: &Window, kind: Cell) -> String {
    let mut path = String::new();
    for row in window.rows.clone() {
        let columns = window.columns.clone();
        let is_of_kind: Vec<bool> = columns
            .map(|column| map.cell(Position::new(row, column)) == kind)
            .collect();
        let _infallible = write!(path, "M{} {row}", window.columns.start);
        for run in is_of_kind.chunk_by(|a, b| a == b) {
            let _infallible = if run[0] {
                write!(path, "h{}", run.len())
            } else {
                write!(path, "m{} 0", run.len())
            };
        }
    }
    path
}

/// A stroke of no length at each position, which a round cap makes a dot.
pub(super) fn dots(positions: &[Position]) -> String {
    let mut path = String::new();
    for at in positions {
        let _infallible = write!(path, "M{} {}h0", at.column, at.row);
    }
    path
}

/// A line through the corners of a route, which ends on the border of `map`.
/// The line goes on outwards for `exit_length` cells.
pub(super) fn route(map: &Map, cells: &[Position], exit_length: f64) -> String {
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
        return String::new();
    };
    let mut path = format!("M{} {}", first.column, first.row);
    for steps in cells.windows(3) {
        if let [before, at, after] = steps
            && before.row != after.row
            && before.column != after.column
        {
            let _infallible = write!(path, " {} {}", at.column, at.row);
        }
    }
    let exit = exit_stroke(map, *last, exit_length);
    let _infallible = write!(path, " {} {}{exit}", last.column, last.row);
    path
}

/// A stroke that leads straight out of the map from a cell on its border.
fn exit_stroke(map: &Map, from: Position, length: f64) -> String {
    if from.row == 0 {
        format!("v-{length:.1}")
    } else if from.column == 0 {
        format!("h-{length:.1}")
    } else if from.row + 1 == map.height() {
        format!("v{length:.1}")
    } else {
        format!("h{length:.1}")
    }
}
