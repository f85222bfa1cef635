//! An outside peer to measure the solvers against.

use jailbreak_core::{Cell, Map, Position, SolveError, Solver};
use pathfinding::prelude::dijkstra_all;

/// The three searches, done by the `pathfinding` crate's Dijkstra as its
/// documentation suggests.
#[derive(Clone, Copy, Debug, Default)]
pub struct Peer;

/// A cell, or [`OUTSIDE`].
type Node = Option<Position>;

const OUTSIDE: Node = None;

impl Solver for Peer {
    fn name(&self) -> &'static str {
        "pathfinding"
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        let prisoners = map.prisoners();
        let starts = [OUTSIDE, Some(prisoners[0]), Some(prisoners[1])];
        // Each table has the parent and the distance of every node reached.
        let tables = starts.map(|start| {
            let mut table = dijkstra_all(&start, |&node| successors(map, node));
            table.insert(start, (start, 0));
            table
        });
        let [from_outside, ..] = &tables;
        for &prisoner in prisoners {
            if !from_outside.contains_key(&Some(prisoner)) {
                return Err(SolveError::Trapped(prisoner));
            }
        }
        let mut fewest_doors = u32::MAX;
        for meeting in from_outside.keys() {
            let doors: u32 = tables.iter().map(|table| table[meeting].1).sum();
            // All three paths count a door where they meet, but it opens once.
            fewest_doors = fewest_doors.min(doors - 2 * cost(map, *meeting));
        }
        Ok(fewest_doors)
    }
}

/// The nodes one step from `node`, each with the cost of entering it.
fn successors(map: &Map, node: Node) -> impl Iterator<Item = (Node, u32)> {
    let mut adjacent: Vec<Node> = if let Some(at) = node {
        let exit = map.is_border(at).then_some(OUTSIDE);
        map.neighbours(at).map(Some).chain(exit).collect()
    } else {
        let border = map.positions().filter(|&at| map.is_border(at));
        border.map(Some).collect()
    };
    adjacent.retain(|next| next.is_none_or(|at| map.cell(at) != Cell::Wall));
    adjacent.into_iter().map(|next| (next, cost(map, next)))
}

/// The doors to open to enter `node`.
fn cost(map: &Map, node: Node) -> u32 {
    u32::from(node.is_some_and(|at| map.cell(at) == Cell::Door))
}
