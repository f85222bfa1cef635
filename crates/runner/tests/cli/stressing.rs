//! `stress` and `hunt` on real processes.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::processes::{interrupt, is_installed, wait_until};
use crate::workspace::{Workspace, assert_has, data, finish};

/// A limit that only keeps a broken test from hanging: a search ends at its
/// first finding.
const NO_TIMEOUT: &str = "--time 300";

fn with_faulty() -> Workspace {
    let workspace = Workspace::new();
    workspace.compile("../crates/runner/tests/programs/faulty.cpp", "faulty");
    workspace
}

pub fn json(workspace: &Workspace, status: i32, words: &str) -> Value {
    serde_json::from_str(&workspace.run(status, &format!("stress --json {words}")).out).unwrap()
}

/// Processes whose working folder is the workspace.
fn processes(workspace: &Workspace) -> usize {
    let here = workspace.path("").canonicalize().unwrap();
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter(|entry| fs::read_link(entry.path().join("cwd")).is_ok_and(|folder| folder == here))
        .count()
}

#[track_caller]
pub fn assert_nothing_left(workspace: &Workspace) {
    assert_eq!(
        (processes(workspace), workspace.list("tmp")),
        (0, Vec::new())
    );
}

#[test]
fn source_is_built_caught_shrunk_and_explained_and_the_replay_fails_again() {
    let workspace = Workspace::new();
    workspace.fetch("programs/wrong/pocket.cpp", "it's mine.cpp");
    let printed = workspace
        .run(
            1,
            &format!("stress it's~mine.cpp {NO_TIMEOUT} --shrink-time 300 --out out"),
        )
        .out;
    assert_has(&printed, "wrong answer: expected 0, got -3");
    assert_has(&printed, "it's mine.cpp:37: best = ");
    assert_has(&printed, "unreached-minus-one");
    assert!(
        workspace
            .read("out/counterexample.in")
            .starts_with("1\n3 3\n")
    );
    assert_eq!(workspace.read("out/counterexample.ans"), "0\n");
    assert_has(
        &workspace.shell(1, printed.lines().last().unwrap()).out,
        "got -3",
    );
    assert_eq!(workspace.list(""), ["it's mine.cpp", "out", "tmp"]);
    assert_nothing_left(&workspace);
}

#[test]
fn the_right_example_programs_pass() {
    for (name, compiler, seconds) in [
        ("levels.c", "cc", 1),
        ("textbook.cpp", "c++", 1),
        ("heap.rs", "rustc", 1),
        ("zero_one.py", "python3", 15),
        ("Escape.java", "javac", 5),
    ] {
        if !is_installed(compiler) {
            continue;
        }
        let workspace = Workspace::new();
        workspace.fetch(&format!("programs/right/{name}"), &format!("my {name}"));
        let result = json(&workspace, 0, &format!("my~{name} --time 0.01 --size 2-12"));
        assert_eq!(
            (&result["verdict"], &result["time_limit"]),
            (&"pass".into(), &f64::from(seconds).into())
        );
        assert!(
            result["maps"].as_u64().unwrap() > 0
                && result["fails_on"].as_array().unwrap().is_empty()
        );
        assert_nothing_left(&workspace);
    }
}

/// libc++, the standard library of macOS, has no such header.
#[test]
fn a_solution_that_includes_bits_stdcxx_builds_with_libcxx() {
    if !is_installed("clang++") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write(
        "bare.cpp",
        "#include <vector>\n#if __has_include(<bits/stdc++.h>)\n#error\n#endif\n",
    );
    let bare = workspace
        .start("clang++")
        .args(["-stdlib=libc++", "-fsyntax-only", "bare.cpp"])
        .output();
    if !bare.unwrap().status.success() {
        return assert!(
            std::env::var_os("CI").is_none(),
            "CI must have libc++, with no bits/stdc++.h"
        );
    }
    let textbook = fs::read_to_string(data("programs/right/textbook.cpp")).unwrap();
    let body: Vec<&str> = textbook
        .lines()
        .filter(|line| !line.starts_with("#include"))
        .collect();
    let header = "#include <bits/stdc++.h>\nstatic_assert(_LIBCPP_VERSION > 0);";
    workspace.write("my.cpp", format!("{header}\n{}", body.join("\n")));
    let mut stress = workspace.command("stress my.cpp --time 0.01 --size 2-12 --no-sanitizers");
    assert_has(
        &finish(
            0,
            stress
                .env("CXX", "clang++")
                .env("CXXFLAGS", "-stdlib=libc++"),
        )
        .out,
        "passed",
    );
}

