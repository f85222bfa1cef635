//! Nothing of the user's is lost or exposed.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::{Workspace, assert_has, interrupt, wait_until};

const STRESS: &str = "stress --input zero.in --shrink-time 0.01 --out out --force -- echo 77";

fn with_a_test() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("zero.in", "1\n2 2\n$$\n..\n");
    workspace
}

fn mode(workspace: &Workspace, name: &str) -> u32 {
    workspace
        .path(name)
        .metadata()
        .unwrap()
        .permissions()
        .mode()
        & 0o777
}

#[test]
fn force_replaces_each_commands_own_files_but_none_that_has_been_edited() {
    for (status, command, files) in [
        (
            0,
            "gen --count 2 --cases 1 --out out --force",
            &["1.in", "2.ans", "manifest.json"][..],
        ),
        (
            0,
            "dataset --size 2 --cases 1 --minimize --out out --force",
            &["2-open.in", "manifest.json"],
        ),
        (
            0,
            "dataset --size 2 --cases 1 --minimize --format domjudge --out out --force",
            &["jailbreak.zip"],
        ),
        (
            0,
            "run --input zero.in --out out --force",
            &["timings.csv", "report.html", "slowest/case-1.in"],
        ),
        (
            1,
            "judge zero.in /bin/true --out out --force",
            &["verdicts.csv"],
        ),
        (
            0,
            "dataset --size 2 --cases 1 --minimize --format domjudge --out out/a.zip --force",
            &["a.zip"],
        ),
        (1, STRESS, &["counterexample.in", "unshrunk.ans"]),
    ] {
        let workspace = with_a_test();
        workspace.run(status, command);
        for name in files {
            let path = workspace.path("out").join(name);
            let original = fs::read(&path).unwrap();
            let edited = [&original[..], b"\n"].concat();
            fs::write(&path, &edited).unwrap();
            assert_has(&workspace.run(2, command).err, "has your edits");
            assert!(fs::read(&path).unwrap() == edited, "{command}: {name}");
            fs::write(&path, original).unwrap();
        }
        workspace.run(status, command);
    }
}

#[test]
fn force_keeps_the_results_of_other_commands() {
    let workspace = with_a_test();
    workspace.run(0, "run --count 50 --size 5 --out out");
    workspace.run(0, "run --count 60 --size 5 --out other");
    let page = workspace.read("out/report.html");
    workspace.run(1, STRESS);
    for words in [
        "report other --out out",
        "report other --out out/report.html",
        "compare out out --out out/summary.csv",
    ] {
        assert_has(
            &workspace.run(2, &format!("{words} --force")).err,
            "another command's",
        );
    }
    assert_has(
        &workspace.run(2, "merge other --out out --force").err,
        "another command's",
    );
    assert_eq!(workspace.read("out/report.html"), page);
    workspace.run(0, "report out");
    workspace.run(0, "run --count 5 --out out --force");
    assert!(workspace.path("out/counterexample.in").exists());

    workspace.run(0, "gen --out generated");
    assert_has(
        &workspace.run(2, "dataset --out generated --force").err,
        "manifest.json",
    );
}

#[test]
fn force_replaces_a_run_that_an_earlier_release_saved() {
    let workspace = Workspace::new();
    workspace.shell(
        0,
        &format!("cp -r '{}' old", crate::data("saved-runs/format-1")),
    );
    workspace.run(0, "run --count 5 --out old --force");
    assert!(!workspace.path("old/failures").exists());
}

#[test]
fn watch_leaves_a_folder_that_has_become_another_commands() {
    let workspace = with_a_test();
    workspace.write("my.sh", "echo 77");
    let log = fs::File::create(workspace.path("log")).unwrap();
    let mut command = workspace.command("stress --watch --size 2-3 --shrink-time 0.01 -- sh my.sh");
    let mut child = command.stdout(Stdio::null()).stderr(log).spawn().unwrap();
    let wait_for =
        |tests: usize| wait_until(|| workspace.read("log").matches("waiting for").count() == tests);
    wait_for(1);
    workspace.run(1, &STRESS.replace("--out out", "--out jailbreak-stress-1"));
    let theirs = workspace.read("jailbreak-stress-1/unshrunk.in");
    workspace.shell(0, "echo 'echo 88' >new && mv new my.sh");
    wait_for(2);
    interrupt(&child);
    child.wait().unwrap();
    assert_eq!(workspace.read("jailbreak-stress-1/unshrunk.in"), theirs);
    assert!(
        workspace
            .path("jailbreak-stress-2/counterexample.in")
            .exists()
    );
}

