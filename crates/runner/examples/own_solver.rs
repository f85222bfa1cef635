//! Puts a solver of your own through the same run as the built-in ones.
//!
//! `cargo run --release --example own_solver`

use std::process::ExitCode;

use jailbreak_core::solvers::Bfs01;
use jailbreak_runner::{Campaign, CampaignError, Map, SolveError, Solver};

/// Skips the search when both prisoners start on the border.
#[derive(Default)]
struct Shortcut(Bfs01);

impl Solver for Shortcut {
    fn name(&self) -> &'static str {
        "shortcut"
    }

    fn solve(&mut self, map: &Map) -> Result<u32, SolveError> {
        let prisoners = map.prisoners();
        if prisoners.iter().all(|&prisoner| map.is_border(prisoner)) {
            Ok(0)
        } else {
            self.0.solve(map)
        }
    }
}

fn main() -> Result<ExitCode, CampaignError> {
    let outcome = Campaign::new()
        .solver(Shortcut::default)
        .count(2000)
        .run()?;
    println!("{outcome}");
    Ok(if outcome.is_clean() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
