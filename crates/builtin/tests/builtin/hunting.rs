//! `hunt`, on solutions whose time is a counted cost.

use std::collections::HashSet;
use std::time::Duration;

use jailbreak_core::{Cell, Map, contest};
use jailbreak_fuzz::hunt::{Hunt, HuntResult};
use jailbreak_harness::{Budget, Cancel, Run, RunOptions, TestFile, Verdict};

use crate::{Simulated, right};

const LIMIT: Duration = Duration::from_secs(4);

/// Hunts for `seconds` of simulated time, or is cancelled after `stop`. Returns
/// how long that took as well.
fn simulate(
    seconds: u64,
    stop: u64,
    run: impl Fn(&TestFile) -> Run + Sync,
) -> (HuntResult, Duration) {
    let solution = Simulated::new(|input: &TestFile, options: RunOptions<'_>| {
        let (run, limit) = (run(input), LIMIT.mul_f64(options.time_factor));
        if run.time > limit {
            Run {
                verdict: Verdict::TimeLimit,
                time: limit,
                ..run
            }
        } else {
            run
        }
    });
    let clock = || solution.now();
    let budget = Budget::on_clock(&clock, Duration::from_secs(seconds));
    let cancel = Cancel(&|| budget.elapsed().as_secs() >= stop);
    let result = Hunt {
        solution: &solution,
        limit: LIMIT,
        seed: 0,
        budget,
        cancel,
        progress: &|_| {},
    }
    .run();
    (result.unwrap(), budget.elapsed())
}

/// `cost` is in microseconds.
fn costing(cost: fn(&Map) -> usize) -> impl Fn(&TestFile) -> Run {
    move |input| {
        right(
            input,
            Duration::from_micros(input.maps.iter().map(cost).sum::<usize>() as u64),
        )
    }
}

fn time(result: &HuntResult) -> Duration {
    result.slowest.time.unwrap().time
}

fn has_most_doors(result: &HuntResult) -> bool {
    result
        .slowest
        .input
        .maps
        .iter()
        .all(|map| map.door_count() > 9900 && contest::is_legal(map))
}

#[test]
fn the_slowest_family_is_found() {
    let (result, _) = simulate(8, u64::MAX, costing(|map| 2000 + map.door_count()));
    assert!(has_most_doors(&result) && result.is_complete && !result.is_too_slow);
    assert!(time(&result) > 2 * result.baseline.unwrap().time);
}

#[test]
fn mutation_finds_what_no_family_has() {
    // Every family treats the two halves alike, so none has many more doors in
    // one than in the other.
    let cost = |map: &Map| {
        let doors = |rows: usize| {
            map.positions()
                .skip(100 * rows)
                .take(5000)
                .filter(|&at| map.cell(at) == Cell::Door)
                .count()
        };
        10_000 + 10 * doors(0).saturating_sub(doors(50) + 200)
    };
    let [short, long] = [5, 40].map(|seconds| time(&simulate(seconds, u64::MAX, costing(cost)).0));
    assert!(long > short.mul_f64(1.2), "{short:?} {long:?}");
}

#[test]
fn a_solution_that_caches_answers_gets_different_maps() {
    let (result, _) = simulate(3, u64::MAX, |input| {
        right(
            input,
            Duration::from_millis(3) * input.maps.iter().collect::<HashSet<_>>().len() as u32,
        )
    });
    assert_eq!(time(&result), Duration::from_millis(300));
}

#[test]
fn a_slow_solution_is_reported_within_one_limit_of_the_budget() {
    let (result, elapsed) = simulate(3, u64::MAX, costing(|_| 100_000));
    assert!(result.is_too_slow && result.failure.is_none());
    assert!(elapsed <= Duration::from_secs(3) + LIMIT, "{elapsed:?}");
}

#[test]
fn a_hang_is_too_slow_although_it_uses_no_time() {
    let (result, _) = simulate(3, u64::MAX, |_| Run {
        verdict: Verdict::TimeLimit,
        ..Run::default()
    });
    assert!(result.is_too_slow);
}

#[test]
fn a_budget_too_short_for_every_family_is_incomplete() {
    let (result, _) = simulate(1, u64::MAX, |input| {
        right(input, Duration::from_millis(200))
    });
    assert!(!result.is_complete && !result.is_too_slow);
}

#[test]
fn a_cancelled_hunt_returns_its_best_so_far() {
    let (result, _) = simulate(1000, 4, costing(|map| 2000 + map.door_count()));
    assert!(has_most_doors(&result) && !result.is_complete && result.slowest.time.is_none());
}
