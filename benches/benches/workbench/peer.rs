//! An outside peer to measure the solvers against.

use jailbreak_core::{Cell, Map, Position, SolveError, Solver};
use pathfinding::prelude::dijkstra_all;

/// The three searches, done by the `pathfinding` crate's Dijkstra as its
/// documentation suggests.
#[derive(Clone, Copy, Debug, Default)]
pub struct Peer;

/// A cell, or `None` for the outside.
type Node = Option<Position>;

impl Solver for Peer {
    fn name(&self) -> &'static str {
        "pathfinding"
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        let toll = |node: Node| u32::from(node.is_some_and(|at| map.cell(at) == Cell::Door));
        let successors = |&node: &Node| {
            let mut next: Vec<Node> = match node {
                Some(at) => map
                    .neighbours(at)
                    .map(Some)
                    .chain(map.is_border(at).then_some(None))
                    .collect(),
                None => map
                    .positions()
                    .filter(|&at| map.is_border(at))
                    .map(Some)
                    .collect(),
            };
            next.retain(|node| node.is_none_or(|at| map.cell(at) != Cell::Wall));
            next.into_iter().map(move |node| (node, toll(node)))
        };
        let starts = [None, Some(map.prisoners()[0]), Some(map.prisoners()[1])];
        let tables = starts.map(|start| {
            let mut table = dijkstra_all(&start, successors);
            table.insert(start, (start, 0));
            table
        });
        if let Some(&prisoner) = map
            .prisoners()
            .iter()
            .find(|&&at| !tables[0].contains_key(&Some(at)))
        {
            return Err(SolveError::Trapped(prisoner));
        }
        let total =
            |node: &Node| tables.iter().map(|table| table[node].1).sum::<u32>() - 2 * toll(*node);
        Ok(tables[0].keys().map(total).fold(u32::MAX, u32::min))
    }
}
