//! Any bytes through the forgiving reader, the strict one and the floor plan
//! reader, which must also agree.

#![no_main]

use std::io::{self, Read};

use jailbreak_core::solvers::{Bfs01, Bitboard};
use jailbreak_core::{Map, Reader, Solver, contest, write_maps};
use jailbreak_gen::FloorPlan;

/// Gives three bytes at a time, which splits rows, characters and line endings,
/// and keeps off the fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(3);
        self.0.read(&mut buffer[..length])
    }
}

fn read(input: impl Read) -> Vec<Result<Map, String>> {
    let described = |error: jailbreak_core::ReadError| {
        format!(
            "{error} at {:?}",
            &error.place().excerpt()[error.place().span()]
        )
    };
    Reader::new(input)
        .map(|result| result.map_err(described))
        .collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let results = read(bytes);
    assert_eq!(results, read(Trickle(bytes)));

    let maps: Vec<Map> = results.into_iter().flatten().collect();
    let mut written = Vec::new();
    write_maps(&mut written, &maps).unwrap();
    assert!(
        read(&written[..])
            .into_iter()
            .eq(maps.iter().cloned().map(Ok))
    );
    for map in &maps {
        assert_eq!(Bitboard::new().solve(map), Bfs01::new().solve(map));
    }

    let mut is_legal = true;
    contest::validate(bytes, |_| is_legal = false).unwrap();
    let is_canonical = written == bytes && (1..=contest::MAX_CASES).contains(&maps.len());
    assert_eq!(is_legal, is_canonical && maps.iter().all(contest::is_legal));

    if let Ok(plan) = FloorPlan::parse(bytes) {
        assert!(
            Bitboard::new()
                .solve(&plan.generate(plan.height(), plan.width(), 0).map)
                .is_ok()
        );
    }
});
