//! Nothing of the user's is lost or exposed.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::processes::{interrupt, wait_for_log};
use crate::workspace::{Workspace, assert_has, data};

const STRESS: &str = "stress --input zero.in --shrink-time 0.01 --out out --force -- echo 77";

fn with_a_test() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("zero.in", "1\n2 2\n$$\n..\n");
    workspace
}

fn mode(workspace: &Workspace, name: &str) -> u32 {
    let metadata = workspace.path(name).metadata().unwrap();
    metadata.permissions().mode() & 0o777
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

            let refused = workspace.run(2, command);
            assert_has(&refused.err, "has your edits");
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
        "merge other --out out",
    ] {
        let refused = workspace.run(2, &format!("{words} --force"));
        assert_has(&refused.err, "another command's");
    }
    assert_eq!(workspace.read("out/report.html"), page);

    workspace.run(0, "report out");
    workspace.run(0, "run --count 5 --out out --force");
    assert!(workspace.exists("out/counterexample.in"));
}

#[test]
fn force_does_not_let_dataset_replace_the_manifest_of_gen() {
    let workspace = Workspace::new();
    workspace.run(0, "gen --out generated");

    let refused = workspace.run(2, "dataset --out generated --force");
    assert_has(&refused.err, "manifest.json");
}

#[test]
fn force_replaces_a_run_that_an_earlier_release_saved() {
    let workspace = Workspace::new();
    let saved = data("saved-runs/format-1");
    workspace.shell(0, &format!("cp -r '{saved}' old"));

    workspace.run(0, "run --count 5 --out old --force");
    assert!(!workspace.exists("old/failures"));
}

#[test]
fn watch_leaves_a_folder_that_has_become_another_commands() {
    let workspace = with_a_test();
    workspace.write("my.sh", "echo 77");
    let log = fs::File::create(workspace.path("log")).unwrap();
    let mut command = workspace.command("stress --watch --size 2-3 --shrink-time 0.01 -- sh my.sh");
    let mut watch = command.stdout(Stdio::null()).stderr(log).spawn().unwrap();
    wait_for_log(&workspace, "waiting for", 1);

    workspace.run(1, &STRESS.replace("--out out", "--out jailbreak-stress-1"));
    let theirs = workspace.read("jailbreak-stress-1/unshrunk.in");

    workspace.shell(0, "echo 'echo 88' >new && mv new my.sh");
    wait_for_log(&workspace, "waiting for", 2);
    interrupt(&watch);
    watch.wait().unwrap();

    assert_eq!(workspace.read("jailbreak-stress-1/unshrunk.in"), theirs);
    assert!(workspace.exists("jailbreak-stress-2/counterexample.in"));
}

/// `commit.rs` tests every point of a commit. This kills a real one wherever it
/// happens to be.
#[test]
fn after_a_kill_during_a_commit_the_results_are_whole_and_the_command_finishes() {
    let workspace = Workspace::new();
    let generate = "gen --count 1000 --cases 1 --size 3";
    workspace.run(0, &format!("{generate} --seed 0 --out old"));
    workspace.run(0, &format!("{generate} --seed 1 --out new"));
    workspace.shell(0, "cp -r old set");

    let replace = format!("{generate} --seed 1 --out set --force");
    let mut command = workspace.command(&replace);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    // A commit is brief, so a loop that slept could miss it.
    while workspace.exists("set/manifest.json") && child.try_wait().unwrap().is_none() {}
    _ = child.kill();
    child.wait().unwrap();

    let validated = workspace.run(0, "validate set");
    assert_eq!(validated.out.lines().count(), 1000);
    workspace.shell(0, "diff -r -x '.*' set old || diff -r -x '.*' set new");

    workspace.run(0, &replace);
    workspace.shell(0, "diff -r set new");
}

const RECORDS_MODES_SH: &str = "\
stat -c %a tmp/* out/.jailbreak-staging $XDG_CACHE_HOME/jailbreak >modes
echo 77
";

#[test]
fn temporary_folders_and_the_cache_are_private_and_a_private_file_stays_so() {
    let workspace = with_a_test();
    workspace.write("looks.sh", RECORDS_MODES_SH);
    let stress = "umask 022; jailbreak stress --input zero.in \
        --shrink-time 0.01 --out out --force -- sh looks.sh";

    let public_cache = "mkdir -m 755 $XDG_CACHE_HOME/jailbreak";
    workspace.shell(1, &format!("{public_cache}; {stress}"));
    let modes = workspace.read("modes");
    assert!(modes.lines().count() >= 3, "{modes}");
    assert!(modes.lines().all(|mode| mode == "700"), "{modes}");

    workspace.write("map.svg", "");
    workspace.shell(1, &format!("chmod 600 out/unshrunk.in map.svg; {stress}"));
    workspace.run(0, "solve zero.in --svg map.svg");
    assert_eq!(mode(&workspace, "out/unshrunk.in"), 0o600);
    assert_eq!(mode(&workspace, "map.svg"), 0o600);
    assert_eq!(mode(&workspace, "out/unshrunk.ans"), 0o644);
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
        let refused = workspace.run(2, &command);
        assert_has(&refused.err, "is your own");

        fs::remove_file(workspace.path(name)).unwrap();
        workspace.run(0, &command);

        let clear_cache = "rm -r $XDG_CACHE_HOME/jailbreak";
        workspace.shell(0, &format!("{clear_cache} && jailbreak {command}"));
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
            let refused = workspace.run(2, &format!("{run} {flag}"));
            assert_has(&refused.err, name);
        }
        fs::remove_file(workspace.path(name)).unwrap();
    }

    for flag in ["--resume", "--force"] {
        workspace.run(0, &format!("{run} {flag}"));
    }
    assert_eq!(workspace.read("out/slowest/case-999.in"), "mine");
}
