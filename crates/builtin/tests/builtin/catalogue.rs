//! The known faults, and the search and the shrinker run against each of them.

use std::collections::HashSet;

use jailbreak_builtin::TestFile;
use jailbreak_builtin::faults::{CATALOGUE, Fault};
use jailbreak_gen::Series;
use jailbreak_harness::Test;

use crate::solutions::{failure, fault, found, is_legal, shrunk};

#[test]
fn each_fault_has_a_name_of_its_own() {
    let names: HashSet<&str> = CATALOGUE.iter().map(Fault::name).collect();
    assert_eq!(names.len(), CATALOGUE.len());
}

#[test]
fn each_fault_is_exposed_by_its_legal_example() {
    for fault in CATALOGUE {
        let test = TestFile::new(fault.example());
        assert!(is_legal(&test), "{}", fault.name());
        assert!(fault.run_on(&test).verdict.is_failure(), "{}", fault.name());
    }
}

#[test]
fn no_fault_is_simply_always_wrong() {
    let tests = [
        "*#* *$* *$* ***",
        "$# .$",
        "*.** *$$* **** ****",
        ".... .$#. .#$. ....",
        "**#** *$#$* *****",
        "***#*** *$###$* *******",
    ]
    .map(|rows| TestFile::new(vec![rows.parse().unwrap()]));
    for fault in CATALOGUE {
        let passes_one = tests.iter().any(|test| fault.run_on(test).passed());
        assert!(passes_one, "{}", fault.name());
    }
}

#[test]
fn the_search_catches_every_fault_within_its_first_files() {
    for fault in CATALOGUE {
        assert!(is_legal(&found(&fault, 1).test), "{}", fault.name());
    }
}

#[test]
fn shrinking_keeps_any_failing_input_legal_and_failing_and_makes_it_tiny() {
    let names = [
        "unreached-minus-one",
        "minus-three-guard",
        "waits-for-every-cell",
        "door-counted-thrice",
        "plain-queue",
    ];
    for fault in names.map(fault) {
        for seed in 0..8 {
            let series = Series::new("walled".parse().unwrap(), "12-20".parse().unwrap(), seed);
            let maps = (1..=100).map(|case| series.case(case).map).collect();
            let original = failure(&fault, maps);
            let verdict = original.run.verdict;
            let counterexample = shrunk(&fault, original);
            let test = &counterexample.failure.test;
            assert!(counterexample.is_complete && is_legal(test));
            assert_eq!(fault.run_on(test).verdict, verdict);
            assert!(test.size() <= 20, "{}: {:?}", fault.name(), test.maps);
        }
    }
}
