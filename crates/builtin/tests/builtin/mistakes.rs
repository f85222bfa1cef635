//! The causes that only an experiment shows. Each has a program that makes that
//! mistake, and that matches no known fault.

use std::time::Duration;

use jailbreak_builtin::diagnose::Mistake;
use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_core::{Cell, Escape, Map};
use jailbreak_fuzz::diagnose::Diagnosis;
use jailbreak_gen::Family;
use jailbreak_harness::{Run, Simulated, Test, Verdict};
use strum::IntoEnumIterator;

use crate::solutions::{
    answering, diagnosed, explained, failure, fault, lines, names, right, shrunk,
};

const TIME_LIMIT: Duration = Duration::from_secs(1);

/// The match has no wildcard, so a new mistake needs an example.
fn example(mistake: Mistake) -> (&'static str, Diagnosis<Jailbreak>) {
    match mistake {
        Mistake::CountNotRead => ("count-not-read", reading(starts_with_a_header)),
        Mistake::WidthReadFirst => ("width-read-first", reading(has_the_width_first)),
        Mistake::NoSeparator => ("no-separator", printing(<[String]>::concat)),
        Mistake::FirstCaseOnly => ("first-case-only", printing(|all| all[0].clone())),
        Mistake::LastCaseOnly => ("last-case-only", printing(|all| all[all.len() - 1].clone())),
        Mistake::LastCaseMissing => (
            "last-case-missing",
            printing(|all| all[..all.len() - 1].join("\n")),
        ),
        Mistake::NotAnInteger => ("not-an-integer", printing(|all| all.join(".0\n") + ".0")),
        Mistake::Superlinear => ("superlinear", costing(quadratic_time)),
        Mistake::RepeatedWork => ("repeated-work", costing(slow_on_doors)),
        Mistake::CostPerCase => ("cost-per-case", costing(|_| 0.03)),
        Mistake::ConstantFactor => ("constant-factor", costing(|map| 3e-6 * map.area() as f64)),
        Mistake::Pocket => ("pocket", explained(&fault("waits-for-every-cell"))),
        Mistake::NotSquare => (
            "not-square",
            wrong_when(|map, _| map.width() > map.height() && map.door_count() > 0),
        ),
        Mistake::Border => ("border", wrong_when(|map, _| has_door_in_last_row(map))),
        Mistake::RouteChoice => ("route-choice", wrong_when(has_a_door_to_spare)),
        Mistake::MeetingPlace => ("meeting-place", wrong_when(|_, right| right == 0)),
        Mistake::SpecialCase => ("special-case", wrong_when(|map, _| is_in_one_column(map))),
        Mistake::SizeLimit => ("size-limit", explained(&fault("no-room-for-the-ring"))),
        Mistake::LargeAnswer => ("large-answer", with_large_answer()),
        Mistake::PrintsInfinity => (
            "prints-infinity",
            explained(&answering(|map, right| {
                if map.area() % 7 == 2 { 777_777 } else { right }
            })),
        ),
        Mistake::SameAnswer => ("same-answer", explained(&answering(|_, _| 0))),
        Mistake::ManyCases => ("many-cases", explained(&fault("hundredth-case"))),
        Mistake::SecondCase => ("second-case", wrong_after(|_, _| true)),
        Mistake::StaleState => (
            "stale-state",
            wrong_after(|earlier, map| earlier.area() > map.area()),
        ),
    }
}