/// `commit.rs` tests every point of a commit. This kills a real one wherever it
/// happens to be.
#[test]
fn after_a_kill_during_a_commit_the_results_are_whole_and_the_command_finishes() {
    let workspace = Workspace::new();
    let generate = |seed: u32| format!("gen --count 1000 --cases 1 --size 3 --seed {seed}");
    workspace.run(0, &format!("{} --out old", generate(0)));
    workspace.run(0, &format!("{} --out new", generate(1)));
    workspace.shell(0, "cp -r old set");
    let replace = format!("{} --out set --force", generate(1));
    let mut child = workspace
        .command(&replace)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while workspace.path("set/manifest.json").exists() && child.try_wait().unwrap().is_none() {}
    _ = child.kill();
    child.wait().unwrap();

    assert_eq!(workspace.run(0, "validate set").out.lines().count(), 1000);
    workspace.shell(0, "diff -r -x '.*' set old || diff -r -x '.*' set new");
    workspace.run(0, &replace);
    workspace.shell(0, "diff -r set new");
}

#[test]
fn temporary_folders_and_the_cache_are_private_and_a_private_file_stays_so() {
    let workspace = with_a_test();
    workspace.write(
        "looks.sh",
        "stat -c %a tmp/* out/.jailbreak-staging $XDG_CACHE_HOME/jailbreak >modes; echo 77",
    );
    let stress = "umask 022; jailbreak stress --input zero.in --shrink-time 0.01 --out out --force -- sh looks.sh";
    workspace.shell(
        1,
        &format!("mkdir -m 755 $XDG_CACHE_HOME/jailbreak; {stress}"),
    );
    let modes = workspace.read("modes");
    assert!(
        modes.lines().count() >= 3 && modes.lines().all(|mode| mode == "700"),
        "{modes}"
    );

    workspace.write("map.svg", "");
    workspace.shell(1, &format!("chmod 600 out/unshrunk.in map.svg; {stress}"));
    workspace.run(0, "solve zero.in --svg map.svg");
    assert_eq!(
        ["out/unshrunk.in", "map.svg", "out/unshrunk.ans"].map(|name| mode(&workspace, name)),
        [0o600, 0o600, 0o644]
    );
}

#[test]
fn force_replaces_a_named_file_only_if_the_command_wrote_it() {
    let workspace = Workspace::new();
    workspace.run(0, "run --count 100 --size 5 --out run");
    let dataset = "dataset --size 2 --cases 1 --minimize --format domjudge";
    for (command, name) in [
        ("report run", "a.html"),
        ("compare run run", "a.csv"),
        (dataset, "a.zip"),
    ] {
        let command = format!("{command} --out {name} --force");
        workspace.write(name, "mine");
        assert_has(&workspace.run(2, &command).err, "is your own");
        fs::remove_file(workspace.path(name)).unwrap();
        workspace.run(0, &command);
        workspace.shell(
            0,
            &format!("rm -r $XDG_CACHE_HOME/jailbreak && jailbreak {command}"),
        );
    }
}

#[test]
fn an_unfinished_run_owns_only_what_it_has_written() {
    let workspace = Workspace::new();
    let run = "run --count 600 --size 2-25 --out out";
    workspace.shell(2, &format!("ulimit -f 100; jailbreak {run}"));
    workspace.run(0, "report out");
    workspace.write("out/slowest/case-999.in", "mine");
    for name in ["out/report.html", "out/summary.csv"] {
        workspace.write(name, "mine");
        for flag in ["--force", "--resume"] {
            assert_has(&workspace.run(2, &format!("{run} {flag}")).err, name);
        }
        fs::remove_file(workspace.path(name)).unwrap();
    }
    for flag in ["--resume", "--force"] {
        workspace.run(0, &format!("{run} {flag}"));
    }
    assert_eq!(workspace.read("out/slowest/case-999.in"), "mine");
}
