//! Each prisoner's shortest walk to the border, once some doors are open.

use std::collections::VecDeque;

use crate::{Cell, Map, Position};

/// What a breadth-first search from the border knows of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Blocked,
    Unreached,
    Border,
    /// The search came to it by this step.
    Reached(Step),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Up,
    Down,
    Left,
    Right,
}

/// A prisoner who cannot get out has an empty route.
pub(crate) fn through(map: &Map, doors: &[Position]) -> Vec<Vec<Position>> {
    let mut marks: Vec<Mark> = map
        .positions()
        .map(|at| match map.cell(at) {
            Cell::Wall | Cell::Door => Mark::Blocked,
            _ => Mark::Unreached,
        })
        .collect();
    for &door in doors {
        if map.get(door) == Some(Cell::Door) {
            marks[map.index(door)] = Mark::Unreached;
        }
    }
    search(map, &mut marks);
    let prisoners = map.prisoners().iter();
    prisoners.map(|&at| walk_back(map, &marks, at)).collect()
}

fn search(map: &Map, marks: &mut [Mark]) {
    let mut queue = VecDeque::new();
    for at in border(map) {
        if marks[map.index(at)] == Mark::Unreached {
            marks[map.index(at)] = Mark::Border;
            queue.push_back(at);
        }
    }
    while let Some(at) = queue.pop_front() {
        for step in [Step::Up, Step::Down, Step::Left, Step::Right] {
            let next = step.take(at, 1);
            if map.get(next).is_some() && marks[map.index(next)] == Mark::Unreached {
                marks[map.index(next)] = Mark::Reached(step);
                queue.push_back(next);
            }
        }
    }
}

/// A corner comes more than once.
fn border(map: &Map) -> Vec<Position> {
    let mut cells = Vec::new();
    for column in 0..map.width() {
        cells.extend([0, map.height() - 1].map(|row| Position::new(row, column)));
    }
    for row in 0..map.height() {
        cells.extend([0, map.width() - 1].map(|column| Position::new(row, column)));
    }
    cells
}

fn walk_back(map: &Map, marks: &[Mark], mut at: Position) -> Vec<Position> {
    if marks[map.index(at)] == Mark::Unreached {
        return Vec::new();
    }
    let mut route = vec![at];
    while let Mark::Reached(step) = marks[map.index(at)] {
        at = step.take(at, -1);
        route.push(at);
    }
    route
}

impl Step {
    /// Takes it so many `times`. Stepping off the map gives a position that is not on it.
    fn take(self, from: Position, times: isize) -> Position {
        let (down, right) = match self {
            Self::Up => (-times, 0),
            Self::Down => (times, 0),
            Self::Left => (0, -times),
            Self::Right => (0, times),
        };
        Position::new(
            from.row.wrapping_add_signed(down),
            from.column.wrapping_add_signed(right),
        )
    }
}
