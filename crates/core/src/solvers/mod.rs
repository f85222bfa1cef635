//! The built-in solvers, and the one list of them that flags, tests and
//! benchmarks draw on.

mod bfs01;
pub(crate) mod bitboard;
mod dijkstra;
mod exhaustive;

pub use bfs01::Bfs01;
pub use bitboard::Bitboard;
pub use dijkstra::Dijkstra;
pub use exhaustive::Exhaustive;

use crate::Solver;

/// A new instance of every built-in solver.
pub fn all() -> Vec<Box<dyn Solver>> {
    vec![
        Box::new(Bfs01::new()),
        Box::new(Dijkstra::new()),
        Box::new(Exhaustive::new()),
        Box::new(Bitboard::new()),
    ]
}

/// A new instance of the built-in solver called `name`.
pub fn by_name(name: &str) -> Option<Box<dyn Solver>> {
    all().into_iter().find(|solver| solver.name() == name)
}