#[test]
fn every_mistake_is_found_alone_and_has_its_released_name() {
    let mut wrong = Vec::new();
    for mistake in Mistake::iter() {
        let (name, diagnosis) = example(mistake);
        if names(&diagnosis) != [name] || diagnosis.notes.further_fault.is_some() {
            wrong.push((name, names(&diagnosis), diagnosis.notes));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_mistake_at_one_side_is_not_put_down_to_the_meeting_place() {
    let diagnosis = wrong_when(|map, right| {
        let rightmost = map.positions().filter(|at| at.column == map.width() - 1);
        let routes = Escape::find(map).unwrap().routes(map);
        let mut shared = rightmost.filter(|at| routes.iter().all(|route| route.contains(at)));
        right > 0 && shared.any(|at| map.cell(at) == Cell::Door)
    });
    assert_eq!(names(&diagnosis), ["border"]);
}

#[test]
fn debug_lines_among_the_answers_are_extra_output() {
    let diagnosis = printing(|all| format!("debug {}", all.join("\nh=3\n")));
    assert_eq!(names(&diagnosis), ["extra-output"]);
    assert_eq!(diagnosis.notes.further_fault, None);
}

#[test]
fn a_label_before_each_answer_is_extra_output() {
    let diagnosis = printing(|all| format!("ans={}", all.join("\nans=")));
    assert_eq!(names(&diagnosis), ["extra-output"]);
    assert_eq!(diagnosis.notes.further_fault, None);
}

#[test]
fn an_empty_output_is_not_taken_for_a_missing_answer() {
    let diagnosis = printing(|_| String::new());
    assert_eq!(names(&diagnosis), ["no-output"]);
    assert_eq!(diagnosis.notes.further_fault, None);
}

#[test]
fn a_slow_input_keeps_only_the_cases_that_cost_time_and_the_growth_is_named() {
    let solution = timed(quadratic_time);
    let heights = (0..100).map(|case| if case % 10 == 9 { 100 } else { 10 });
    let maps = (0..)
        .zip(heights)
        .map(|(seed, height)| generated("noise", height, 100, seed));
    let shrunk = shrunk(&solution, failure(&solution, maps.collect())).failure;
    assert_eq!(shrunk.test.cases(), 5);
    assert_eq!(shrunk.run.verdict, Verdict::TimeLimit);
    assert_eq!(
        names(&diagnosed(&solution, shrunk.test.maps)),
        ["superlinear"]
    );
}

fn generated(family: &str, height: usize, width: usize, seed: u64) -> Map {
    let family = Family::by_name(family).unwrap();
    family.generate(height, width, seed).map
}

/// A program that is right if `understands` holds for the lines of its input.
fn reading(understands: fn(&[&str]) -> bool) -> Diagnosis<Jailbreak> {
    let solution = Simulated::new(|test: &TestFile, options| {
        let input = options.bytes.cloned().unwrap_or_else(|| test.input());
        let lines: Vec<&str> = input.text().lines().collect();
        if !lines.is_empty() && understands(&lines) {
            right(test, Duration::ZERO)
        } else {
            Run::printing("777")
        }
    });
    diagnosed(&solution, vec!["$$. ...".parse().unwrap()])
}

fn starts_with_a_header(lines: &[&str]) -> bool {
    lines[0].contains(' ')
}

fn has_the_width_first(lines: &[&str]) -> bool {
    lines[1].starts_with(&format!("{} ", lines[2].len()))
}

/// A program that prints what `print` makes of the right answers.
fn printing(print: fn(&[String]) -> String) -> Diagnosis<Jailbreak> {
    explained(&Simulated::new(|test: &TestFile, _| {
        let answers: Vec<String> = test.answers.iter().map(i64::to_string).collect();
        Run::printing(print(&answers))
    }))
}

/// A right program that takes so many `seconds` for each map.
fn timed(seconds: fn(&Map) -> f64) -> Simulated<'static, TestFile> {
    let solution = Simulated::new(move |test: &TestFile, _| {
        let time = Duration::from_secs_f64(test.maps.iter().map(seconds).sum());
        right(test, time)
    });
    solution.with_time_limit(TIME_LIMIT)
}

/// Such a program, on a long file of the largest maps of doors.
fn costing(seconds: fn(&Map) -> f64) -> Diagnosis<Jailbreak> {
    diagnosed(&timed(seconds), vec![generated("doors", 100, 100, 0); 40])
}

fn quadratic_time(map: &Map) -> f64 {
    3e-9 * (map.area() as f64).powi(2)
}

fn slow_on_doors(map: &Map) -> f64 {
    let is_all_doors = 10 * map.door_count() > 9 * map.area();
    map.area() as f64 * if is_all_doors { 1e-5 } else { 1e-7 }
}

/// A program whose answer is one too high where `is_wrong` holds for the map
/// and its right answer.
fn wrong_when(is_wrong: fn(&Map, i64) -> bool) -> Diagnosis<Jailbreak> {
    explained(&answering(|map, right| {
        right + i64::from(is_wrong(map, right))
    }))
}

fn has_door_in_last_row(map: &Map) -> bool {
    let mut last_row = map.positions().filter(|at| at.row == map.height() - 1);
    map.height() > 2 && last_row.any(|at| map.cell(at) == Cell::Door)
}

fn has_a_door_to_spare(map: &Map, right: i64) -> bool {
    let routes = Escape::find(map).unwrap().routes(map).concat();
    let mut doors = map.positions().filter(|&at| map.cell(at) == Cell::Door);
    right > 0 && doors.any(|door| !routes.contains(&door))
}

fn is_in_one_column(map: &Map) -> bool {
    map.prisoners()[0].column == map.prisoners()[1].column
}

fn with_large_answer() -> Diagnosis<Jailbreak> {
    let solution = answering(|_, right| if right > 200 { -right } else { right });
    diagnosed(&solution, vec![generated("staircase", 30, 30, 0)])
}

/// A program that is wrong on a map if `is_spoiled` holds for the map before it
/// and that map.
fn wrong_after(is_spoiled: fn(&Map, &Map) -> bool) -> Diagnosis<Jailbreak> {
    explained(&Simulated::new(|test: &TestFile, _| {
        let mut answers = test.answers.clone();
        for (pair, answer) in test.maps.windows(2).zip(&mut answers[1..]) {
            *answer += 777 * i64::from(is_spoiled(&pair[0], &pair[1]));
        }
        Run::printing(lines(answers.into_iter()))
    }))
}
