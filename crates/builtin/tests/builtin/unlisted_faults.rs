//! The search finds faults that it was not written for: none of these is in the
//! catalogue.

use std::collections::VecDeque;
use std::time::Duration;

use jailbreak_builtin::TestFile;
use jailbreak_core::{Cell, Map, Position};
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::{Goal, Search};
use jailbreak_fuzz::shrink::shrink;
use jailbreak_harness::{Budget, Run, Simulated, Test, Verdict};

use crate::solutions::{answering, is_legal, lines, right, subject};

/// Files that a search may pass before it counts as having missed the fault.
const MOST_FILES: u64 = 200;

/// Shrinking is tested elsewhere. Here it only has to keep the input legal.
const SHRINK_TIME: Duration = Duration::from_millis(20);

#[track_caller]
fn assert_caught(solution: &Simulated<'_, TestFile>, verdict: Verdict) {
    let search = Search {
        subject: subject(solution),
        plan: &TestPlan::generated(0),
        budget: Budget::unlimited(),
        goal: Goal::AnyFailure,
        on_pass: &|_, progress| assert!(progress.passed.files < MOST_FILES, "it is not caught"),
    };
    let failure = search.run().unwrap().finding.unwrap().failure;
    assert_eq!(failure.run.verdict, verdict);
    assert!(is_legal(&failure.test));

    let shrunk = shrink(subject(solution), failure, Budget::new(SHRINK_TIME)).unwrap();
    assert_eq!(shrunk.failure.run.verdict, verdict);
    assert!(is_legal(&shrunk.failure.test));
}

/// A right solution, but for ending with `verdict` on a file that `is_fatal`.
fn ending_with(verdict: Verdict, is_fatal: fn(&TestFile) -> bool) -> Simulated<'static, TestFile> {
    Simulated::new(move |test: &TestFile, _| {
        let mut run = right(test, Duration::ZERO);
        if is_fatal(test) {
            run.verdict = verdict;
        }
        run
    })
}

fn has_prisoner_in_the_last_corner(map: &Map) -> bool {
    map.get(Position::new(99, 99)) == Some(Cell::Prisoner)
}

#[test]
fn crashes_at_the_limits_are_caught() {
    let conditions: [fn(&TestFile) -> bool; 3] = [
        |test| test.maps.iter().any(has_prisoner_in_the_last_corner),
        |test| test.maps.iter().any(|map| map.door_count() > 9000),
        |test| test.size() > 950_000,
    ];
    for is_fatal in conditions {
        assert_caught(&ending_with(Verdict::Crash, is_fatal), Verdict::Crash);
    }
}

#[test]
fn a_hang_on_two_long_rows_is_caught() {
    let solution = ending_with(Verdict::TimeLimit, |test| {
        test.maps
            .iter()
            .any(|map| map.height() == 2 && map.width() > 50)
    });
    assert_caught(&solution, Verdict::TimeLimit);
}

#[test]
fn wrong_answers_on_rare_maps_are_caught() {
    let answers: [fn(&Map, i64) -> i64; 3] = [
        |_, right| i64::from(right as i8),
        |map, right| {
            if map.door_count() == 0 && map.area() > 400 {
                -1
            } else {
                right
            }
        },
        |map, right| if map.height() == 33 { 0 } else { right },
    ];
    for answer in answers {
        assert_caught(&answering(answer), Verdict::WrongAnswer);
    }
}

/// It repeats its last answer for a large map with the same sides.
fn caching_by_size(test: &TestFile) -> Vec<i64> {
    let mut answers = test.answers.clone();
    for (case, pair) in test.maps.windows(2).enumerate() {
        let has_same_sides =
            pair[0].height() == pair[1].height() && pair[0].width() == pair[1].width();
        if has_same_sides && pair[1].height() > 12 {
            answers[case + 1] = answers[case];
        }
    }
    answers
}

#[test]
fn wrong_answers_that_depend_on_the_other_cases_are_caught() {
    let outputs: [fn(&TestFile) -> Vec<i64>; 3] = [
        caching_by_size,
        // It reads only two digits of the number of cases.
        |test| test.answers[..test.cases() % 100].to_vec(),
        |test| match test.answers[..] {
            [alone] => vec![alone + 1],
            _ => test.answers.clone(),
        },
    ];
    for output in outputs {
        let solution = Simulated::new(|test, _| Run::printing(lines(output(test).into_iter())));
        assert_caught(&solution, Verdict::WrongAnswer);
    }
}

