//! Matching a program with the known faults, and not with the wrong one.

use jailbreak_builtin::TestFile;
use jailbreak_builtin::faults::{CATALOGUE, Fault};
use jailbreak_core::Map;
use jailbreak_fuzz::diagnose::Diagnosis;
use jailbreak_gen::{Family, edit};
use jailbreak_harness::{Test, Verdict};

use crate::solutions::{answering, diagnosed, explained, fault, names};

/// A fault, and another that prints the same numbers on every map that its
/// diagnosis tries. Both are then named.
const LOOKALIKES: [(&str, &str); 3] = [
    ("meets-only-on-doors", "zero-means-unset"),
    ("zero-means-unset", "meets-only-on-doors"),
    ("outside-left-out", "one-table-twice"),
];

fn answer_of(name: &str, map: &Map) -> i64 {
    let run = fault(name).run_on(&TestFile::new(vec![map.clone()]));
    run.output.text().trim().parse().unwrap()
}

fn has_pocket(map: &Map) -> bool {
    !edit::pockets(map).is_empty()
}

fn has_small_wrong_answer(fault: &Fault) -> bool {
    let test = TestFile::new(fault.example());
    test.size() < 2000 && fault.run_on(&test).verdict == Verdict::WrongAnswer
}

#[test]
fn each_known_fault_is_named_and_is_not_taken_for_another() {
    let mut lookalikes = Vec::new();
    for fault in CATALOGUE
        .iter()
        .filter(|fault| has_small_wrong_answer(fault))
    {
        let diagnosis = diagnosed(&fault, fault.example());
        if names(&diagnosis) == ["same-answer"] {
            assert!(diagnosis.notes.similar.contains(&fault.summary()));
            continue;
        }
        let matched = diagnosis.causes.iter().flat_map(|cause| &cause.faults);
        let named: Vec<&str> = matched.map(|fault| fault.name).collect();
        assert!(named.contains(&fault.name()), "{}: {named:?}", fault.name());
        for other in named.into_iter().filter(|&other| other != fault.name()) {
            lookalikes.push((fault.name(), other));
        }
    }
    assert_eq!(lookalikes, LOOKALIKES);
}

#[test]
fn constants_are_fitted_to_what_the_program_prints() {
    let with_another_infinity = answering(|map, right| {
        if !has_pocket(map) {
            return right;
        }
        answer_of("infinity-overflow", map) - 3 * 0x3f3f_3f3f + 3 * 1_000_000_000
    });
    let diagnosis = explained(&with_another_infinity);
    assert_eq!(names(&diagnosis), ["infinity-overflow"]);

    let staircase = Family::by_name("staircase").unwrap().generate(30, 30, 0);
    let capped = answering(|_, right| right.min(99));
    let diagnosis = diagnosed(&capped, vec![staircase.map]);
    assert_eq!(names(&diagnosis), ["answer-capped"]);
}

#[test]
fn other_numbers_on_the_same_maps_are_no_match() {
    let solution = answering(|map, right| if has_pocket(map) { 777 } else { right });
    let diagnosis = explained(&solution);
    assert_eq!(names(&diagnosis), ["pocket"]);
    assert!(diagnosis.causes[0].faults.is_empty());
    assert!(diagnosis.notes.further_fault.is_none());
    let similar = fault("unreached-minus-one").summary();
    assert!(diagnosis.notes.similar.contains(&similar));
}

/// The diagnosis of a solution that fails on pockets, and has `other` for its
/// answer elsewhere.
fn with_pocket_fault(other: fn(&Map, i64) -> i64) -> Diagnosis<jailbreak_builtin::Jailbreak> {
    let solution = answering(|map, right| {
        if has_pocket(map) {
            -3
        } else {
            other(map, right)
        }
    });
    diagnosed(&solution, fault("unreached-minus-one").example())
}

#[test]
fn a_second_fault_is_named_or_else_announced() {
    let known = with_pocket_fault(|map, _| answer_of("door-counted-thrice", map));
    assert_eq!(
        names(&known),
        ["unreached-minus-one", "door-counted-thrice"]
    );

    let unknown = with_pocket_fault(|_, right| right + i64::from(right == 2));
    assert_eq!(names(&unknown), ["pocket"]);
    assert!(
        unknown
            .notes
            .further_fault
            .unwrap()
            .contains("too high by 1")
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
        let solution = answering(|map, right| right - i64::from(is_wrong(map, right)));
        let diagnosis = explained(&solution);
        assert!(diagnosis.causes.is_empty(), "{:?}", diagnosis.causes);
        assert!(!diagnosis.notes.observations.is_empty());
    }
}
