//! `hunt`, on solutions whose time is a counted cost.

use std::collections::HashSet;
use std::time::Duration;

use jailbreak_builtin::TestFile;
use jailbreak_core::{Cell, Map, contest};
use jailbreak_fuzz::Subject;
use jailbreak_fuzz::hunt::{Hunt, HuntResult};
use jailbreak_harness::{Budget, Cancel, Run, Simulated, Verdict};

use crate::solutions::{right, subject};

const LIMIT: Duration = Duration::from_secs(4);

const NEVER: u64 = u64::MAX;

/// Hunts for `seconds` of simulated time, or is cancelled after `stop`. Returns
/// how long that took as well.
fn simulate(
    seconds: u64,
    stop: u64,
    run: impl Fn(&TestFile) -> Run + Sync,
) -> (HuntResult<TestFile>, Duration) {
    let solution = Simulated::new(|test, _| run(test)).with_time_limit(LIMIT);
    let clock = || solution.now();
    let budget = Budget::on_clock(&clock, Duration::from_secs(seconds));
    let hunt = Hunt {
        subject: Subject {
            cancel: Cancel(&|| budget.elapsed().as_secs() >= stop),
            ..subject(&solution)
        },
        limit: LIMIT,
        seed: 0,
        budget,
        progress: &|_| {},
    };
    (hunt.run().unwrap(), budget.elapsed())
}

/// `cost` is in microseconds.
fn costing(cost: fn(&Map) -> usize) -> impl Fn(&TestFile) -> Run {
    move |test| {
        let total: usize = test.maps.iter().map(cost).sum();
        right(test, Duration::from_micros(total as u64))
    }
}

fn time(result: &HuntResult<TestFile>) -> Duration {
    result.slowest.time.unwrap().time
}

fn has_most_doors(result: &HuntResult<TestFile>) -> bool {
    let maps = &result.slowest.test.maps;
    maps.iter()
        .all(|map| map.door_count() > 9900 && contest::is_legal(map))
}

/// Every family treats the two halves of a map alike, so none has many more
/// doors in one than in the other.
fn cost_of_a_crowded_top_half(map: &Map) -> usize {
    let mut top = 0_usize;
    let mut bottom = 0;
    for (index, position) in map.positions().enumerate() {
        let half = if index < 5000 { &mut top } else { &mut bottom };
        *half += usize::from(map.cell(position) == Cell::Door);
    }
    10_000 + 10 * top.saturating_sub(bottom + 200)
}

#[test]
fn the_slowest_family_is_found() {
    let (result, _) = simulate(8, NEVER, costing(|map| 2000 + map.door_count()));
    assert!(has_most_doors(&result) && result.is_complete && !result.is_too_slow);
    assert!(time(&result) > 2 * result.baseline.unwrap().time);
}

#[test]
fn mutation_finds_what_no_family_has() {
    let [short, long] = [5, 40].map(|seconds| {
        let (result, _) = simulate(seconds, NEVER, costing(cost_of_a_crowded_top_half));
        time(&result)
    });
    assert!(long > short.mul_f64(1.2), "{short:?} {long:?}");
}

#[test]
fn a_solution_that_caches_answers_gets_different_maps() {
    let (result, _) = simulate(3, NEVER, |test| {
        let different: HashSet<&Map> = test.maps.iter().collect();
        right(test, Duration::from_millis(3) * different.len() as u32)
    });
    assert_eq!(time(&result), Duration::from_millis(300));
}

#[test]
fn a_slow_solution_is_reported_within_one_limit_of_the_budget() {
    let (result, elapsed) = simulate(3, NEVER, costing(|_| 100_000));
    assert!(result.is_too_slow && result.failure.is_none());
    assert!(elapsed <= Duration::from_secs(3) + LIMIT, "{elapsed:?}");
}

#[test]
fn a_hang_is_too_slow_although_it_uses_no_time() {
    let (result, _) = simulate(3, NEVER, |_| Run {
        verdict: Verdict::TimeLimit,
        ..Run::default()
    });
    assert!(result.is_too_slow);
}

#[test]
fn a_budget_too_short_for_every_family_is_incomplete() {
    let (result, _) = simulate(1, NEVER, |input| right(input, Duration::from_millis(200)));
    assert!(!result.is_complete && !result.is_too_slow);
}

#[test]
fn a_cancelled_hunt_returns_its_best_so_far() {
    let (result, _) = simulate(1000, 4, costing(|map| 2000 + map.door_count()));
    assert!(has_most_doors(&result) && !result.is_complete && result.slowest.time.is_none());
}
