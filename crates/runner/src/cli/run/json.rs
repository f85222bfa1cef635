//! The results of a run, as JSON.

use jailbreak_batch::run::{CompletedRun, SavedRow};
use jailbreak_report::RunResults;
use jailbreak_report::saved::{State, Unit};
use jailbreak_report::summary::Ranked;
use serde_json::{Value, json};

use crate::cli::compare::describe_ratios;

/// `doubts` are the reasons why it cannot pass.
pub fn describe(run: &CompletedRun, doubts: &[String]) -> Value {
    let RunResults {
        summary,
        manifest,
        speed,
    } = &run.results;
    let failures = run.first_failures();
    let failures = failures.iter().map(|saved| describe_failure(run, saved));
    let programs = summary.ranking(Unit::File);
    let programs = programs.iter().map(|ranked| describe_program(run, ranked));
    let solvers = summary.ranking(Unit::Map);
    let solvers = solvers.iter().map(|ranked| describe_solver(run, ranked));
    json!({
        "verdict": verdict(&run.results, doubts),
        "speed": speed.as_ref().map(|speed| <&str>::from(speed.conclusion())),
        "threshold": speed.as_ref().map(|speed| speed.threshold),
        "folder": run.folder.to_string_lossy(),
        "cases": summary.cases,
        "ratios": speed.as_ref().map_or(json!([]), describe_ratios),
        "programs": programs.collect::<Value>(),
        "solvers": solvers.collect::<Value>(),
        "failed": summary.findings,
        "failures": failures.collect::<Value>(),
        "doubts": doubts,
        "warnings": manifest.mixed_origins(),
    })
}

/// It agrees with the exit status.
fn verdict(results: &RunResults, doubts: &[String]) -> &'static str {
    if results.manifest.state != State::Finished {
        "interrupted"
    } else if results.summary.findings > 0 {
        "failure"
    } else if results.has_finding() {
        "regression"
    } else if doubts.is_empty() {
        "pass"
    } else {
        "inconclusive"
    }
}

fn describe_program(run: &CompletedRun, ranked: &Ranked<'_>) -> Value {
    let manifest = &run.results.manifest;
    let Ranked {
        solution,
        times,
        rank,
    } = ranked;
    let mut slowest_files = run.slowest_files().into_iter();
    let slowest = slowest_files.find(|saved| saved.row.solver == solution.name);
    json!({
        "name": &*solution.name,
        "rank": rank,
        "failed": times.failures,
        "total_nanoseconds": times.total as u64,
        "startup_nanoseconds": manifest.startup_nanoseconds.get(&*solution.name),
        "exponent": solution.growth(manifest).exponent(),
        "peak_memory_bytes": solution.peak_memory(),
        "slowest_nanoseconds": slowest.as_ref().map(|saved| saved.row.nanoseconds),
        "slowest_input": slowest.as_ref().map(|saved| saved.path.to_string_lossy()),
    })
}

fn describe_solver(run: &CompletedRun, ranked: &Ranked<'_>) -> Value {
    let manifest = &run.results.manifest;
    let Ranked {
        solution,
        times,
        rank,
    } = ranked;
    json!({
        "name": &*solution.name,
        "rank": rank,
        "failed": times.failures,
        "geometric_mean_nanoseconds": times.geometric_mean(),
        "ratio_to_dijkstra": times.ratio_to_reference(),
        "exponent": solution.growth(manifest).exponent(),
        "slowest_nanoseconds": solution.slowest_input(manifest).map(|row| row.nanoseconds),
    })
}

fn describe_failure(run: &CompletedRun, SavedRow { row, path }: &SavedRow) -> Value {
    json!({
        "solver": &*row.solver,
        "case": row.case,
        "status": <&str>::from(row.status),
        "detail": row.describe_failure(),
        "input": path.to_string_lossy(),
        "replay": run.replay(row),
    })
}