/// A limit of the usual solution that only a large map reaches.
#[derive(Clone, Copy, PartialEq)]
enum Cap {
    QueueOf4096,
    RingOf4096,
    StopsAfter10201Cells,
    SixBitColumns,
    LevelsStopAt2047,
    MeetsNearThePrisoners,
}

/// The grid has a ring of outside, and around that a ring of wall.
const STRIDE: usize = 104;
const OUTSIDE: usize = STRIDE + 1;

fn padded(map: &Map) -> Vec<Cell> {
    let mut grid = vec![Cell::Wall; (map.height() + 4) * STRIDE];
    for row in 1..=map.height() + 2 {
        grid[row * STRIDE + 1..][..map.width() + 2].fill(Cell::Floor);
    }
    for position in map.positions() {
        grid[padded_index(position)] = map.cell(position);
    }
    grid
}

fn padded_index(position: Position) -> usize {
    (position.row + 2) * STRIDE + position.column + 2
}

impl Cap {
    /// The distances from `start`. `None` if it crashes.
    fn search(self, grid: &[Cell], start: usize) -> Option<Vec<Option<i64>>> {
        let mut distances = vec![None; grid.len()];
        distances[start] = Some(0);
        let mut queue = VecDeque::from([(start, 0)]);
        let mut pops = 0;
        while let Some((cell, distance)) = queue.pop_front() {
            for next in [cell - STRIDE, cell + STRIDE, cell - 1, cell + 1] {
                let is_clipped = self == Self::SixBitColumns && next % STRIDE > 65;
                if grid[next] == Cell::Wall || distances[next].is_some() || is_clipped {
                    continue;
                }
                let is_door = grid[next] == Cell::Door;
                let mut paid = distance + i64::from(is_door);
                if self == Self::LevelsStopAt2047 {
                    paid = paid.min(2047);
                }
                distances[next] = Some(paid);
                if is_door {
                    queue.push_back((next, paid));
                } else {
                    queue.push_front((next, paid));
                }
            }
            pops += 1;
            match self {
                Self::QueueOf4096 if queue.len() > 4096 => return None,
                Self::RingOf4096 if queue.len() == 4096 => break,
                Self::StopsAfter10201Cells if pops == 10_201 => break,
                _ => {}
            }
        }
        Some(distances)
    }

    /// `None` if it crashes.
    fn answer(self, map: &Map) -> Option<i64> {
        let grid = padded(map);
        let first = padded_index(map.prisoners()[0]);
        let second = padded_index(map.prisoners()[1]);
        let tables = [
            self.search(&grid, OUTSIDE)?,
            self.search(&grid, first)?,
            self.search(&grid, second)?,
        ];
        let cells = match self {
            Self::MeetsNearThePrisoners => grid.len().min((first / STRIDE + 91) * STRIDE),
            _ => grid.len(),
        };
        let totals = (0..cells).filter_map(|cell| {
            let sum: Option<i64> = tables.iter().map(|table| table[cell]).sum();
            Some(sum? - 2 * i64::from(grid[cell] == Cell::Door))
        });
        Some(totals.min().unwrap_or(i64::MAX))
    }

    fn run(self, test: &TestFile) -> Run {
        let answers: Option<Vec<i64>> = test.maps.iter().map(|map| self.answer(map)).collect();
        match answers {
            Some(answers) => Run::printing(lines(answers.into_iter())),
            None => Run {
                verdict: Verdict::Crash,
                ..Run::default()
            },
        }
    }
}

#[test]
fn caps_that_only_large_maps_reach_are_caught() {
    let small = TestFile::new(vec!["**#** *$#$* *****".parse().unwrap()]);
    for (cap, verdict) in [
        (Cap::QueueOf4096, Verdict::Crash),
        (Cap::RingOf4096, Verdict::WrongAnswer),
        (Cap::StopsAfter10201Cells, Verdict::WrongAnswer),
        (Cap::SixBitColumns, Verdict::WrongAnswer),
        (Cap::LevelsStopAt2047, Verdict::WrongAnswer),
        (Cap::MeetsNearThePrisoners, Verdict::WrongAnswer),
    ] {
        assert_eq!(cap.run(&small).output.text(), "2\n");
        assert_caught(&Simulated::new(|test, _| cap.run(test)), verdict);
    }
}
