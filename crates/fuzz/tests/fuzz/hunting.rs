//! `hunt`, on solutions whose time is a counted cost.

use std::time::Duration;

use jailbreak_core::{Cell, Map, contest};
use jailbreak_fuzz::hunt::{HuntResult, hunt};
use jailbreak_harness::{Budget, Cancel, TestFile};

use crate::{Simulated, right};

/// Hunts for `seconds` of simulated time. `cost` is in microseconds.
fn hunted(seconds: u64, cost: fn(&Map) -> usize) -> HuntResult {
    let solution = Simulated::new(|input: &TestFile, _| {
        right(input, Duration::from_micros(input.maps.iter().map(cost).sum::<usize>() as u64))
    });
    let clock = || solution.now();
    hunt(&solution, 0, Budget::on_clock(&clock, Duration::from_secs(seconds)), Cancel::NEVER, &|_| {})
        .unwrap()
}

#[test]
fn the_slowest_family_is_found() {
    let result = hunted(8, |map| 2000 + map.door_count());
    assert!(result.input.maps.iter().all(|map| map.door_count() > 9900 && contest::is_legal(map)));
    assert!(result.time.time > 2 * result.baseline.time);
}

#[test]
fn mutation_finds_what_no_family_has() {
    // Every family treats the two halves alike, so none has many more doors in one than in the other.
    let cost = |map: &Map| {
        let doors = |rows: usize| {
            map.positions().skip(100 * rows).take(5000).filter(|&at| map.cell(at) == Cell::Door).count()
        };
        10_000 + 10 * doors(0).saturating_sub(doors(50) + 200)
    };
    let (short, long) = (hunted(5, cost), hunted(40, cost));
    assert!(
        long.kept > 0 && long.time.time > short.time.time.mul_f64(1.2),
        "{:?} {:?}",
        short.time,
        long.time
    );
}
