//! `stress` and `hunt` on real processes.

use std::fs;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::processes::{
    INTERRUPTED, assert_nothing_left, count_processes, interrupt, is_ci, is_installed, wait_until,
};
use crate::workspace::{FAULTY, Workspace, assert_has, assert_starts_with, data, finish};

/// A limit that only keeps a broken test from hanging: a search ends at its
/// first finding.
const NO_TIMEOUT: &str = "--time 300";

const OPEN_MAP: &str = "$$\n..\n";

fn with_faulty() -> Workspace {
    let workspace = Workspace::new();
    workspace.compile(FAULTY, "faulty");
    workspace
}

#[test]
fn source_is_built_caught_shrunk_and_explained_and_the_replay_fails_again() {
    let workspace = Workspace::new();
    workspace.fetch("programs/wrong/pocket.cpp", "it's mine.cpp");

    let flags = format!("{NO_TIMEOUT} --shrink-time 300 --out out");
    let report = workspace.run(1, &format!("stress it's~mine.cpp {flags}"));
    assert_has(&report.out, "wrong answer: expected 0, got -3");
    assert_has(&report.out, "it's mine.cpp:37: best = ");
    assert_has(&report.out, "unreached-minus-one");
    assert_starts_with(&workspace.read("out/counterexample.in"), "1\n3 3\n");
    assert_eq!(workspace.read("out/counterexample.ans"), "0\n");

    let replayed = workspace.shell(1, report.stress_replay());
    assert_has(&replayed.out, "got -3");

    assert_eq!(workspace.list(""), ["it's mine.cpp", "out", "tmp"]);
    assert_nothing_left(&workspace);
}

#[test]
fn the_right_example_programs_pass() {
    for (name, compiler, seconds) in [
        ("levels.c", "cc", 1.0),
        ("textbook.cpp", "c++", 1.0),
        ("heap.rs", "rustc", 1.0),
        ("zero_one.py", "python3", 15.0),
        ("Escape.java", "javac", 5.0),
    ] {
        if !is_installed(compiler) {
            continue;
        }
        let workspace = Workspace::new();
        workspace.fetch(&format!("programs/right/{name}"), &format!("my {name}"));

        let words = format!("my~{name} --time 0.01 --size 2-12");
        let result = workspace.stress_json(0, &words);
        assert_eq!(result["verdict"], "pass", "{name}");
        assert_eq!(result["time_limit"], json!(seconds), "{name}");
        assert!(result["maps"].as_u64().unwrap() > 0, "{name}");
        assert_eq!(result["fails_on"], json!([]), "{name}");
        assert_nothing_left(&workspace);
    }
}

const BARE_LIBRARY_CPP: &str = "\
#include <vector>
#if __has_include(<bits/stdc++.h>)
#error
#endif
";

/// Whether Clang has libc++, with no `bits/stdc++.h` of its own.
fn has_bare_libcxx(workspace: &Workspace) -> bool {
    workspace.write("bare.cpp", BARE_LIBRARY_CPP);
    let mut clang = workspace.start("clang++");
    clang.args(["-stdlib=libc++", "-fsyntax-only", "bare.cpp"]);
    clang.output().unwrap().status.success()
}

const LIBCXX_PRELUDE: &str = "\
#include <bits/stdc++.h>
static_assert(_LIBCPP_VERSION > 0);
";

/// libc++, the standard library of macOS, has no such header.
#[test]
fn a_solution_that_includes_bits_stdcxx_builds_with_libcxx() {
    if !is_installed("clang++") {
        return;
    }
    let workspace = Workspace::new();
    if !has_bare_libcxx(&workspace) {
        assert!(!is_ci(), "CI must have libc++, with no bits/stdc++.h");
        return;
    }

    let textbook = fs::read_to_string(data("programs/right/textbook.cpp")).unwrap();
    let body: String = textbook
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("#include"))
        .collect();
    workspace.write("my.cpp", format!("{LIBCXX_PRELUDE}{body}"));

    let words = "stress my.cpp --time 0.01 --size 2-12 --no-sanitizers";
    let mut stress = workspace.command(words);
    stress.env("CXX", "clang++");
    stress.env("CXXFLAGS", "-stdlib=libc++");
    let printed = finish(0, &mut stress);
    assert_has(&printed.out, "passed");
}

