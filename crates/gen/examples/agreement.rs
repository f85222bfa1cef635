//! The long cross-check of `bitboard`, with every method and instruction set:
//! against `exhaustive` on every map up to 3×4 and 4×3, and against `dijkstra`
//! on generated maps.
//!
//! `cargo run --release --example agreement -- [MAPS] [SEED]`

use std::thread;

use jailbreak_core::solvers::{Bitboard, Dijkstra, Exhaustive};
use jailbreak_core::{Map, Solver};
use jailbreak_gen::{Mix, Series, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut numbers = std::env::args().skip(1).map(|text| text.parse::<u64>());
    let count = numbers.next().unwrap_or(Ok(10_000_000))?;
    let seed = numbers.next().unwrap_or(Ok(0))?;

    println!(
        "checking {} variants of bitboard",
        Bitboard::variants().len()
    );
    let shapes = (1..=4).flat_map(|height| (1..=4).map(move |width| (height, width)));
    let tiny: u64 = shapes
        .filter(|&(height, width)| height * width <= 12)
        .map(every_map)
        .sum();
    println!("bitboard agrees with exhaustive on all {tiny} maps up to 3x4 and 4x3, legal or not");

    // The reference takes most of the time, so only one map in nine ranges over
    // all the contest's sizes. Four variants are every method on one
    // instruction set.
    let [small, any] =
        ["2-40".parse()?, Size::default()].map(|size| Series::new(Mix::default(), size, seed));
    compare(Dijkstra::new, 4, count, |number| {
        Some(
            if number % 9 == 0 { &any } else { &small }
                .case(number + 1)
                .map,
        )
    });
    println!("bitboard agrees with dijkstra on {count} maps of mix1 with seed {seed}");
    Ok(())
}

/// Counts through every filling of the grid in base 4, and keeps those with two
/// prisoners.
fn every_map((height, width): (usize, usize)) -> u64 {
    let cells = height * width;
    compare(
        Exhaustive::new,
        Bitboard::variants().len(),
        1 << (2 * cells),
        |number| {
            let symbols = (0..cells)
                .map(|cell| b".*#$"[(number >> (2 * cell)) as usize & 3])
                .collect();
            Map::from_symbols(height, width, symbols).ok()
        },
    )
}

/// Gives each map to the usual solver, and to `variants_each` variants, which
/// take turns.
///
/// Panics at the first disagreement, and otherwise returns the number of maps.
fn compare<S: Solver>(
    reference: fn() -> S,
    variants_each: usize,
    count: u64,
    map: impl Fn(u64) -> Option<Map> + Sync,
) -> u64 {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let share = |first: usize| {
        let mut reference = reference();
        let mut usual = Bitboard::new();
        let mut variants = Bitboard::variants();
        let mut compared = 0_u64;
        for map in (first as u64..count).step_by(threads).filter_map(&map) {
            let expected = reference.solve(&map);
            assert_eq!(usual.solve(&map), expected, "on\n{map}");
            let turn = compared as usize * variants_each % variants.len();
            for (number, variant) in variants
                .iter_mut()
                .enumerate()
                .skip(turn)
                .take(variants_each)
            {
                assert_eq!(variant.solve(&map), expected, "variant {number} on\n{map}");
            }
            compared += 1;
        }
        compared
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|first| scope.spawn(move || share(first)))
            .collect();
        workers
            .into_iter()
            .map(|worker| worker.join().expect("the solvers disagree"))
            .sum()
    })
}
