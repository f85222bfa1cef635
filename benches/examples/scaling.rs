//! Prints, for each family, `bitboard`'s nanoseconds a cell at 1,000×1,000 and
//! at 10,000×10,000. `scripts/speed.py scaling` makes a table of it. Maps this
//! large are too slow for criterion's many samples.

use std::hint::black_box;
use std::time::{Duration, Instant};

use jailbreak_core::solvers::Bitboard;
use jailbreak_core::{Map, Solver};
use jailbreak_gen::Family;

const SMALL_SIDE: usize = 1000;
const LARGE_SIDE: usize = 10_000;

/// How many maps are timed for each family and size.
const SEEDS: u64 = 4;

fn main() {
    for family in Family::all() {
        let small = nanoseconds_per_cell(family, SMALL_SIDE);
        let large = nanoseconds_per_cell(family, LARGE_SIDE);
        println!("{} {small} {large}", family.name());
    }
}

/// The mean over the seeds of the better of two solves. The first of them may
/// have to ask for memory.
fn nanoseconds_per_cell(family: &Family, side: usize) -> f64 {
    let mut solver = Bitboard::new();
    let mut total = Duration::ZERO;
    for seed in 0..SEEDS {
        let map = family.generate(side, side, seed).map;
        let first = time_solve(&mut solver, &map);
        let second = time_solve(&mut solver, &map);
        total += first.min(second);
    }
    let cells = SEEDS as f64 * (side * side) as f64;
    total.as_nanos() as f64 / cells
}

fn time_solve(solver: &mut Bitboard, map: &Map) -> Duration {
    let start = Instant::now();
    black_box(solver.solve(map)).expect("a generated map is valid");
    start.elapsed()
}
