//! A property test catches a wrong solver, and shrinks the map to 3×3. This
//! example is meant to fail.
//!
//! `cargo run --example wrong_solver`

use jailbreak_core::solvers::Bfs01;
use jailbreak_core::{Map, SolveError, Solver};
use jailbreak_gen::{Size, strategy};
use proptest::prelude::*;

/// Skips the search when a prisoner starts on the border, which forgets the
/// other one.
struct Shortcut;

impl Solver for Shortcut {
    fn name(&self) -> &'static str {
        "shortcut"
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        if map.prisoners().iter().any(|&at| map.is_border(at)) {
            Ok(0)
        } else {
            Bfs01::new().solve(map)
        }
    }
}

fn main() {
    let config = ProptestConfig {
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    proptest!(config, |(map in strategy::map(Size::default()))| {
        prop_assert_eq!(Shortcut.solve(&map), Bfs01::new().solve(&map));
    });
}
