//! A solver of one's own, and with that the proof that a run catches a bad one.

use std::sync::{Arc, Mutex};

use jailbreak_core::solvers::Bfs01;
use jailbreak_runner::{Campaign, Map, SolveError, Solver};

use crate::workspace::{Workspace, assert_has, column_index};

/// Turns the right answer for a map into the one that a solver gives.
type Distortion = Arc<dyn Fn(&Map, u32) -> u32 + Send + Sync>;

struct Planted {
    name: &'static str,
    distort: Distortion,
}

impl Solver for Planted {
    fn name(&self) -> &str {
        self.name
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        let answer = Bfs01::new().solve(map)?;
        Ok((self.distort)(map, answer))
    }
}

fn with_solver(
    campaign: Campaign,
    name: &'static str,
    distort: impl Fn(&Map, u32) -> u32 + Send + Sync + 'static,
) -> Campaign {
    let distort: Distortion = Arc::new(distort);
    campaign.solver(move || Planted {
        name,
        distort: distort.clone(),
    })
}

fn campaign(workspace: &Workspace) -> Campaign {
    Campaign::new()
        .count(300)
        .size("2-20".parse().unwrap())
        .out(workspace.path("out"))
}

fn always_right(_: &Map, answer: u32) -> u32 {
    answer
}

fn wrong_at_height_7(map: &Map, answer: u32) -> u32 {
    answer + u32::from(map.height() == 7)
}

fn panics_at_width_9(map: &Map, answer: u32) -> u32 {
    assert!(map.width() != 9, "a <planted> panic");
    answer
}

#[test]
fn a_wrong_solver_and_a_panicking_one_each_become_rows_and_saved_maps_and_the_run_goes_on() {
    let workspace = Workspace::new();
    let planted = with_solver(campaign(&workspace), "wrong", wrong_at_height_7);
    let planted = with_solver(planted, "panicky", panics_at_width_9);

    let outcome = planted.run().unwrap();
    assert!(!outcome.is_clean());

    let rows = workspace.rows("out");
    assert_eq!(rows.len(), 1 + 300 * 5);

    let solver = column_index(&rows[0], "solver");
    let height = column_index(&rows[0], "height");
    let width = column_index(&rows[0], "width");
    let status = column_index(&rows[0], "status");
    for row in &rows[1..] {
        let expected = match row[solver].as_str() {
            "wrong" if row[height] == "7" => "wrong",
            "panicky" if row[width] == "9" => "panic",
            _ => "ok",
        };
        assert_eq!(row[status], expected, "{row:?}");
    }

    for failure in ["wrong", "panic"] {
        let row = rows.iter().find(|row| row[status] == failure).unwrap();
        let case = &row[0];
        let saved = workspace.read(&format!("out/failures/case-{case}.in"));
        let generated = workspace.run(0, &format!("gen --size 2-20 --case {case}"));
        assert_eq!(saved, generated.out);

        let replay = if cfg!(windows) {
            format!("replay: $env:JAILBREAK_CASE={case}; & ")
        } else {
            format!("replay: JAILBREAK_CASE={case} ")
        };
        assert_has(&outcome.to_string(), &replay);
    }

    let page = workspace.read("out/report.html");
    assert_has(&page, "a &lt;planted&gt; panic, at ");
}

#[test]
fn a_right_solver_is_ranked_but_may_not_take_a_name_in_use() {
    let workspace = Workspace::new();

    let clashing = with_solver(campaign(&workspace), "dijkstra", always_right);
    let error = clashing.run().unwrap_err();
    assert_has(&error.to_string(), "name of its own");

    let own = with_solver(campaign(&workspace), "mine", always_right);
    let outcome = own.run().unwrap();
    assert!(outcome.is_clean());

    let summary = outcome.to_string();
    let mut ranks = summary
        .lines()
        .filter(|line| line.starts_with(char::is_numeric));
    assert!(ranks.any(|line| line.contains(" mine ")), "{summary}");
}

#[test]
fn a_campaign_of_no_maps_is_an_error() {
    let workspace = Workspace::new();
    let error = campaign(&workspace).count(0).run().unwrap_err();
    assert_has(&error.to_string(), "a count of 1 or more");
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
        logged = with_solver(logged, name, move |map, answer| {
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
    let firsts: String = calls.iter().map(|(_, name)| *name).collect();
    // The slowest maps are timed again at the end.
    assert_eq!(firsts[..5], *"aaaab");
}
