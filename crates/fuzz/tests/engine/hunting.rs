//! Hunting for the slowest list, on solutions whose time is a counted cost.

use std::time::Duration;

use jailbreak_fuzz::Subject;
use jailbreak_fuzz::hunt::{Hunt, HuntResult};
use jailbreak_harness::{Budget, Problem, Run, Simulated, Test};

use crate::sorting::{MOST_NUMBERS, Sorting, SortingTest};

const LIMIT: Duration = Duration::from_secs(1);

/// `cost` is in microseconds.
fn hunt(seconds: u64, cost: fn(&[u32]) -> usize) -> HuntResult<SortingTest> {
    let solution = Simulated::new(|test: &SortingTest, _| Run {
        time: Duration::from_micros(cost(&test.numbers) as u64),
        ..Run::printing(test.answer())
    });
    let clock = || solution.now();
    let hunt = Hunt {
        subject: Subject::new(&Sorting, &solution),
        limit: LIMIT,
        seed: 0,
        budget: Budget::on_clock(&clock, Duration::from_secs(seconds)),
        progress: &|_| {},
    };
    let result = hunt.run().unwrap();
    assert!(result.is_complete && result.failure.is_none());
    assert!(Sorting.allows(&result.slowest.test));
    assert_eq!(result.slowest.test.size(), MOST_NUMBERS);
    result
}

/// The comparisons of a quicksort whose pivot is the first number.
fn quicksort_cost(numbers: &[u32]) -> usize {
    let Some((pivot, rest)) = numbers.split_first() else {
        return 0;
    };
    let (lower, higher): (Vec<u32>, Vec<u32>) = rest.iter().partition(|&number| number < pivot);
    rest.len() + quicksort_cost(&lower) + quicksort_cost(&higher)
}

#[test]
fn a_rising_list_is_found_to_be_the_worst_for_a_plain_quicksort() {
    let result = hunt(2, quicksort_cost);
    assert!(result.slowest.test.numbers.is_sorted());
    assert!(result.slowest.description.contains("family rising"));
    assert!(result.slowest.time.unwrap().time > 5 * result.baseline.unwrap().time);
}

#[test]
fn mutation_finds_what_no_family_has() {
    // Random numbers up to 999 seldom repeat more than three or four times.
    let result = hunt(30, |numbers| 1000 * copies_of_the_first(numbers));
    assert!(copies_of_the_first(&result.slowest.test.numbers) >= 10);
}

fn copies_of_the_first(numbers: &[u32]) -> usize {
    numbers
        .iter()
        .filter(|&&number| number == numbers[0])
        .count()
}
