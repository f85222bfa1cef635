//! The graph whose nodes are forks, prisoners and exits, and whose edges are
//! the corridors between them.
//!
//! A corridor is walked once, when a search first leaves a node at either end
//! of it.

use fearless_simd::Simd;

use super::links::{CELLS, CLOSED, EXIT, Links};
use crate::Map;

pub(super) const UNREACHED: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub to: u16,
    /// The doors of the corridor, and that of the node at its end.
    pub doors: u16,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub is_exit: bool,
    pub is_door: bool,
    /// For each search, the fewest doors found so far, this node's own
    /// included.
    pub distances: [u16; 3],
    cell: u16,
    /// A bit for each direction whose corridor has not been walked from either
    /// end.
    unexplored: u8,
    degree: u8,
    edges: [Edge; 4],
}

impl Node {
    /// The edges found so far. They are complete once [`Graph::expand`] has
    /// been called on this node.
    #[inline(always)]
    pub fn edges(&self) -> &[Edge] {
        &self.edges[..self.degree.into()]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    /// The prisoners come first.
    pub nodes: Vec<Node>,
    links: Links,
    /// The index of the node at each cell. An entry is valid only if that node
    /// points back to the cell, as in a sparse set, so this is never cleared.
    indices: Vec<u16>,
}

impl Graph {
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, map: &Map) {
        self.links.load(simd, map);
        self.indices.resize(CELLS, 0);
        self.nodes.clear();
        for prisoner in map.prisoners() {
            self.node_at(prisoner.row * map.width() + prisoner.column);
        }
    }

    /// Finds the remaining edges of a node that is not an exit.
    #[inline(always)]
    pub fn expand(&mut self, from: usize) {
        while self.nodes[from].unexplored != 0 {
            let node = &mut self.nodes[from];
            let end = self
                .links
                .walk(node.cell.into(), node.unexplored.trailing_zeros() as usize);
            node.unexplored &= node.unexplored - 1;
            if self.links.get(end.cell) == CLOSED {
                continue;
            }
            let to = self.node_at(end.cell);
            self.nodes[to].unexplored &= !(1 << end.back);
            for (start, finish) in [(from, to), (to, from)] {
                let doors = end.doors as u16 + u16::from(self.nodes[finish].is_door);
                let node = &mut self.nodes[start];
                node.edges[usize::from(node.degree)] = Edge {
                    to: finish as u16,
                    doors,
                };
                node.degree += 1;
            }
        }
    }

    #[inline(always)]
    fn node_at(&mut self, cell: usize) -> usize {
        let index = usize::from(self.indices[cell]);
        if self
            .nodes
            .get(index)
            .is_some_and(|node| usize::from(node.cell) == cell)
        {
            return index;
        }
        let is_exit = self.links.get(cell) == EXIT;
        let mut unexplored = 0;
        if !is_exit {
            for (direction, step) in self.links.steps.into_iter().enumerate() {
                unexplored |=
                    u8::from(self.links.get(cell.wrapping_add_signed(step)) != CLOSED) << direction;
            }
        }
        self.indices[cell] = self.nodes.len() as u16;
        self.nodes.push(Node {
            is_exit,
            is_door: self.links.door(cell) == 1,
            distances: [UNREACHED; 3],
            cell: cell as u16,
            unexplored,
            degree: 0,
            edges: [Edge::default(); 4],
        });
        self.nodes.len() - 1
    }
}
