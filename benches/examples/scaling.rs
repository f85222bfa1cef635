//! Prints, for each family, `bitboard`'s nanoseconds a cell at 1,000×1,000 and
//! at 10,000×10,000. `scripts/speed.py scaling` makes a table of it. Maps this
//! large are too slow for criterion's many samples.

use std::hint::black_box;
use std::time::Instant;

use jailbreak_core::Solver;
use jailbreak_core::solvers::Bitboard;
use jailbreak_gen::Family;

const SEEDS: u64 = 4;

/// The mean over the seeds of the better of two solves. The first of them may
/// have to ask for memory.
fn per_cell(family: &Family, side: usize) -> f64 {
    let mut solver = Bitboard::new();
    let seconds = (0..SEEDS).map(|seed| {
        let map = family.generate(side, side, seed).map;
        let [first, second] = [(); 2].map(|()| {
            let start = Instant::now();
            black_box(solver.solve(&map)).expect("a generated map is valid");
            start.elapsed().as_secs_f64()
        });
        first.min(second)
    });
    seconds.sum::<f64>() * 1e9 / (SEEDS as f64 * (side * side) as f64)
}

fn main() {
    for family in Family::all() {
        println!(
            "{} {} {}",
            family.name(),
            per_cell(family, 1000),
            per_cell(family, 10_000)
        );
    }
}
