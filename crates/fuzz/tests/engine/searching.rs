//! Finding a failure, and shrinking it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use jailbreak_fuzz::Subject;
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::{Goal, Search, SearchResult};
use jailbreak_fuzz::shrink::{Counterexample, shrink};
use jailbreak_harness::{Budget, Problem, Run, Simulated, Solution, Test, Verdict};

use crate::sorting::{Sorting, SortingTest, line};

fn search(solution: &dyn Solution<SortingTest>, budget: Budget<'_>) -> SearchResult<SortingTest> {
    let search = Search {
        subject: Subject::new(&Sorting, solution),
        plan: &TestPlan::generated(0),
        budget,
        goal: Goal::AnyFailure,
        on_pass: &|_, _| {},
    };
    search.run().unwrap()
}

/// It checks that every input which `solution` gets is legal.
fn find_and_shrink(solution: impl Fn(&SortingTest) -> Run + Sync) -> Counterexample<SortingTest> {
    let solution = Simulated::new(|test: &SortingTest, _| {
        assert!(Sorting.allows(test), "{test:?}");
        solution(test)
    })
    .with_time_limit(Duration::from_secs(1));
    let finding = search(&solution, Budget::unlimited()).finding.unwrap();
    let subject = Subject::new(&Sorting, &solution);
    shrink(subject, finding.failure, Budget::unlimited()).unwrap()
}

#[test]
fn a_right_solution_passes_until_the_budget_is_spent() {
    let solution = Simulated::new(|test: &SortingTest, _| Run {
        time: Duration::from_millis(100),
        ..Run::printing(test.answer())
    });
    let clock = || solution.now();
    let result = search(&solution, Budget::on_clock(&clock, Duration::from_secs(5)));
    assert!(result.finding.is_none());
    assert!(result.passed.files >= 50, "{:?}", result.passed);
}

#[test]
fn numbers_that_are_sorted_as_text_shrink_to_two_of_different_lengths() {
    let shrunk = find_and_shrink(|test| {
        let mut numbers = test.numbers.clone();
        numbers.sort_by_key(u32::to_string);
        Run::printing(line(&numbers))
    });
    let [low, high] = shrunk.failure.test.sorted[..] else {
        panic!("{shrunk:?}");
    };
    assert!(high == 10 || high == 100, "{shrunk:?}");
    assert_eq!(
        shrunk.failure.run.detail,
        format!("expected {low}, got {high}")
    );
    assert!(shrunk.is_complete && !shrunk.is_flaky());
}

#[test]
fn shrinking_keeps_the_verdict() {
    let shrunk = find_and_shrink(|test| Run {
        verdict: if test.size() >= 5 {
            Verdict::Crash
        } else {
            Verdict::MemoryLimit
        },
        ..Run::default()
    });
    assert_eq!(shrunk.failure.run.verdict, Verdict::Crash);
    assert_eq!(shrunk.failure.test.numbers, [0; 5]);
}

#[test]
fn a_hang_shrinks_like_any_other_failure() {
    let shrunk = find_and_shrink(|test| {
        let hangs = test.numbers.contains(&7);
        Run {
            time: if hangs { Duration::MAX } else { Duration::ZERO },
            ..Run::printing(test.answer())
        }
    });
    assert_eq!(shrunk.failure.run.verdict, Verdict::TimeLimit);
    assert_eq!(shrunk.failure.test.numbers, [7]);
}

#[test]
fn a_slow_input_stays_large_enough_to_exceed_the_real_limit() {
    let shrunk = find_and_shrink(|test| Run {
        time: Duration::from_millis(10) * test.size() as u32,
        ..Run::printing(test.answer())
    });
    assert!(shrunk.failure.test.size() > 100, "{shrunk:?}");
    assert!(!shrunk.is_flaky());
}

#[test]
fn a_failure_on_every_other_run_is_reported_as_flaky() {
    let runs = AtomicUsize::new(0);
    let solution =
        Simulated::new(
            |test: &SortingTest, _| match runs.fetch_add(1, Ordering::Relaxed) % 2 {
                0 => Run::printing("wrong"),
                _ => Run::printing(test.answer()),
            },
        );
    let subject = Subject::new(&Sorting, &solution);
    let failure = subject.try_on(subject.answer(vec![2, 1]).unwrap()).unwrap();
    assert!(
        shrink(subject, failure, Budget::unlimited())
            .unwrap()
            .is_flaky()
    );
}
