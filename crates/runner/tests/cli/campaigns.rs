//! A solver of one's own, and with that the proof that a run catches a bad one.

use std::sync::{Arc, Mutex};

use jailbreak_core::solvers::Bfs01;
use jailbreak_runner::{Campaign, Map, SolveError, Solver};

use crate::{Workspace, assert_has};

type Distortion = Arc<dyn Fn(&Map, u32) -> u32 + Send + Sync>;

struct Planted(&'static str, Distortion);

impl Solver for Planted {
    fn name(&self) -> &str {
        self.0
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        Bfs01::new().solve(map).map(|answer| self.1(map, answer))
    }
}

fn with(
    campaign: Campaign,
    name: &'static str,
    distort: impl Fn(&Map, u32) -> u32 + Send + Sync + 'static,
) -> Campaign {
    let distort: Distortion = Arc::new(distort);
    campaign.solver(move || Planted(name, distort.clone()))
}

fn campaign(workspace: &Workspace) -> Campaign {
    Campaign::new()
        .count(300)
        .size("2-20".parse().unwrap())
        .out(workspace.path("out"))
}

#[test]
fn a_wrong_solver_and_a_panicking_one_each_become_rows_and_saved_maps_and_the_run_goes_on() {
    let workspace = Workspace::new();
    let planted = with(campaign(&workspace), "wrong", |map, answer| {
        answer + u32::from(map.height() == 7)
    });
    let planted = with(planted, "panicky", |map, answer| {
        if map.width() == 9 {
            panic!("a <planted> panic")
        } else {
            answer
        }
    });
    let outcome = planted.run().unwrap();
    assert!(!outcome.is_clean());

    let rows = workspace.rows("out");
    assert_eq!(rows.len(), 1 + 300 * 5);
    for row in &rows[1..] {
        let status = match (&*row[7], &*row[4], &*row[5]) {
            ("wrong", "7", _) => "wrong",
            ("panicky", _, "9") => "panic",
            _ => "ok",
        };
        assert_eq!(row[11], status, "{row:?}");
    }
    for status in ["wrong", "panic"] {
        let row = rows.iter().find(|row| row[11] == status).unwrap();
        let generated = workspace
            .run(0, &format!("gen --size 2-20 --case {}", row[0]))
            .out;
        assert_eq!(
            workspace.read(&format!("out/failures/case-{}.in", row[0])),
            generated
        );
        assert_has(
            &outcome.to_string(),
            &if cfg!(windows) {
                format!("replay: $env:JAILBREAK_CASE={}; & ", row[0])
            } else {
                format!("replay: JAILBREAK_CASE={} ", row[0])
            },
        );
    }
    assert_has(
        &workspace.read("out/report.html"),
        "a &lt;planted&gt; panic, at ",
    );
}

#[test]
fn a_right_solver_is_ranked_but_may_not_take_a_name_in_use() {
    let workspace = Workspace::new();
    assert!(
        with(campaign(&workspace), "dijkstra", |_, answer| answer)
            .run()
            .unwrap_err()
            .to_string()
            .contains("name of its own")
    );
    let outcome = with(campaign(&workspace), "mine", |_, answer| answer)
        .run()
        .unwrap();
    assert!(outcome.is_clean());
    assert!(
        outcome
            .to_string()
            .lines()
            .any(|line| line.contains(" mine ") && line.starts_with(char::is_numeric))
    );
}

#[test]
fn a_campaign_of_no_maps_is_an_error() {
    assert_has(
        &campaign(&Workspace::new())
            .count(0)
            .run()
            .unwrap_err()
            .to_string(),
        "a count of 1 or more",
    );
}

#[test]
fn no_solver_always_goes_first() {
    let workspace = Workspace::new();
    let calls = Arc::new(Mutex::new(Vec::new()));
    let mut logged = campaign(&workspace)
        .families("noise".parse().unwrap())
        .size("9".parse().unwrap())
        .count(5)
        .threads(1);
    for name in ["a", "b"] {
        let calls = calls.clone();
        logged = with(logged, name, move |map, answer| {
            calls.lock().unwrap().push((map.clone(), name));
            answer
        });
    }
    logged.run().unwrap();
    // A map is timed again if the process was held up meanwhile, so only the
    // first call on each map counts.
    let mut calls = calls.lock().unwrap().clone();
    calls.dedup_by_key(|(map, _)| map.clone());
    // Five solvers each start once; only when `b` does is it ahead of `a`.
    assert_eq!(
        calls.iter().map(|(_, name)| *name).collect::<String>(),
        "aaaab"
    );
}
