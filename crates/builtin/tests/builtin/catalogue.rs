//! The known faults, and the search and the shrinker run against each of them.

use std::collections::HashSet;

use jailbreak_core::contest;
use jailbreak_fuzz::faults::{CATALOGUE, Fault};
use jailbreak_fuzz::stress::plan::TestPlan;
use jailbreak_fuzz::stress::search::{Finding, Search};
use jailbreak_fuzz::stress::shrink::shrink;
use jailbreak_fuzz::themes::Scope;
use jailbreak_harness::{Cancel, Solution, TestFile};

use crate::unlimited;

pub fn fault(name: &str) -> &'static Fault {
    CATALOGUE.iter().find(|fault| fault.name() == name).unwrap()
}

pub fn found(fault: &dyn Solution, seed: u64) -> Finding {
    let search = Search {
        solution: fault,
        has_sanitizers: false,
        plan: &TestPlan::generated(Scope::default(), seed),
        budget: unlimited(),
        cancel: Cancel::NEVER,
        progress: &|coverage| {
            assert!(
                coverage.files < 40,
                "{} is not caught by the first 40 files",
                fault.name()
            );
        },
    };
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    one_thread
        .install(|| search.run())
        .unwrap()
        .finding
        .unwrap()
}

#[test]
fn each_fault_is_exposed_by_its_legal_example() {
    assert_eq!(
        CATALOGUE
            .iter()
            .map(Fault::name)
            .collect::<HashSet<_>>()
            .len(),
        CATALOGUE.len()
    );
    let is_exposed = |fault: &Fault| {
        let input = TestFile::new(fault.example());
        input.maps.iter().all(contest::is_legal) && fault.run_on(&input).verdict.is_failure()
    };
    let missed: Vec<_> = CATALOGUE
        .iter()
        .filter(|fault| !is_exposed(fault))
        .map(Fault::name)
        .collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn no_fault_is_simply_always_wrong() {
    let inputs = [
        "*#* *$* *$* ***",
        "$# .$",
        "*.** *$$* **** ****",
        ".... .$#. .#$. ....",
        "**#** *$#$* *****",
        "***#*** *$###$* *******",
    ]
    .map(|rows| TestFile::new(vec![rows.parse().unwrap()]));
    for fault in CATALOGUE {
        assert!(
            inputs.iter().any(|input| fault.run_on(input).passed()),
            "{}",
            fault.name()
        );
    }
}

#[test]
fn the_search_catches_every_fault_within_its_first_files() {
    for fault in CATALOGUE {
        let finding = found(fault, 1);
        assert!(
            finding.input.maps.len() <= contest::MAX_CASES
                && finding.input.maps.iter().all(contest::is_legal)
        );
    }
}

#[test]
fn shrinking_keeps_any_failing_input_legal_and_failing_and_makes_it_tiny() {
    for name in [
        "unreached-minus-one",
        "minus-three-guard",
        "waits-for-every-cell",
        "door-counted-thrice",
        "plain-queue",
    ] {
        let fault = fault(name);
        for seed in 0..8 {
            let series = jailbreak_gen::Series::new(
                "walled".parse().unwrap(),
                "12-20".parse().unwrap(),
                seed,
            );
            let input = TestFile::new((1..=100).map(|case| series.case(case).map).collect());
            let run = fault.run_on(&input);
            assert!(!run.passed());
            let shrunk = shrink(fault, &input, &run, unlimited(), Cancel::NEVER).unwrap();
            assert!(shrunk.is_complete && shrunk.input.maps.iter().all(contest::is_legal));
            assert_eq!(fault.run_on(&shrunk.input).verdict, run.verdict);
            assert!(shrunk.input.area() <= 20, "{name}: {:?}", shrunk.input.maps);
        }
    }
}