#[test]
fn a_wrong_answer_a_crash_and_a_hang_are_saved_as_legal_input() {
    let workspace = with_faulty();
    for (fault, verdict) in [
        ("wrong-alone", "wrong-answer"),
        ("exits-3", "crash"),
        ("hangs-on-two-rows", "time-limit"),
    ] {
        let limit = if verdict == "time-limit" { "0.2" } else { "30" };
        let words = format!(
            "{NO_TIMEOUT} --threads 1 --shrink-time 0.02 --time-limit {limit} \
             --out {fault} -- ./faulty {fault}"
        );

        let result = workspace.stress_json(1, &words);
        assert_eq!(result["verdict"], verdict, "{fault}");
        workspace.run(0, &format!("validate {fault}"));
    }
}

#[test]
fn each_kind_of_misbehaviour_gets_its_verdict_and_leaves_nothing_behind() {
    let workspace = with_faulty();
    workspace.write("tiny.in", OPEN_MAP);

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
        let flags = format!("--input tiny.in --shrink-time 0.01 --time-limit {limit}");
        let words = format!("{flags} -- ./faulty {mode}");
        let status = i32::from(verdict != "pass");

        let result = workspace.stress_json(status, &words);
        assert_eq!(result["verdict"], verdict, "{mode}");
        assert_nothing_left(&workspace);
    }
}

#[test]
fn a_crash_is_reported_with_its_exit_status_and_its_last_words() {
    let report = with_faulty().run(1, "stress -- ./faulty exits-3");
    assert_has(&report.out, "exit status 3");
    assert_has(&report.out, "last words");
}

#[track_caller]
fn peak_megabytes(workspace: &Workspace, mode: &str) -> u64 {
    let words = format!("--input tiny.in -- ./faulty {mode}");
    let result = workspace.stress_json(0, &words);
    result["peak_bytes"].as_u64().unwrap() >> 20
}

#[test]
fn peak_memory_is_the_programs_own() {
    let workspace = with_faulty();
    workspace.write("tiny.in", OPEN_MAP);

    let deep = peak_megabytes(&workspace, "recurses-deeply");
    assert!(deep > 95, "{deep} MB");

    let plain = peak_megabytes(&workspace, "right");
    assert!(plain < 30, "{plain} MB");
}

#[test]
fn a_program_that_needs_plain_line_endings_passes_with_a_warning() {
    let stress = "stress --time 0.1 --size 2-9 -- ./faulty needs-plain-lf";
    let printed = with_faulty().run(0, stress);
    assert_has(&printed.err, "it fails if lines end with CR LF");
}

#[test]
fn a_flaky_failure_says_so_and_its_replay_fails_again() {
    let workspace = with_faulty();
    let stress = format!(
        "stress {NO_TIMEOUT} --size 2-5 --threads 1 --shrink-time 0.1 \
         --out out -- ./faulty wrong-now-and-then"
    );

    let report = workspace.run(1, &stress);
    assert_has(&report.out, "is flaky");

    let replayed = workspace.shell(1, report.stress_replay());
    assert_has(&replayed.out, "wrong answer");

    workspace.run(0, "validate out/unshrunk.in");
}

const OVERFLOWS_AT_LINE_5_CPP: &str = r#"#include <cstdio>
#include <vector>
int main() {
  std::vector<int> v(3);
  v[3] = 1;
  puts("0");
}
"#;

#[test]
fn a_sanitizer_names_the_line_of_a_fault_that_changes_no_answer() {
    let workspace = Workspace::new();
    workspace.write("tiny.in", OPEN_MAP);
    workspace.write("a.cpp", OVERFLOWS_AT_LINE_5_CPP);

    let result = workspace.stress_json(1, "a.cpp --input tiny.in --shrink-time 0.01");
    assert_eq!(result["verdict"], "undefined-behaviour");
    let detail = result["failure"]["detail"].as_str().unwrap();
    assert_has(detail, "at a.cpp:5: v[3] = 1;");
}

#[test]
fn a_sanitizer_finds_a_fault_whose_result_is_never_used() {
    let workspace = Workspace::new();
    workspace.write("tiny.in", OPEN_MAP);
    workspace.write(
        "a.c",
        "#include <stdio.h>\n\
         int main(int one, char **words) { int unused = 2147483647 + one; puts(\"0\"); }",
    );
    let result = workspace.stress_json(1, "a.c --input tiny.in --shrink-time 0.01");
    assert_eq!(result["verdict"], "undefined-behaviour");
}

