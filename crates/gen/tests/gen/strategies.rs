//! How well the strategies shrink, with proptest's default settings.

use std::cell::RefCell;
use std::fmt::Debug;

use jailbreak_core::solvers::Bitboard;
use jailbreak_core::{Map, Solver, contest};
use jailbreak_gen::{Size, edit, strategy};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

fn answer(map: &Map) -> u32 {
    Bitboard::new().solve(map).unwrap()
}

/// For each of ten seeds, the value that a failure of `holds` shrinks to.
fn shrunk<T: Debug>(strategy: &impl Strategy<Value = T>, holds: impl Fn(&T) -> bool) -> Vec<T> {
    let with_seed = |seed| {
        let config = Config {
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            ..Config::default()
        };
        let test = |value| {
            if holds(&value) {
                Ok(())
            } else {
                Err(TestCaseError::fail(""))
            }
        };
        match TestRunner::new(config).run(strategy, test) {
            Err(TestError::Fail(_, value)) => value,
            other => panic!("seed {seed}: {other:?}"),
        }
    };
    (0..10).map(with_seed).collect()
}

#[test]
fn a_map_shrinks_to_nearly_the_smallest_that_fails() {
    for (holds, most_cells) in [
        (
            (|map| edit::pockets(map).is_empty()) as fn(&Map) -> bool,
            12,
        ),
        (|map| answer(map) < 3, 30),
        (|map| map.width() < 65, 140),
        (
            |map| answer(map) == 0 || map.prisoners().iter().all(|&at| !map.is_border(at)),
            9,
        ),
    ] {
        let maps = shrunk(&strategy::map(Size::default()), holds);
        assert!(maps.iter().all(|map| !holds(map)));
        assert!(
            maps.iter().filter(|map| map.area() <= most_cells).count() >= 9,
            "{maps:?}"
        );
    }
}

#[test]
fn a_file_shrinks_to_the_cases_that_matter() {
    let files = shrunk(&strategy::file(Size::default(), 1..=100), |maps| {
        maps.iter().map(answer).is_sorted()
    });
    let are_two_tiny_maps =
        |maps: &&Vec<Map>| maps.len() == 2 && maps.iter().all(|map| map.area() <= 12);
    assert!(
        files.iter().filter(are_two_tiny_maps).count() >= 9,
        "{files:?}"
    );
}

#[test]
fn every_step_is_valid_and_within_the_bounds() {
    let seen = RefCell::new(Vec::new());
    let files = shrunk(&strategy::file("4-9x6-7".parse().unwrap(), 3..=5), |maps| {
        seen.borrow_mut().push(maps.clone());
        maps.iter().map(answer).sum::<u32>() < 4
    });
    let fits = |map: &Map| {
        contest::is_legal(map) && (4..=9).contains(&map.height()) && (6..=7).contains(&map.width())
    };
    assert!(
        seen.borrow()
            .iter()
            .all(|maps| (3..=5).contains(&maps.len()) && maps.iter().all(fits))
    );
    assert!(seen.borrow().len() > 10 * files.len());
    assert!(
        shrunk(&strategy::file(Size::default(), 0..=3), |_| false)
            .iter()
            .all(Vec::is_empty)
    );
}
