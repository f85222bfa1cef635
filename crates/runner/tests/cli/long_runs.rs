//! Stopping a run in every way, and resuming it.

use std::fs;
use std::process::{Child, Stdio};

use crate::{Workspace, assert_has, interrupt, wait_until};

const RUN: &str = "run --count 600 --size 2-25 --repeat 2";

/// A run that would not end for many minutes, once it has written some rows.
fn endless(workspace: &Workspace) -> Child {
    let child = workspace
        .command("run --count 100000000 --size 2-9 --out out")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| {
        fs::metadata(workspace.path("out/timings.csv")).is_ok_and(|file| file.len() > 10_000)
    });
    child
}

#[test]
fn a_run_cut_off_at_any_byte_resumes_to_the_same_rows_and_keeps_those_written() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{RUN} --out whole"));
    let (timings, manifest) = (
        workspace.read("whole/timings.csv"),
        workspace.read("whole/run.json"),
    );
    let end_of_line = |line: usize| timings.match_indices('\n').nth(line).unwrap().0 + 1;
    for length in [
        0,
        20,
        end_of_line(0),
        end_of_line(4),
        end_of_line(6),
        end_of_line(600) - 1,
        123_457,
        timings.len(),
    ] {
        let folder = format!("cut{length}");
        workspace.write(&format!("{folder}/timings.csv"), &timings[..length]);
        workspace.write(
            &format!("{folder}/run.json"),
            manifest.replace("finished", "running"),
        );
        workspace.run(0, &format!("{RUN} --out {folder} --resume"));
        assert_eq!(workspace.rows(&folder), workspace.rows("whole"));
        let kept = timings[..length].rfind('\n').unwrap_or(0);
        assert_eq!(
            workspace.read(&format!("{folder}/timings.csv"))[..kept],
            timings[..kept]
        );
        assert_eq!(
            workspace.column(&format!("{folder}/summary.csv"), "count"),
            workspace.column("whole/summary.csv", "count")
        );
    }
}

#[test]
fn a_run_that_cannot_write_says_so_and_resumes() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{RUN} --out whole"));
    assert_has(
        &workspace
            .shell(2, &format!("ulimit -f 100; jailbreak {RUN} --out out"))
            .err,
        "--resume",
    );
    assert_has(&workspace.run(0, "report out").out, "the run is unfinished");
    workspace.run(0, &format!("{RUN} --out out --resume"));
    assert_eq!(workspace.rows("out"), workspace.rows("whole"));
}

#[test]
fn resume_refuses_other_settings_and_edited_rows() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{RUN} --out out --resume"));
    assert_has(
        &workspace
            .run(2, &format!("{RUN} --out out --resume --seed 1"))
            .err,
        "other settings: seed is",
    );
    assert_has(
        &workspace
            .run(2, &format!("{RUN} --out out --resume --shard 1/2"))
            .err,
        "shard is 1/2, not the whole",
    );
    let timings = workspace.read("out/timings.csv");
    for edited in [
        timings.replace(',', ";"),
        timings
            .lines()
            .filter(|line| !line.starts_with("5,"))
            .flat_map(|line| [line, "\n"])
            .collect(),
    ] {
        workspace.write("out/timings.csv", &edited);
        assert_has(
            &workspace.run(2, &format!("{RUN} --out out --resume")).err,
            "was edited",
        );
        assert_eq!(workspace.read("out/timings.csv"), edited);
    }
}

#[test]
fn ctrl_c_leaves_valid_files_and_a_second_run_is_locked_out_until_then() {
    let workspace = Workspace::new();
    let mut first = endless(&workspace);
    for flag in ["--resume", "--force"] {
        assert_has(
            &workspace
                .run(
                    2,
                    &format!("run --count 100000000 --size 2-9 --out out {flag}"),
                )
                .err,
            "another run is writing",
        );
    }
    interrupt(&first);
    assert_eq!(first.wait().unwrap().code(), Some(130));
    assert_has(&workspace.read("out/run.json"), r#""state": "interrupted""#);
    let rows = workspace.rows("out").len() - 1;
    assert_eq!(
        workspace.column("out/summary.csv", "count")[0],
        (rows / 3).to_string()
    );
    assert_has(
        &workspace.run(0, "report out").out,
        "of 100,000,000 maps (the run is unfinished)",
    );
}

#[test]
fn a_killed_run_does_not_keep_its_folder_locked() {
    let workspace = Workspace::new();
    let mut first = endless(&workspace);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_has(
        &workspace.run(0, "run --count 5 --out out --force").out,
        "right on 5 maps",
    );
}