#[test]
fn a_pass_has_seen_the_full_files_or_says_that_it_has_not() {
    let workspace = with_faulty();

    let words = "--time 0.001 --time-limit 30 -- ./faulty right";
    let whole = workspace.stress_json(0, words);
    assert_eq!(whole["speed_tested"], true);
    assert!(whole["coverage"]["full_files"].as_u64().unwrap() >= 7);
    assert!(whole["slowest_full_file_seconds"].as_f64().unwrap() > 0.0);

    for scope in ["--size 2-9", "--family maze --size 9"] {
        let stress = format!("stress --time 0.001 {scope} -- ./faulty right");
        let narrowed = workspace.run(0, &stress);
        assert_has(&narrowed.out, "speed    not tested");
    }
}

const PRINTS_ZERO_C: &str = r#"#include <stdio.h>
int main() { puts("0"); }
"#;

#[test]
fn a_build_with_sanitizers_that_cannot_start_is_no_pass() {
    let workspace = Workspace::new();
    workspace.write("tiny.in", OPEN_MAP);
    workspace.write("a.c", PRINTS_ZERO_C);
    // AddressSanitizer reserves terabytes of address space.
    let limited = "ulimit -v 8000000; jailbreak stress a.c --input tiny.in --json";

    let sanitized = workspace.shell(2, limited);
    assert_has(&sanitized.out, r#""verdict":"inconclusive""#);
    assert_has(&sanitized.err, "the build with sanitizers passed no file");

    let plain = workspace.shell(0, &format!("{limited} --no-sanitizers"));
    assert_has(&plain.out, r#""maps_with_sanitizers":0"#);
}

#[test]
fn what_cannot_be_run_is_named() {
    let workspace = Workspace::new();
    workspace.write("broken.c", "int main() { return nonsense; }");
    workspace.write("notes.txt", "");

    for (words, cause) in [
        ("stress broken.c", "nonsense"),
        ("stress -- no-such-command", "cannot find `no-such-command`"),
        ("stress notes.txt", "neither an executable nor"),
        ("stress broken.c --size 101", "only legal input"),
    ] {
        let refused = workspace.run(2, words);
        assert_has(&refused.err, cause);
    }

    let mut stress = workspace.command("stress broken.c");
    stress.env("CC", "no-such-cc");
    let refused = finish(2, &mut stress);
    assert_has(&refused.err, "cannot find `no-such-cc`");

    assert_nothing_left(&workspace);
}

/// Starts to stress a program that never ends, and waits for its children.
fn start_spinning(workspace: &Workspace) -> Child {
    let words = "stress --threads 1 --time-limit 300 -- ./faulty spins-with-children";
    let mut stress = workspace.command(words);
    let child = stress.stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| count_processes(workspace) >= 5);
    child
}

#[test]
fn ctrl_c_leaves_no_process_and_no_temporary_file() {
    let workspace = with_faulty();
    let mut stress = start_spinning(&workspace);

    interrupt(&stress);
    assert_eq!(stress.wait().unwrap().code(), Some(INTERRUPTED));

    wait_until(|| count_processes(&workspace) == 0);
    assert_nothing_left(&workspace);
}

#[test]
fn a_kill_leaves_no_process_running() {
    let workspace = with_faulty();
    let mut stress = start_spinning(&workspace);

    stress.kill().unwrap();
    stress.wait().unwrap();

    wait_until(|| count_processes(&workspace) == 0);
}

#[test]
fn hunt_saves_a_legal_full_file() {
    let workspace = Workspace::new();

    // On a busy machine the time runs out before every family is tried, and it
    // says so.
    let hunt = "jailbreak hunt --solver bitboard --time 0.2 --time-limit 60 \
        --out ours 2>errors || grep -q 'raise --time' errors";
    let printed = workspace.shell(0, hunt);
    assert_has(&printed.out, "uniform noise of the same size");

    let validated = workspace.run(0, "validate ours");
    assert_eq!(validated.out, "ours/slowest.in: legal, 100 cases\n");

    let solved = workspace.run(0, "solve ours/slowest.in");
    assert_eq!(solved.out, workspace.read("ours/slowest.ans"));
}

#[test]
fn hunt_reports_a_failure_met_on_the_way() {
    let workspace = with_faulty();
    let hunt = "hunt --time 0.2 --out theirs -- ./faulty never-reads";
    let report = workspace.run(1, hunt);

    let replayed = workspace.shell(1, report.stress_replay());
    assert_has(&replayed.out, "wrong answer");
}
