//! What `docs/guarantees.md` promises of every command.

use std::fs;
use std::process::{Command, Stdio};

use crate::{JAILBREAK, Workspace, assert_has, finish, wait_until};

impl Workspace {
    fn script(&self, name: &str, body: &str) {
        // A child process writes it, since a file that this one has open for
        // writing could not be run.
        self.write("script.txt", format!("#!/bin/sh\n{body}\n"));
        self.shell(0, &format!("cp script.txt {name} && chmod +x {name}"));
    }

    fn contents(&self, folder: &str) -> Vec<(String, Option<Vec<u8>>)> {
        let read = |name: String| (name.clone(), fs::read(self.path(folder).join(name)).ok());
        self.list(folder).into_iter().map(read).collect()
    }
}

fn right_program() -> String {
    format!("exec '{JAILBREAK}' solve --threads 1")
}

#[test]
fn skipped_cases_and_declined_maps_are_no_pass() {
    let workspace = Workspace::new();
    let printed = workspace.run(
        2,
        "run --solvers exhaustive --family doors --size 30 --count 2",
    );
    assert_has(&printed.err, "cannot decide: every map was declined");
    workspace.write("set/trapped.in", "1\n3 3\n$*.\n*$*\n.*.\n");
    workspace.shell(0, "mkdir linked && ln -s ../set linked/set");
    assert_has(
        &workspace.run(1, "grade linked").err,
        "linked/set/trapped.in: skipped 1 case",
    );
}

#[test]
fn a_command_that_fails_leaves_the_old_results_as_they_were() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "sample.in");
    workspace.write("broken.c", "this is not C");
    workspace.run(0, "run --count 5 --out run");
    workspace.run(0, "merge run --out merge");
    workspace.run(
        1,
        "stress --input sample.in --shrink-time 0.01 --out stress -- echo 77",
    );
    workspace.run(1, "hunt --time 0.001 --out hunt -- echo 77");
    workspace.shell(0, "cp -r run cut && sed -i '$d' cut/timings.csv");
    for (folder, failing) in [
        ("run", "--program broken.c"),
        ("merge", "cut"),
        ("stress", "broken.c"),
        ("hunt", "-- ./absent"),
    ] {
        let before = workspace.contents(folder);
        workspace.run(2, &format!("{folder} --out {folder} --force {failing}"));
        assert_eq!(workspace.contents(folder), before, "{folder}");
    }
    workspace.write("old.svg", "old");
    workspace.run(2, "solve --svg old.svg broken.c");
    workspace.shell(
        2,
        "ln -s sample.in link.svg && jailbreak solve --svg link.svg sample.in",
    );
    assert_eq!(
        (workspace.read("old.svg"), &workspace.read("sample.in")[..2]),
        ("old".into(), "3\n")
    );
}

#[test]
fn each_signal_ends_a_hunt_which_saves_its_best_input_and_had_its_folder_to_itself() {
    for signal in ["INT", "TERM", "HUP"] {
        let workspace = Workspace::new();
        workspace.script("counts", &format!("echo >>runs; {}", right_program()));
        let mut hunt = workspace.command("hunt counts --time 9999 --time-limit 60 --out out");
        let mut hunt = hunt.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| fs::metadata(workspace.path("runs")).is_ok_and(|runs| runs.len() > 4));
        assert_has(
            &workspace.run(2, "dataset --out out --force").err,
            "is writing",
        );
        finish(
            0,
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", hunt.id())]),
        );
        assert_eq!(hunt.wait().unwrap().code(), Some(130));
        assert_eq!(
            workspace.run(0, "validate out").out,
            "out/slowest.in: legal, 100 cases\n"
        );
        assert_eq!(workspace.list("tmp"), [""; 0]);
    }
}

