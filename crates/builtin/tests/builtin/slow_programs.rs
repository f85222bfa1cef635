//! A slow program is spared most of the full files, and still fails where it should.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_fuzz::Subject;
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::{Goal, Search};
use jailbreak_harness::{Budget, Run, Simulated, Test, Verdict};

const FULL_SIZE: usize = 1_000_000;

/// How a search with no time to spare went.
#[derive(Debug, PartialEq)]
struct Searched {
    full_files: usize,
    failure: Option<Verdict>,
}

/// `behaviour` is given a right run that takes `microseconds` for each cell.
fn search(microseconds: u64, behaviour: impl Fn(&TestFile, Run) -> Run + Sync) -> Searched {
    let full_files = AtomicUsize::new(0);
    let solution = Simulated::new(|test: &TestFile, _| {
        let run = Run {
            time: Duration::from_micros(microseconds * test.size() as u64),
            memory: 10 << 20,
            ..Run::printing(test.answer())
        };
        behaviour(test, run)
    })
    .with_time_limit(Duration::from_secs(15));
    let problem = Jailbreak::default();
    let search = Search {
        subject: Subject::new(&problem, &solution),
        plan: &TestPlan::generated(0),
        budget: Budget::new(Duration::ZERO),
        goal: Goal::AnyFailure,
        on_pass: &|trial, _| {
            let is_full = trial.test.size() == FULL_SIZE;
            full_files.fetch_add(is_full.into(), Ordering::Relaxed);
        },
    };
    let finding = search.run().unwrap().finding;
    Searched {
        full_files: full_files.load(Ordering::Relaxed),
        failure: finding.map(|finding| finding.failure.run.verdict),
    }
}

fn is_all_doors(test: &TestFile) -> bool {
    test.cases() > 12 && test.maps.iter().all(|map| map.door_count() > 9000)
}

#[test]
fn only_a_slow_program_far_from_its_limit_is_spared() {
    for (microseconds, full_files) in [(1, 8), (6, 1), (12, 8)] {
        let failure = None;
        let expected = Searched {
            full_files,
            failure,
        };
        assert_eq!(search(microseconds, |_, run| run), expected);
    }
}

#[test]
fn a_program_that_is_only_slow_to_start_is_not_spared() {
    let searched = search(0, |_, run| Run {
        time: Duration::from_secs(1),
        ..run
    });
    assert_eq!(searched.full_files, 8);
}

#[test]
fn a_program_that_is_too_slow_on_one_kind_of_file_fails() {
    let searched = search(6, |test, run| Run {
        time: run.time * if is_all_doors(test) { 3 } else { 1 },
        ..run
    });
    assert_eq!(searched.failure, Some(Verdict::TimeLimit));
}

#[test]
fn a_program_that_leaks_on_one_kind_of_file_fails() {
    let searched = search(6, |test, run| match (is_all_doors(test), test.size()) {
        (false, _) => run,
        (true, FULL_SIZE) => Run {
            verdict: Verdict::MemoryLimit,
            ..run
        },
        (true, _) => Run {
            time: run.time / 2,
            memory: run.memory * 10,
            ..run
        },
    });
    assert_eq!(searched.failure, Some(Verdict::MemoryLimit));
}

#[test]
fn a_program_that_fails_only_on_a_whole_file_or_only_on_an_excerpt_fails() {
    for fatal_size in [FULL_SIZE, 170_000] {
        let searched = search(6, |test, run| match test.size() {
            size if size == fatal_size => Run::printing("wrong"),
            _ => run,
        });
        assert_eq!(searched.failure, Some(Verdict::WrongAnswer));
    }
}
