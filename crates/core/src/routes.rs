//! Each prisoner's shortest walk to the border, once some doors are open.

use std::collections::VecDeque;

use crate::{Cell, Map, Position};

/// What a breadth-first search from the border knows of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Blocked,
    Unreached,
    Border,
    /// The search came from the one of [`Map::neighbours`] with this index.
    Reached(u8),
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
        for next in map.neighbours(at) {
            let mark = &mut marks[map.index(next)];
            if *mark == Mark::Unreached {
                let before = map.neighbours(next).take_while(|&each| each != at);
                *mark = Mark::Reached(before.count() as u8);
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
    while let Mark::Reached(index) = marks[map.index(at)]
        && let Some(previous) = map.neighbours(at).nth(index.into())
    {
        at = previous;
        route.push(at);
    }
    route
}
