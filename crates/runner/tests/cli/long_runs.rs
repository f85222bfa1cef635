//! Stopping a run in every way, and resuming it.

use std::process::{Child, Stdio};

use crate::processes::{INTERRUPTED, interrupt, wait_for_growth};
use crate::workspace::{Workspace, assert_has};

const RUN: &str = "run --count 600 --size 2-25 --repeat 2";

/// A run that would not end for many minutes.
const ENDLESS: &str = "run --count 100000000 --size 2-9 --out out";

/// Starts the endless run, and waits until it has written some rows.
fn start_endless(workspace: &Workspace) -> Child {
    let mut command = workspace.command(ENDLESS);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let child = command.spawn().unwrap();
    wait_for_growth(workspace, "out/timings.csv", 10_000);
    child
}

/// The offset just after a line, counted from 0.
fn end_of_line(text: &str, line: usize) -> usize {
    let (newline, _) = text.match_indices('\n').nth(line).unwrap();
    newline + 1
}

#[test]
fn a_run_cut_off_at_any_byte_resumes_to_the_same_rows_and_keeps_those_written() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{RUN} --out whole"));
    let timings = workspace.read("whole/timings.csv");
    let manifest = workspace.read("whole/run.json");
    let unfinished = manifest.replace("finished", "running");

    for length in [
        0,
        20,
        end_of_line(&timings, 0),
        end_of_line(&timings, 4),
        end_of_line(&timings, 6),
        end_of_line(&timings, 600) - 1,
        123_457,
        timings.len(),
    ] {
        let folder = format!("cut{length}");
        workspace.write(&format!("{folder}/timings.csv"), &timings[..length]);
        workspace.write(&format!("{folder}/run.json"), &unfinished);

        workspace.run(0, &format!("{RUN} --out {folder} --resume"));
        assert_eq!(workspace.rows(&folder), workspace.rows("whole"));

        let resumed = workspace.read(&format!("{folder}/timings.csv"));
        let kept = timings[..length].rfind('\n').unwrap_or(0);
        assert_eq!(resumed[..kept], timings[..kept]);

        let counts = workspace.column(&format!("{folder}/summary.csv"), "count");
        assert_eq!(counts, workspace.column("whole/summary.csv", "count"));
    }
}

#[test]
fn a_run_that_cannot_write_says_so_and_resumes() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{RUN} --out whole"));

    let limited = format!("ulimit -f 100; jailbreak {RUN} --out out");
    let stopped = workspace.shell(2, &limited);
    assert_has(&stopped.err, "--resume");

    let report = workspace.run(0, "report out");
    assert_has(&report.out, "the run is unfinished");

    workspace.run(0, &format!("{RUN} --out out --resume"));
    assert_eq!(workspace.rows("out"), workspace.rows("whole"));
}

#[test]
fn resume_refuses_other_settings_and_edited_rows() {
    let workspace = Workspace::new();
    let resume = format!("{RUN} --out out --resume");
    workspace.run(0, &resume);

    let other_seed = workspace.run(2, &format!("{resume} --seed 1"));
    assert_has(&other_seed.err, "other settings: seed is");

    let other_shard = workspace.run(2, &format!("{resume} --shard 1/2"));
    assert_has(&other_shard.err, "shard is 1/2, not the whole");

    let timings = workspace.read("out/timings.csv");
    let with_semicolons = timings.replace(',', ";");
    let without_case_5 = timings
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("5,"))
        .collect();
    for edited in [with_semicolons, without_case_5] {
        workspace.write("out/timings.csv", &edited);
        let refused = workspace.run(2, &resume);
        assert_has(&refused.err, "was edited");
        assert_eq!(workspace.read("out/timings.csv"), edited);
    }
}

#[test]
fn ctrl_c_leaves_valid_files_and_a_second_run_is_locked_out_until_then() {
    let workspace = Workspace::new();
    let mut first = start_endless(&workspace);

    for flag in ["--resume", "--force"] {
        let second = workspace.run(2, &format!("{ENDLESS} {flag}"));
        assert_has(&second.err, "another run is writing");
    }

    interrupt(&first);
    assert_eq!(first.wait().unwrap().code(), Some(INTERRUPTED));
    assert_has(&workspace.read("out/run.json"), r#""state": "interrupted""#);

    // Each map has a row for each of the three solvers.
    let maps = (workspace.rows("out").len() - 1) / 3;
    let counts = workspace.column("out/summary.csv", "count");
    assert_eq!(counts[0], maps.to_string());

    let report = workspace.run(0, "report out");
    assert_has(&report.out, "of 100,000,000 maps (the run is unfinished)");
}

#[test]
fn a_killed_run_does_not_keep_its_folder_locked() {
    let workspace = Workspace::new();
    let mut first = start_endless(&workspace);
    first.kill().unwrap();
    first.wait().unwrap();

    let second = workspace.run(0, "run --count 5 --out out --force");
    assert_has(&second.out, "right on 5 maps");
}