#[test]
fn faults_from_outside_the_catalogue_are_caught_with_legal_input() {
    let workspace = with_faulty();
    for (fault, verdict) in [
        ("queue-of-4096", "crash"),
        ("ring-of-4096", "wrong-answer"),
        ("stops-after-10201-cells", "wrong-answer"),
        ("meets-near-the-prisoners", "wrong-answer"),
        ("six-bit-columns", "wrong-answer"),
        ("levels-stop-at-2047", "wrong-answer"),
        ("count-of-two-digits", "wrong-answer"),
        ("answer-in-a-signed-byte", "wrong-answer"),
        ("no-doors-means-impossible", "wrong-answer"),
        ("caches-by-size", "wrong-answer"),
        ("wrong-alone", "wrong-answer"),
        ("wrong-at-height-33", "wrong-answer"),
        ("crashes-in-the-last-corner", "crash"),
        ("room-for-9000-doors", "crash"),
        ("input-buffer-too-small", "crash"),
        ("hangs-on-two-rows", "time-limit"),
    ] {
        let limit = if verdict == "time-limit" { "0.2" } else { "30" };
        let flags = format!(
            "{NO_TIMEOUT} --threads 1 --shrink-time 0.02 --time-limit {limit} --out {fault}"
        );
        let result = json(&workspace, 1, &format!("{flags} -- ./faulty {fault}"));
        assert_eq!(result["verdict"], verdict, "{fault}");
        workspace.run(0, &format!("validate {fault}"));
    }
}

#[test]
fn each_kind_of_misbehaviour_gets_its_verdict_and_leaves_nothing_behind() {
    let workspace = with_faulty();
    workspace.write("tiny.in", "$$\n..\n");
    for (mode, verdict) in [
        ("floods-output", "output-limit"),
        ("floods-errors", "time-limit"),
        ("sleeps", "time-limit"),
        ("spins-with-children", "time-limit"),
        ("hoards", "memory-limit"),
        ("never-reads", "wrong-answer"),
        ("exits-3", "crash"),
        ("chatters", "pass"),
        ("leaves-children", "pass"),
        ("recurses-deeply", "pass"),
    ] {
        let limit = if verdict == "time-limit" { "0.1" } else { "30" };
        let words =
            format!("--input tiny.in --shrink-time 0.01 --time-limit {limit} -- ./faulty {mode}");
        let result = json(&workspace, (verdict != "pass").into(), &words);
        assert_eq!(result["verdict"], verdict, "{mode}");
        assert_nothing_left(&workspace);
    }
    let crash = workspace.run(1, "stress -- ./faulty exits-3").out;
    assert!(crash.contains("exit status 3") && crash.contains("last words"));
}

#[test]
fn peak_memory_is_the_programs_own() {
    let workspace = with_faulty();
    workspace.write("tiny.in", "$$\n..\n");
    let megabytes = |mode: &str| {
        json(
            &workspace,
            0,
            &format!("--input tiny.in -- ./faulty {mode}"),
        )["peak_bytes"]
            .as_u64()
            .unwrap()
            >> 20
    };
    assert!(megabytes("recurses-deeply") > 95 && megabytes("right") < 30);
}

#[test]
fn line_endings_warn_and_a_flaky_failure_says_so() {
    let workspace = with_faulty();
    assert_has(
        &workspace
            .run(0, "stress --time 0.1 --size 2-9 -- ./faulty needs-plain-lf")
            .err,
        "it fails if lines end with CR LF",
    );
    let flags = "--size 2-5 --threads 1 --shrink-time 0.1 --out out";
    let printed = workspace
        .run(
            1,
            &format!("stress {NO_TIMEOUT} {flags} -- ./faulty wrong-now-and-then"),
        )
        .out;
    assert_has(&printed, "is flaky");
    assert_has(
        &workspace.shell(1, printed.lines().last().unwrap()).out,
        "wrong answer",
    );
    workspace.run(0, "validate out/unshrunk.in");
}

