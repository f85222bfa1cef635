//! Properties of the shrinker, over arbitrary files and arbitrary ways to fail.

use std::time::Duration;

use jailbreak_builtin::TestFile;
use jailbreak_core::{Cell, Map, contest};
use jailbreak_fuzz::shrink::shrink;
use jailbreak_gen::strategy;
use jailbreak_harness::{Budget, Run, Simulated, Test, Verdict};
use proptest::prelude::*;
use proptest::sample::select;

use crate::solutions::{right, subject};

/// A quantity of which a solution may fail on too much.
type Measure = fn(&TestFile) -> usize;

const MEASURES: [Measure; 5] = [
    TestFile::cases,
    TestFile::size,
    |test| test.answers.iter().sum::<i64>() as usize,
    |test| test.maps.iter().map(columns_from_first_prisoner).sum(),
    |test| test.maps.iter().map(walls).sum(),
];

const VERDICTS: [Verdict; 3] = [Verdict::Crash, Verdict::TimeLimit, Verdict::MemoryLimit];

/// A budget of fewer runs than this may be too short. Each run takes a second.
const FEW_RUNS: u64 = 50;

fn columns_from_first_prisoner(map: &Map) -> usize {
    map.width() - map.prisoners()[0].column
}

fn walls(map: &Map) -> usize {
    map.positions()
        .filter(|&at| map.cell(at) == Cell::Wall)
        .count()
}

fn is_legal(test: &TestFile) -> bool {
    !test.maps.is_empty() && test.maps.iter().all(contest::is_legal)
}

/// A solution that gets `verdict` if `measure` reaches `threshold`. Less gives
/// another failure, which the shrinker must not settle for.
fn failing_from(
    measure: Measure,
    threshold: usize,
    verdict: Verdict,
) -> Simulated<'static, TestFile> {
    Simulated::new(move |test: &TestFile, _| {
        assert!(is_legal(test), "{test:?}");
        let is_enough = measure(test) >= threshold;
        Run {
            verdict: if is_enough {
                verdict
            } else {
                Verdict::OutputLimit
            },
            ..right(test, Duration::from_secs(1))
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn property_the_result_is_legal_no_larger_and_fails_in_the_same_way(
        maps in strategy::file("2-12".parse().unwrap(), 1..=4),
        measure in select(&MEASURES[..]),
        share in 0.0..=1.0,
        verdict in select(&VERDICTS[..]),
        runs in prop_oneof![0..FEW_RUNS, Just(1_000_000)],
    ) {
        let original = TestFile::new(maps);
        let threshold = (measure(&original) as f64 * share) as usize;
        let solution = failing_from(measure, threshold, verdict);
        let subject = subject(&solution);
        let failure = subject.try_on(original.clone()).unwrap();

        let clock = || solution.now();
        let budget = Budget::on_clock(&clock, Duration::from_secs(runs));
        let shrunk = shrink(subject, failure, budget).unwrap();

        let test = &shrunk.failure.test;
        prop_assert!(is_legal(test));
        prop_assert!(test.cases() <= original.cases());
        prop_assert!(test.size() <= original.size());
        prop_assert!(measure(test) >= threshold);
        prop_assert_eq!(shrunk.failure.run.verdict, verdict);
        prop_assert!(!shrunk.is_flaky());
        prop_assert!(shrunk.is_complete || runs < FEW_RUNS);
        prop_assert!(budget.elapsed().as_secs() <= runs + 4);
    }
}
