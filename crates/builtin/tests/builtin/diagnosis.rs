//! The diagnosis, on known faults and on simulated programs whose fault the
//! catalogue lacks.

use std::time::Duration;

use jailbreak_core::Map;
use jailbreak_fuzz::faults::CATALOGUE;
use jailbreak_fuzz::stress::diagnose::{Diagnosis, diagnose};
use jailbreak_fuzz::stress::shrink::shrink;
use jailbreak_gen::{Family, edit};
use jailbreak_harness::{Cancel, Run, Solution, TestFile, Verdict};

use crate::catalogue::{fault, found};
use crate::{Simulated, right, unlimited};

fn diagnosed(solution: &dyn Solution, input: &TestFile) -> Diagnosis {
    let run = solution.run(input, Cancel::NEVER.into()).unwrap();
    assert!(!run.passed());
    diagnose(solution, None, (input, &run), unlimited(), Cancel::NEVER).unwrap()
}

fn explained(solution: &dyn Solution) -> Diagnosis {
    let finding = found(solution, 0);
    diagnosed(
        solution,
        &shrink(
            solution,
            &finding.input,
            &finding.run,
            unlimited(),
            Cancel::NEVER,
        )
        .unwrap()
        .input,
    )
}

fn names(diagnosis: &Diagnosis) -> Vec<&str> {
    diagnosis.causes.iter().map(|cause| cause.name).collect()
}

/// A solution that prints `answer` of each map and its right answer.
fn answering(answer: impl Fn(&Map, i64) -> i64 + Sync) -> impl Solution {
    Simulated::new(move |input: &TestFile, _| {
        let answers = input
            .maps
            .iter()
            .zip(&input.answers)
            .map(|(map, &right)| answer(map, right));
        right(
            &TestFile {
                maps: Vec::new(),
                answers: answers.collect(),
            },
            Duration::ZERO,
        )
    })
}

fn answer_of(name: &str, map: &Map) -> i64 {
    fault(name)
        .run_on(&TestFile::new(vec![map.clone()]))
        .output
        .trim()
        .parse()
        .unwrap()
}

#[test]
fn no_known_fault_is_taken_for_another() {
    let mut recognised = 0;
    for fault in CATALOGUE {
        let input = TestFile::new(fault.example());
        if fault.run_on(&input).verdict == Verdict::WrongAnswer && input.area() < 2000 {
            let diagnosis = diagnosed(fault, &input);
            let named: Vec<&str> = diagnosis
                .causes
                .iter()
                .flat_map(|cause| &cause.faults)
                .map(|fault| fault.name())
                .collect();
            assert!(
                named.is_empty() || (named.contains(&fault.name()) && named.len() <= 2),
                "{}: {named:?}",
                fault.name()
            );
            recognised += usize::from(!named.is_empty());
        }
    }
    assert!(recognised >= 35, "{recognised}");
}

#[test]
fn a_failure_with_no_answers_to_match_is_traced_to_what_it_depends_on() {
    for (name, cause) in [
        ("waits-for-every-cell", "pocket"),
        ("hundredth-case", "many-cases"),
        ("no-room-for-the-ring", "size-limit"),
    ] {
        assert_eq!(names(&explained(fault(name))), [cause], "{name}");
    }
}

#[test]
fn constants_are_fitted_to_what_the_program_prints() {
    let overflow = answering(|map, right| {
        if edit::pockets(map).is_empty() {
            right
        } else {
            answer_of("infinity-overflow", map) - 0x3f3f_3f3f * 3 + 3_000_000_000
        }
    });
    assert_eq!(names(&explained(&overflow)), ["infinity-overflow"]);
    let staircase = TestFile::new(vec![
        Family::by_name("staircase")
            .unwrap()
            .generate(30, 30, 0)
            .map,
    ]);
    assert_eq!(
        names(&diagnosed(&answering(|_, right| right.min(99)), &staircase)),
        ["answer-capped"]
    );
}

