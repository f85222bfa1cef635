//! Properties of the shrinker, over arbitrary files and arbitrary ways to fail.

use std::sync::Mutex;
use std::time::Duration;

use jailbreak_core::{Cell, contest};
use jailbreak_fuzz::stress::shrink::shrink;
use jailbreak_gen::strategy;
use jailbreak_harness::{Budget, Cancel, Run, Solution, TestFile, Verdict};
use proptest::prelude::*;

use crate::{Simulated, right};

/// Quantities of which a solution may fail on too much.
const MEASURES: [fn(&TestFile) -> usize; 5] = [
    |input| input.maps.len(),
    TestFile::area,
    |input| input.answers.iter().sum::<i64>() as usize,
    |input| {
        input
            .maps
            .iter()
            .map(|map| map.width() - map.prisoners()[0].column)
            .sum()
    },
    |input| {
        input
            .maps
            .iter()
            .map(|map| {
                map.positions()
                    .filter(|&at| map.cell(at) == Cell::Wall)
                    .count()
            })
            .sum()
    },
];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    /// Less of the quantity gives another verdict, which the shrinker must not
    /// settle for. It may run out of time.
    #[test]
    fn property_the_result_is_legal_no_larger_and_fails_in_the_same_way(
        maps in strategy::file("2-12".parse().unwrap(), 1..=4),
        measure in prop::sample::select(&MEASURES[..]),
        share in 0.0..=1.0,
        verdict in prop::sample::select(&[Verdict::Crash, Verdict::TimeLimit, Verdict::MemoryLimit][..]),
        runs in prop_oneof![0..50_u64, Just(1_000_000)],
    ) {
        let input = TestFile::new(maps);
        let (threshold, tried) = ((measure(&input) as f64 * share) as usize, Mutex::new(Vec::new()));
        let solution = Simulated::new(|input: &TestFile, _| {
            tried.lock().unwrap().push(input.clone());
            let verdict = if measure(input) >= threshold { verdict } else { Verdict::OutputLimit };
            Run { verdict, ..right(input, Duration::from_secs(1)) }
        });
        let (run, clock) = (solution.run(&input, Cancel::NEVER.into()).unwrap(), || solution.now());
        let budget = Budget::on_clock(&clock, Duration::from_secs(runs));
        let shrunk = shrink(&solution, &input, &run, budget, Cancel::NEVER).unwrap();

        let is_legal = |input: &TestFile| !input.maps.is_empty() && input.maps.iter().all(contest::is_legal);
        prop_assert!(is_legal(&shrunk.input) && tried.lock().unwrap().iter().all(is_legal));
        prop_assert!(shrunk.input.maps.len() <= input.maps.len() && shrunk.input.area() <= input.area());
        prop_assert!(measure(&shrunk.input) >= threshold && shrunk.run.verdict == verdict && !shrunk.is_flaky());
        prop_assert!(shrunk.is_complete || runs < 50);
        prop_assert!(budget.elapsed().as_secs() <= runs + 4);
    }
}
