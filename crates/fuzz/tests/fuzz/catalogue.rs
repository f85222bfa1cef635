//! The known faults, and the search, shrinker and diagnosis run against each of them.

use std::collections::HashSet;
use std::time::Duration;

use jailbreak_core::{Map, contest};
use jailbreak_fuzz::faults::{CATALOGUE, Fault};
use jailbreak_fuzz::stress::diagnose::{Diagnosis, diagnose};
use jailbreak_fuzz::stress::plan::TestPlan;
use jailbreak_fuzz::stress::search::{Finding, Search};
use jailbreak_fuzz::stress::shrink::{Counterexample, shrink};
use jailbreak_fuzz::themes::Scope;
use jailbreak_harness::{Cancel, Solution, TestFile, Verdict};

use crate::{Simulated, right, unlimited};

fn fault(name: &str) -> &'static Fault {
    CATALOGUE.iter().find(|fault| fault.name() == name).unwrap()
}

fn found(fault: &'static Fault, seed: u64) -> Finding {
    let search = Search {
        solution: fault,
        has_sanitizers: false,
        plan: &TestPlan::generated(Scope::default(), seed),
        budget: unlimited(),
        cancel: Cancel::NEVER,
        progress: &|coverage| {
            assert!(coverage.files < 40, "{} is not caught by the first 40 files", fault.name());
        },
    };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| search.run()).unwrap().finding.unwrap()
}

fn explained(name: &str) -> (Counterexample, Diagnosis) {
    let fault = fault(name);
    let finding = found(fault, 0);
    let shrunk = shrink(fault, &finding.input, &finding.run, unlimited(), Cancel::NEVER).unwrap();
    let diagnosis = diagnose(fault, &shrunk.input, &shrunk.run, unlimited(), Cancel::NEVER).unwrap();
    (shrunk, diagnosis)
}

#[test]
fn each_fault_is_exposed_by_its_legal_example() {
    assert_eq!(CATALOGUE.iter().map(Fault::name).collect::<HashSet<_>>().len(), CATALOGUE.len());
    let is_exposed = |fault: &Fault| {
        let input = TestFile::new(fault.example());
        input.maps.iter().all(contest::is_legal) && fault.run_on(&input).verdict.is_failure()
    };
    let missed: Vec<_> = CATALOGUE.iter().filter(|fault| !is_exposed(fault)).map(Fault::name).collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn no_fault_is_simply_always_wrong() {
    let inputs = ["*#* *$* *$* ***", "$# .$", "*.** *$$* **** ****", ".... .$#. .#$. ...."]
        .map(|rows| TestFile::new(vec![rows.parse().unwrap()]));
    for fault in CATALOGUE {
        assert!(inputs.iter().any(|input| fault.run_on(input).passed()), "{}", fault.name());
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
            let series =
                jailbreak_gen::Series::new("walled".parse().unwrap(), "12-20".parse().unwrap(), seed);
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

#[test]
fn a_wrong_answer_is_attributed_to_the_fault_that_gave_it() {
    for name in [
        "unreached-minus-one",
        "infinity-overflow",
        "minus-three-guard",
        "unreached-zero",
        "door-counted-thrice",
        "greedy-first-prisoner",
        "diagonal-moves",
        "best-kept",
    ] {
        let (_, diagnosis) = explained(name);
        assert!(diagnosis.matches.iter().any(|fault| fault.name() == name), "{name}: {diagnosis:?}");
        assert!(diagnosis.matches.len() <= 2, "{name}: {diagnosis:?}");
    }
}

#[test]
fn the_observations_name_what_the_failure_depends_on() {
    for (name, verdict, observation) in [
        (
            "infinity-overflow",
            Verdict::WrongAnswer,
            "passes once the sealed pocket at row 2, column 2 is filled",
        ),
        ("minus-three-guard", Verdict::WrongAnswer, "passes once the door in that pocket is floor"),
        ("waits-for-every-cell", Verdict::TimeLimit, "passes once the sealed pocket"),
        (
            "door-counted-thrice",
            Verdict::WrongAnswer,
            "too high by 1 or 2 only when the routes meet on a door",
        ),
        ("bounds-check-at-100", Verdict::WrongAnswer, "passes at width 99"),
        ("clears-too-little", Verdict::WrongAnswer, "each case passes alone"),
        ("hundredth-case", Verdict::Crash, "passes with 99 cases"),
    ] {
        let (shrunk, diagnosis) = explained(name);
        assert_eq!(shrunk.run.verdict, verdict);
        assert!(
            diagnosis.observations.iter().any(|each| each.starts_with(observation)),
            "{name}: {diagnosis:?}"
        );
    }
}

#[test]
fn a_possible_cause_must_fail_the_same_input_and_the_solution_must_fail_its_example() {
    let causes = |height: usize, width: usize| -> Vec<&str> {
        let input = TestFile::new(vec![
            jailbreak_gen::Family::by_name("open").unwrap().generate(height, width, 0).map,
        ]);
        let solution = Simulated::new(|input: &TestFile, _| {
            let is_wrong = |map: &Map| map.height().max(map.width()) == height;
            let answers =
                input.maps.iter().zip(&input.answers).map(|(map, answer)| answer + i64::from(is_wrong(map)));
            right(&TestFile { maps: Vec::new(), answers: answers.collect() }, Duration::ZERO)
        });
        let run = solution.run(&input, Cancel::NEVER.into()).unwrap();
        let diagnosis = diagnose(&solution, &input, &run, unlimited(), Cancel::NEVER).unwrap();
        diagnosis.matches.iter().chain(&diagnosis.candidates).map(|fault| fault.name()).collect()
    };
    assert!(causes(100, 5).contains(&"no-room-for-the-ring"));
    assert_eq!(causes(64, 5), [""; 0]);
    assert_eq!(causes(99, 5), [""; 0]);
}
