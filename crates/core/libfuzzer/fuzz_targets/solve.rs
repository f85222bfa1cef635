//! Every solver and instruction set against `dijkstra`, and each escape against
//! a flood fill.
//!
//! An input is a size, a background and cells to change in it. The background
//! is a family's map or a repeated pattern, so that a few bytes reach large
//! maps with long routes.

#![no_main]

use std::cell::RefCell;

use jailbreak_core::solvers::{Bfs01, Bitboard, Dijkstra, Exhaustive};
use jailbreak_core::{Map, Solver, check_escape};
use jailbreak_gen::Family;

const SYMBOLS: [u8; 4] = *b".*#*";

thread_local! {
    /// These are kept from one input to the next, so that anything they fail to
    /// reset shows.
    static SOLVERS: RefCell<(Vec<Bitboard>, Bfs01)> = RefCell::new((Bitboard::variants(), Bfs01::new()));
}

fn map_of(bytes: &[u8]) -> Option<Map> {
    let (&[height, width, background, seed], rest) = bytes.split_first_chunk()?;
    let [height, width] = [height, width].map(|side| 1 + usize::from(side) % 135);
    let (pattern, changes) = rest.split_at_checked(usize::from(seed % 64))?;
    let mut symbols = match Family::all().get(usize::from(background % 32)) {
        Some(family) => family
            .generate(height.max(2), width.max(2), seed.into())
            .map
            .to_symbols(),
        None => pattern
            .iter()
            .flat_map(|byte| [0, 2, 4, 6].map(|bit| SYMBOLS[usize::from(byte >> bit & 3)]))
            .collect(),
    };
    symbols = symbols.into_iter().cycle().take(height * width).collect();
    for &[row, column, symbol] in changes.as_chunks().0 {
        let at = usize::from(row) % height * width + usize::from(column) % width;
        *symbols.get_mut(at)? = b".*#$"[usize::from(symbol % 4)];
    }
    symbols
        .iter_mut()
        .filter(|symbol| **symbol == b'$')
        .skip(2)
        .for_each(|symbol| *symbol = b'.');
    Map::from_symbols(height, width, symbols).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(map) = map_of(bytes) else { return };
    let expected = Dijkstra::new().solve(&map);
    if map.door_count() <= 6 && map.area() <= 400 {
        assert_eq!(
            Exhaustive::new().solve(&map),
            expected,
            "exhaustive on {map}"
        );
    }
    SOLVERS.with_borrow_mut(|(variants, bfs01)| {
        assert_eq!(bfs01.solve(&map), expected, "bfs01 on {map}");
        for (number, variant) in variants.iter_mut().enumerate() {
            assert_eq!(variant.solve(&map), expected, "variant {number} on {map}");
        }
        let checked = variants[0]
            .escape(&map)
            .map(|escape| check_escape(&map, escape.doors(), expected.unwrap()));
        assert_eq!(checked, expected.map(|_| Ok(())), "the escape from {map}");
    });
});