#[test]
fn other_numbers_on_the_same_maps_are_no_match() {
    let diagnosis = explained(&answering(|map, right| {
        if edit::pockets(map).is_empty() {
            right
        } else {
            777
        }
    }));
    assert_eq!(names(&diagnosis), ["pocket"]);
    assert!(diagnosis.causes[0].faults.is_empty() && diagnosis.further_fault.is_none());
    assert!(
        diagnosis
            .similar
            .iter()
            .any(|fault| fault.name() == "unreached-minus-one")
    );
}

#[test]
fn a_second_fault_is_named_or_else_announced() {
    let pocket = TestFile::new(fault("unreached-minus-one").example());
    let with_pocket_fault = |other: fn(&Map, i64) -> i64| {
        diagnosed(
            &answering(move |map, right| {
                if edit::pockets(map).is_empty() {
                    other(map, right)
                } else {
                    -3
                }
            }),
            &pocket,
        )
    };
    assert_eq!(
        names(&with_pocket_fault(|map, _| answer_of(
            "door-counted-thrice",
            map
        ))),
        ["pocket", "door-counted-thrice"]
    );
    let unknown = with_pocket_fault(|_, right| right + i64::from(right == 2));
    assert!(
        names(&unknown) == ["pocket"] && unknown.further_fault.unwrap().contains("too high by 1")
    );
}

#[test]
fn an_arbitrary_fault_gets_no_cause() {
    let faults: [fn(&Map, i64) -> bool; 3] = [
        |_, right| right == 3,
        |map, _| map.door_count() == 7,
        |map, _| map.area() % 7 == 2,
    ];
    for is_wrong in faults {
        let diagnosis = explained(&answering(move |map, right| {
            right - i64::from(is_wrong(map, right))
        }));
        assert!(
            diagnosis.causes.is_empty() && !diagnosis.observations.is_empty(),
            "{:?}",
            diagnosis.causes
        );
    }
}

#[test]
fn mistakes_in_the_output_are_named() {
    type Print = fn(&[String]) -> String;
    let prints: [(&str, Print); 6] = [
        ("no-output", |_| String::new()),
        ("first-case-only", |answers| answers[0].clone()),
        ("no-separator", <[String]>::concat),
        ("extra-output", |answers| {
            format!("debug {}", answers.join("\nh=3\n"))
        }),
        ("extra-output", |answers| {
            format!("ans={}", answers.join("\nans="))
        }),
        ("not-an-integer", |answers| answers.join(".0\n") + ".0"),
    ];
    for (name, print) in prints {
        let diagnosis = explained(&Simulated::new(|input: &TestFile, _| Run {
            output: print(&input.answers.iter().map(i64::to_string).collect::<Vec<_>>()),
            ..Run::default()
        }));
        assert_eq!(
            (names(&diagnosis), &diagnosis.further_fault),
            (vec![name], &None)
        );
    }
}

#[test]
fn a_slow_input_keeps_only_the_cases_that_cost_time_and_the_growth_is_named() {
    let solution = Simulated::new(|input: &TestFile, options| {
        let seconds: f64 = input
            .maps
            .iter()
            .map(|map| 3e-9 * (map.area() as f64).powi(2))
            .sum();
        let verdict = if seconds > options.time_factor {
            Verdict::TimeLimit
        } else {
            Verdict::Pass
        };
        Run {
            verdict,
            ..right(
                input,
                Duration::from_secs_f64(seconds.min(options.time_factor)),
            )
        }
    });
    let noise = |case: u64| {
        Family::by_name("noise")
            .unwrap()
            .generate(if case % 10 == 9 { 100 } else { 10 }, 100, case)
            .map
    };
    let input = TestFile::new((0..100).map(noise).collect());
    let run = solution.run(&input, Cancel::NEVER.into()).unwrap();
    let shrunk = shrink(&solution, &input, &run, unlimited(), Cancel::NEVER).unwrap();
    assert_eq!(
        (shrunk.input.maps.len(), shrunk.run.verdict),
        (5, Verdict::TimeLimit)
    );
    assert_eq!(names(&diagnosed(&solution, &shrunk.input)), ["superlinear"]);
}