#[test]
fn a_sanitizer_names_the_line_of_a_fault_that_changes_no_answer() {
    let workspace = Workspace::new();
    workspace.write("tiny.in", "$$\n..\n");
    workspace.write("a.cpp", "#include <cstdio>\n#include <vector>\nint main() {\n  std::vector<int> v(3);\n  v[3] = 1;\n  puts(\"0\");\n}\n");
    let result = json(&workspace, 1, "a.cpp --input tiny.in --shrink-time 0.01");
    assert_eq!(result["verdict"], "undefined-behaviour");
    assert_has(
        result["failure"]["detail"].as_str().unwrap(),
        "at a.cpp:5: v[3] = 1;",
    );
}

#[test]
fn a_pass_has_seen_the_full_files_or_says_that_it_has_not() {
    let workspace = with_faulty();
    let whole = json(
        &workspace,
        0,
        "--time 0.001 --time-limit 30 -- ./faulty right",
    );
    assert!(
        whole["speed_tested"] == true && whole["coverage"]["full_files"].as_u64().unwrap() >= 7
    );
    assert!(whole["slowest_full_file_seconds"].as_f64().unwrap() > 0.0);
    for scope in ["--size 2-9", "--family maze --size 9"] {
        let printed = workspace
            .run(0, &format!("stress --time 0.001 {scope} -- ./faulty right"))
            .out;
        assert_has(&printed, "speed    not tested");
    }
}

#[test]
fn a_build_with_sanitizers_that_cannot_start_is_no_pass() {
    let workspace = Workspace::new();
    workspace.write("tiny.in", "$$\n..\n");
    workspace.write("a.c", "#include <stdio.h>\nint main() { puts(\"0\"); }\n");
    // AddressSanitizer reserves terabytes of address space.
    let limited = "ulimit -v 8000000; jailbreak stress a.c --input tiny.in --json";
    let printed = workspace.shell(2, limited);
    assert_has(&printed.out, r#""verdict":"inconclusive""#);
    assert_has(&printed.err, "the build with sanitizers passed no file");
    assert_has(
        &workspace
            .shell(0, &format!("{limited} --no-sanitizers"))
            .out,
        r#""maps_with_sanitizers":0"#,
    );
}

#[test]
fn what_cannot_be_run_is_named() {
    let workspace = Workspace::new();
    workspace.write("broken.c", "int main() { return nonsense; }");
    workspace.write("notes.txt", "");
    assert_has(&workspace.run(2, "stress broken.c").err, "nonsense");
    assert_has(
        &finish(
            2,
            workspace.command("stress broken.c").env("CC", "no-such-cc"),
        )
        .err,
        "cannot find `no-such-cc`",
    );
    assert_has(
        &workspace.run(2, "stress -- no-such-command").err,
        "cannot find `no-such-command`",
    );
    assert_has(
        &workspace.run(2, "stress notes.txt").err,
        "neither an executable nor",
    );
    assert_has(
        &workspace.run(2, "stress broken.c --size 101").err,
        "only legal input",
    );
    assert_nothing_left(&workspace);
}

#[test]
fn neither_ctrl_c_nor_a_kill_leaves_a_process_running() {
    for is_killed in [false, true] {
        let workspace = with_faulty();
        let mut child = workspace
            .command("stress --threads 1 --time-limit 300 -- ./faulty spins-with-children")
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| processes(&workspace) >= 5);
        if is_killed {
            child.kill().unwrap();
            child.wait().unwrap();
            wait_until(|| processes(&workspace) == 0);
        } else {
            interrupt(&child);
            assert_eq!(child.wait().unwrap().code(), Some(130));
            wait_until(|| processes(&workspace) == 0);
            assert_nothing_left(&workspace);
        }
    }
}

#[test]
fn hunt_saves_a_legal_full_file_and_reports_a_failure_met_on_the_way() {
    let workspace = with_faulty();
    // On a busy machine the time runs out before every family is tried, and it
    // says so.
    let hunt = "jailbreak hunt --solver bitboard --time 0.2 --time-limit 60 --out ours 2>errors";
    let printed = workspace
        .shell(0, &format!("{hunt} || grep -q 'raise --time' errors"))
        .out;
    assert_has(&printed, "uniform noise of the same size");
    assert_eq!(
        workspace.run(0, "validate ours").out,
        "ours/slowest.in: legal, 100 cases\n"
    );
    assert_eq!(
        workspace.run(0, "solve ours/slowest.in").out,
        workspace.read("ours/slowest.ans")
    );
    let printed = workspace
        .run(1, "hunt --time 0.2 --out theirs -- ./faulty never-reads")
        .out;
    assert_has(
        &workspace.shell(1, printed.lines().last().unwrap()).out,
        "wrong answer",
    );
}