#[test]
fn a_program_or_an_input_that_changes_is_not_mistaken_for_the_original() {
    let workspace = Workspace::new();
    workspace.write("tiny.in", "$$\n..\n");
    let path = workspace.path("my.py");
    workspace.write(
        "my.py",
        format!(
            "open({:?}, 'w').write('print(7)')\nprint(0)\n",
            path.to_str().unwrap()
        ),
    );
    if Command::new("python3").arg("--version").output().is_ok() {
        workspace.run(0, "stress my.py --input tiny.in --repeat 3");
        workspace.write("heapq.py", "print(7)");
        workspace.write("helper.py", "ANSWER = 0");
        workspace.write("imports.py", "import heapq, helper\nprint(helper.ANSWER)");
        workspace.run(0, "stress imports.py --input tiny.in");
    }
    workspace.script("edits-itself", "echo '# edited' >>edits-itself; echo 0");
    assert_has(
        &workspace.run(2, "stress edits-itself --input tiny.in").err,
        "changed",
    );
    workspace.script("edits-input", "echo >>tiny.in; echo 0");
    assert_has(
        &workspace
            .run(2, "run --input tiny.in --program edits-input")
            .err,
        "changed",
    );
}

#[test]
fn timings_from_another_build_and_processor_are_recorded_beside_the_first() {
    let workspace = Workspace::new();
    workspace.run(0, "run --count 20 --size 5 --out out");
    let manifest = workspace
        .read("out/run.json")
        .replace("finished", "running");
    let other = |text: String, key: &str| {
        text.replace(&format!(r#""{key}": ""#), &format!(r#""{key}": "other "#))
    };
    workspace.write("out/run.json", other(other(manifest, "build"), "processor"));
    workspace.shell(0, "sed -i '11,$d' out/timings.csv");
    let warnings = workspace
        .run(0, "run --count 20 --size 5 --out out --resume")
        .err;
    assert_has(&warnings, "different machines");
    assert_has(&warnings, "different builds");
    let manifest: serde_json::Value =
        serde_json::from_str(&workspace.read("out/run.json")).unwrap();
    assert_eq!(
        ["other_builds", "other_machines"].map(|key| manifest[key].as_array().unwrap().len()),
        [1, 1]
    );
}

#[test]
fn the_replay_of_a_run_fails_again_under_its_limits_and_on_input_that_is_not_legal() {
    let workspace = Workspace::new();
    workspace.compile("../crates/runner/tests/programs/faulty.cpp", "faulty");
    workspace.script("large", "exec ./faulty recurses-deeply");
    workspace.script("wrong", "echo 99999");
    workspace.write("trapped.in", "3 3\n$*.\n*$*\n.*.\n");
    for flags in [
        "--program large --count 1 --size 2 --memory-limit 32",
        "--program wrong --count 1 --size 101",
        "--program wrong --input - <trapped.in",
    ] {
        let printed = workspace.shell(1, &format!("jailbreak run {flags}")).out;
        workspace.shell(
            1,
            printed
                .lines()
                .find_map(|line| line.strip_prefix("  replay: "))
                .unwrap(),
        );
    }
}

#[test]
fn a_limit_of_the_machine_or_endless_input_gives_an_error() {
    let workspace = Workspace::new();
    workspace.run(0, "run --count 1 --out run");
    for (line, cause) in [
        ("jailbreak compare run /dev/zero", "over the limit"),
        ("yes '' | jailbreak solve", "lines in a row hold no map"),
        (
            "yes '2 2 $$ ..' | jailbreak stress --input - -- true",
            "over the limit of 100 cases",
        ),
        (
            "ulimit -v 4000000; RUST_MIN_STACK=5000000000 jailbreak stress -- true",
            "cannot start a thread",
        ),
        (
            "ulimit -v 4000000; RUST_MIN_STACK=5000000000 jailbreak run",
            "cannot start a thread",
        ),
    ] {
        assert_has(&workspace.shell(2, line).err, cause);
    }
    let shards = "for i in $(seq 30); do jailbreak run --count 3000 --size 2 --solvers bitboard --shard $i/30 --out part$i; done";
    workspace.shell(
        0,
        &format!("{shards}; ulimit -n 20; jailbreak merge part* --out whole"),
    );
    assert_eq!(workspace.rows("whole").len(), 3001);
}
