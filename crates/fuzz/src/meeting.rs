//! What kind of place the prisoners' routes have to meet in.

use std::collections::VecDeque;

use jailbreak_core::{Cell, Map};

/// The cost of a valid map under each way of meeting. `answer` is the least of them.
pub(crate) struct MeetingCosts {
    pub answer: u32,
    /// Meeting anywhere but on a door.
    pub off_doors: u32,
    /// Meeting only outside.
    pub outside: u32,
    /// Meeting only where a prisoner starts, or outside.
    pub at_terminals: u32,
}

impl MeetingCosts {
    pub fn of(map: &Map) -> Self {
        // The map inside a ring of floor. Stepping off one side of the ring wraps to the other, which is outside too.
        let stride = map.width() + 2;
        let mut grid = vec![Cell::Floor; stride * (map.height() + 2)];
        let index = |at: jailbreak_core::Position| (at.row + 1) * stride + at.column + 1;
        map.positions().for_each(|at| grid[index(at)] = map.cell(at));
        let starts = [0, index(map.prisoners()[0]), index(map.prisoners()[1])];
        let distances = starts.map(|start| distances(&grid, stride, start));
        let cost = |cell: usize| {
            let total: Option<u32> = distances.iter().map(|distance| distance[cell]).sum();
            total.map_or(u32::MAX, |total| total - 2 * u32::from(grid[cell] == Cell::Door))
        };
        let least = |wanted: &dyn Fn(usize) -> bool| {
            (0..grid.len()).filter(|&cell| wanted(cell)).map(cost).fold(u32::MAX, u32::min)
        };
        Self {
            answer: least(&|_| true),
            off_doors: least(&|cell| grid[cell] != Cell::Door),
            outside: cost(0),
            at_terminals: least(&|cell| starts.contains(&cell)),
        }
    }
}

fn distances(grid: &[Cell], stride: usize, start: usize) -> Vec<Option<u32>> {
    let mut distances = vec![None; grid.len()];
    let mut deque = VecDeque::from([(start, 0)]);
    while let Some((cell, distance)) = deque.pop_front() {
        if distances[cell].is_some() {
            continue;
        }
        distances[cell] = Some(distance);
        for next in [cell.wrapping_sub(stride), cell + stride, cell.wrapping_sub(1), cell + 1] {
            match grid.get(next) {
                None | Some(Cell::Wall) => {}
                Some(Cell::Door) => deque.push_back((next, distance + 1)),
                Some(_) => deque.push_front((next, distance)),
            }
        }
    }
    distances
}
