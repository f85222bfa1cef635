//! The method for small maps of corridors: Dijkstra's algorithm on the graph of
//! their forks.
//!
//! - [`packed`]: the open cells as bits, with the dead ends filled in.
//! - [`links`]: a byte for each cell that leads along its corridor.
//! - [`graph`]: the nodes and edges, found as a search needs them.

mod graph;
mod links;
mod packed;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::Simd;

use self::graph::{Graph, Node, UNREACHED};
use super::method::{Method, NearestResult, NearestTerminal, WorkLimit};
use crate::Map;

/// The index of the third search in [`Node::distances`], after the two
/// prisoners'.
const MULTI_SOURCE: usize = 2;

/// Its work limit counts the nodes that the searches expand.
#[derive(Clone, Debug, Default)]
pub(super) struct Corridors {
    graph: Graph,
    /// Each key has a distance in its high 16 bits and a node in its low 16
    /// bits. Both fit, because neither exceeds three times the number of cells.
    heap: BinaryHeap<Reverse<u32>>,
    work_limit: WorkLimit,
}

impl Corridors {
    #[inline(always)]
    fn relax(&mut self, search: usize, node: usize, distance: u32) {
        let known = &mut self.graph.nodes[node].distances[search];
        if distance < u32::from(*known) {
            *known = distance as u16;
            self.heap.push(Reverse(distance << 16 | node as u32));
        }
    }

    /// Runs until an exit or the node `goal`, but only at distances under
    /// `limit`.
    #[inline(always)]
    fn search(&mut self, search: usize, goal: Option<usize>, limit: u32) -> NearestResult {
        while let Some(Reverse(key)) = self.heap.pop().filter(|key| key.0 >> 16 < limit) {
            let distance = key >> 16;
            let index = key as usize & 0xffff;
            let node = &self.graph.nodes[index];
            if distance > node.distances[search].into() {
                continue;
            }
            if node.is_exit || goal == Some(index) {
                return Ok(Some(NearestTerminal {
                    distance,
                    is_outside: node.is_exit,
                }));
            }
            self.work_limit.spend(1)?;
            self.graph.expand(index);
            // Copying the node, which has just been written in parts, would
            // stall the processor.
            for edge in 0..self.graph.nodes[index].edges().len() {
                let edge = self.graph.nodes[index].edges()[edge];
                self.relax(search, edge.to.into(), distance + u32::from(edge.doors));
            }
        }
        Ok(None)
    }
}

impl Method for Corridors {
    const MAX_SIDE: usize = links::MAX_SIDE;

    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, map: &Map, work_limit: WorkLimit) {
        self.graph.load(simd, map);
        self.work_limit = work_limit;
    }

    #[inline(always)]
    fn search_from<S: Simd>(&mut self, _: S, _: &Map, who: usize) -> NearestResult {
        self.heap.clear();
        self.relax(who, who, 0);
        self.search(who, Some(1 - who), u32::MAX)
    }

    #[inline(always)]
    fn search_multi_source<S: Simd>(
        &mut self,
        _: S,
        _: &Map,
        prisoner_distance: Option<u32>,
        limit: u32,
    ) -> NearestResult {
        self.heap.clear();
        for index in 0..self.graph.nodes.len() {
            let Node {
                distances: [first, second, _],
                is_door,
                ..
            } = self.graph.nodes[index];
            if first != UNREACHED && second != UNREACHED {
                self.relax(
                    MULTI_SOURCE,
                    index,
                    u32::from(first) + u32::from(second) - u32::from(is_door),
                );
            }
        }
        if let Some(distance) = prisoner_distance {
            (0..2).for_each(|prisoner| self.relax(MULTI_SOURCE, prisoner, distance));
        }
        self.search(MULTI_SOURCE, None, limit)
    }
}
