//! What `docs/guarantees.md` promises of every command.

use std::fs;
use std::process::Stdio;

use crate::processes::{INTERRUPTED, is_installed, send_signal, wait_for_growth};
use crate::workspace::{FAULTY, JAILBREAK, Workspace, assert_has, assert_starts_with};

/// Each name in a folder, with its bytes if it is a file.
fn contents(workspace: &Workspace, folder: &str) -> Vec<(String, Option<Vec<u8>>)> {
    let mut entries = Vec::new();
    for name in workspace.list(folder) {
        let bytes = fs::read(workspace.path(folder).join(&name)).ok();
        entries.push((name, bytes));
    }
    entries
}

#[test]
fn declined_maps_are_no_pass() {
    let workspace = Workspace::new();
    let run = "run --solvers exhaustive --family doors --size 30 --count 2";
    let printed = workspace.run(2, run);
    assert_has(&printed.err, "cannot decide: every map was declined");
}

#[test]
fn skipped_cases_are_no_pass() {
    let workspace = Workspace::new();
    workspace.write("set/trapped.in", "1\n3 3\n$*.\n*$*\n.*.\n");
    workspace.shell(0, "mkdir linked && ln -s ../set linked/set");

    let graded = workspace.run(1, "grade linked");
    assert_has(&graded.err, "linked/set/trapped.in: skipped 1 case");
}

#[test]
fn a_command_that_fails_leaves_the_old_results_as_they_were() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "sample.in");
    workspace.write("broken.c", "this is not C");

    // Each command writes to a folder of its own name.
    workspace.run(0, "run --count 5 --out run");
    workspace.run(0, "merge run --out merge");
    let stress = "stress --input sample.in --shrink-time 0.01 --out stress -- echo 77";
    workspace.run(1, stress);
    workspace.run(1, "hunt --time 0.001 --out hunt -- echo 77");

    workspace.shell(0, "cp -r run cut && sed -i '$d' cut/timings.csv");
    for (command, failing) in [
        ("run", "--program broken.c"),
        ("merge", "cut"),
        ("stress", "broken.c"),
        ("hunt", "-- ./absent"),
    ] {
        let before = contents(&workspace, command);
        workspace.run(2, &format!("{command} --out {command} --force {failing}"));
        assert_eq!(contents(&workspace, command), before, "{command}");
    }
}

#[test]
fn a_drawing_replaces_no_file_if_solve_fails_and_never_its_own_input() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "sample.in");
    workspace.write("broken.c", "this is not C");
    workspace.write("old.svg", "old");

    workspace.run(2, "solve --svg old.svg broken.c");
    let through_link = "ln -s sample.in link.svg && jailbreak solve --svg link.svg sample.in";
    workspace.shell(2, through_link);

    assert_eq!(workspace.read("old.svg"), "old");
    assert_starts_with(&workspace.read("sample.in"), "3\n");
}

#[test]
fn each_signal_ends_a_hunt_which_saves_its_best_input_and_had_its_folder_to_itself() {
    for signal in ["INT", "TERM", "HUP"] {
        let workspace = Workspace::new();
        let counts = format!("echo >>runs; exec '{JAILBREAK}' solve --threads 1");
        workspace.script("counts", &counts);
        let mut command = workspace.command("hunt counts --time 9999 --time-limit 60 --out out");
        let mut hunt = command.stdout(Stdio::null()).spawn().unwrap();
        wait_for_growth(&workspace, "runs", 4);

        let locked_out = workspace.run(2, "dataset --out out --force");
        assert_has(&locked_out.err, "is writing");

        send_signal(&hunt, signal);
        assert_eq!(hunt.wait().unwrap().code(), Some(INTERRUPTED));

        let validated = workspace.run(0, "validate out");
        assert_eq!(validated.out, "out/slowest.in: legal, 100 cases\n");
        assert_eq!(workspace.list("tmp"), [""; 0]);
    }
}

const OVERWRITES_ITSELF_PY: &str = "\
open('OWN_PATH', 'w').write('print(7)')
print(0)
";

const IMPORTS_PY: &str = "\
import heapq, helper
print(helper.ANSWER)
";

#[test]
fn python_runs_as_it_was_given_and_no_neighbour_shadows_its_library() {
    if !is_installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("tiny.in", "$$\n..\n");

    let path = workspace.path("my.py");
    let source = OVERWRITES_ITSELF_PY.replace("OWN_PATH", path.to_str().unwrap());
    workspace.write("my.py", source);
    workspace.run(0, "stress my.py --input tiny.in --repeat 3");

    workspace.write("heapq.py", "print(7)");
    workspace.write("helper.py", "ANSWER = 0");
    workspace.write("imports.py", IMPORTS_PY);
    workspace.run(0, "stress imports.py --input tiny.in");
}

#[test]
fn a_program_or_an_input_that_changes_is_not_mistaken_for_the_original() {
    let workspace = Workspace::new();
    workspace.write("tiny.in", "$$\n..\n");

    workspace.script("edits-itself", "echo '# edited' >>edits-itself; echo 0");
    let printed = workspace.run(2, "stress edits-itself --input tiny.in");
    assert_has(&printed.err, "changed");

    workspace.script("edits-input", "echo >>tiny.in; echo 0");
    let printed = workspace.run(2, "run --input tiny.in --program edits-input");
    assert_has(&printed.err, "changed");
}

#[test]
fn timings_from_another_build_and_processor_are_recorded_beside_the_first() {
    let workspace = Workspace::new();
    workspace.run(0, "run --count 20 --size 5 --out out");

    // The run now looks as if it had been stopped on another machine.
    workspace.edit("out/run.json", "finished", "running");
    for key in [r#""build": ""#, r#""processor": ""#] {
        workspace.edit("out/run.json", key, &format!("{key}other "));
    }
    workspace.shell(0, "sed -i '11,$d' out/timings.csv");

    let resumed = workspace.run(0, "run --count 20 --size 5 --out out --resume");
    assert_has(&resumed.err, "different machines");
    assert_has(&resumed.err, "different builds");

    let manifest = workspace.read_json("out/run.json");
    assert_eq!(manifest["other_builds"].as_array().unwrap().len(), 1);
    assert_eq!(manifest["other_machines"].as_array().unwrap().len(), 1);
}

#[test]
fn the_replay_of_a_run_fails_again_under_its_limits_and_on_input_that_is_not_legal() {
    let workspace = Workspace::new();
    workspace.compile(FAULTY, "faulty");
    workspace.script("large", "exec ./faulty recurses-deeply");
    workspace.script("wrong", "echo 99999");
    workspace.write("trapped.in", "3 3\n$*.\n*$*\n.*.\n");

    for flags in [
        "--program large --count 1 --size 2 --memory-limit 32",
        "--program wrong --count 1 --size 101",
        "--program wrong --input - <trapped.in",
    ] {
        let printed = workspace.shell(1, &format!("jailbreak run {flags}"));
        workspace.shell(1, printed.run_replay());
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
        let printed = workspace.shell(2, line);
        assert_has(&printed.err, cause);
    }
}

#[test]
fn merge_takes_more_shards_than_it_may_have_files_open() {
    let workspace = Workspace::new();
    let run = "run --count 3000 --size 2 --solvers bitboard";
    for shard in 1..=30 {
        workspace.run(0, &format!("{run} --shard {shard}/30 --out part{shard}"));
    }

    workspace.shell(0, "ulimit -n 20; jailbreak merge part* --out whole");
    assert_eq!(workspace.rows("whole").len(), 3001);
}
