//! The reference solver.
//!
//! It is written apart from the others on purpose, down to its neighbours and
//! its final sum, so that one mistake cannot fool both sides of a cross-check.
//! Do not share code with it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Map, SolveError, Solver};

/// Dijkstra's algorithm with a binary heap, on a graph of the cells and one
/// more node for the outside.
///
/// O(cells × log cells) time and about 12 bytes a cell.
///
/// ```
/// use jailbreak_core::{Solver, solvers::Dijkstra};
///
/// assert_eq!(Dijkstra::new().solve(&"*#*#* *$*$* *****".parse()?)?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Dijkstra {
    /// For each terminal, the doors passed before arriving at each node. A
    /// node's own door is not among them.
    tolls: [Vec<u32>; 3],
    /// A toll in the high half and a node in the low half, so that one
    /// comparison orders two entries.
    heap: BinaryHeap<Reverse<u64>>,
}

const NO_PATH: u32 = u32::MAX;

impl Dijkstra {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Solver for Dijkstra {
    fn name(&self) -> &'static str {
        "dijkstra"
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        let graph = Graph {
            symbols: map.symbols(),
            height: map.height(),
            width: map.width(),
        };
        let [from_first, from_second, from_outside] = &mut self.tolls;
        for (&prisoner, tolls) in map
            .prisoners()
            .iter()
            .zip([&mut *from_first, &mut *from_second])
        {
            graph.shortest_paths(
                prisoner.row * graph.width + prisoner.column,
                tolls,
                &mut self.heap,
            );
            if tolls[graph.outside()] == NO_PATH {
                return Err(SolveError::Trapped(prisoner));
            }
        }
        graph.shortest_paths(graph.outside(), from_outside, &mut self.heap);

        let mut best = NO_PATH;
        for node in 0..=graph.outside() {
            let legs = [from_first[node], from_second[node], from_outside[node]];
            if !graph.is_wall(node) && !legs.contains(&NO_PATH) {
                best = best.min(legs.iter().sum::<u32>() + graph.toll(node));
            }
        }
        Ok(best)
    }
}

/// Nodes are the cells in reading order, and then the outside.
struct Graph<'a> {
    symbols: &'a [u8],
    height: usize,
    width: usize,
}

impl Graph<'_> {
    fn outside(&self) -> usize {
        self.symbols.len()
    }

    fn is_wall(&self, node: usize) -> bool {
        self.symbols.get(node) == Some(&b'*')
    }

    fn toll(&self, node: usize) -> u32 {
        u32::from(self.symbols.get(node) == Some(&b'#'))
    }

    fn for_each_adjacent(&self, node: usize, mut visit: impl FnMut(usize)) {
        let height = self.height;
        let width = self.width;
        let outside = self.outside();
        if node == outside {
            (0..width)
                .flat_map(|x| [x, outside - width + x])
                .for_each(&mut visit);
            (0..height)
                .flat_map(|y| [y * width, y * width + width - 1])
                .for_each(&mut visit);
        } else {
            let x = (node as u32 % width as u32) as usize;
            visit(if node >= width { node - width } else { outside });
            visit(if node + width < outside {
                node + width
            } else {
                outside
            });
            visit(if x > 0 { node - 1 } else { outside });
            visit(if x + 1 < width { node + 1 } else { outside });
        }
    }

    fn shortest_paths(
        &self,
        source: usize,
        tolls: &mut Vec<u32>,
        heap: &mut BinaryHeap<Reverse<u64>>,
    ) {
        tolls.clear();
        // No path improves on 0, so none enters a wall.
        tolls.extend(
            self.symbols
                .iter()
                .map(|&symbol| if symbol == b'*' { 0 } else { NO_PATH }),
        );
        tolls.push(NO_PATH);
        tolls[source] = 0;

        // A node reached at no further toll ties with the least entry, so it
        // can go next without entering the heap.
        let mut tied = Some(source as u64);
        while let Some(entry) = tied
            .take()
            .or_else(|| heap.pop().map(|Reverse(entry)| entry))
        {
            let paid = (entry >> 32) as u32;
            let node = entry as u32 as usize;
            if paid > tolls[node] {
                continue;
            }
            let onward = paid + self.toll(node);
            self.for_each_adjacent(node, |next| {
                if onward < tolls[next] {
                    tolls[next] = onward;
                    let entry = u64::from(onward) << 32 | next as u64;
                    if onward == paid && tied.is_none() {
                        tied = Some(entry);
                    } else {
                        heap.push(Reverse(entry));
                    }
                }
            });
        }
    }
}
