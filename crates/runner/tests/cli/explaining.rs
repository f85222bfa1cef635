//! The causes that only a real process shows, and the messages of builds.

use serde_json::Value;

use crate::processes::is_installed;
use crate::workspace::{Workspace, assert_has, assert_lacks, finish};

const PYTHON: &str = "programs/right/zero_one.py";
const CPP: &str = "programs/wrong/pocket.cpp";
const OPEN_MAP: &str = "$$\n..\n";

/// The first cause that `stress` gives for failing `input`.
#[track_caller]
fn first_cause(workspace: &Workspace, program: &str, input: &str) -> Value {
    workspace.write("given.in", input);
    let flags = "--input given.in --shrink-time 0.01 --out out --force";
    let result = workspace.stress_json(1, &format!("{program} {flags}"));
    result["failure"]["causes"][0].clone()
}

#[test]
fn everyday_causes_are_named_with_their_lines() {
    if !is_installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    for (old, new, name, line) in [
        (
            "sys.stdin.read()",
            "open('input.txt').read()",
            "local-file",
            Some(25),
        ),
        ("\nmain()", "", "input-not-read", None),
        (
            "range(int(next(words)))",
            "range(1)",
            "count-not-read",
            None,
        ),
        ("print(min(", "print(height, min(", "extra-output", None),
        ("\nmain()", "\nmain()\nsys.exit(1)", "exit-status", None),
        (
            "    paid[start] = 0",
            "    doors_from(start, grid, stride)",
            "stack-overflow",
            Some(9),
        ),
        (
            "paid[start] = 0",
            "paid[start + len(grid)] = 0",
            "uncaught-error",
            Some(9),
        ),
    ] {
        workspace.fetch_edited(PYTHON, "my.py", old, new);

        let cause = first_cause(&workspace, "my.py", OPEN_MAP);
        assert_eq!(cause["name"], name);
        assert_eq!(cause["line"].as_u64(), line, "{name}");
    }
}

const ENDLESS_RECURSION_C: &str = r#"#include <stdio.h>
void f(int n) {
    volatile int a[99];
    a[0] = n;
    f(n);
    a[1] = n;
}
int main() {
    int cases;
    scanf("%d", &cases);
    f(cases);
}
"#;

const ENDLESS_ALLOCATION_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
void f(int n) {
    for (;;) *(volatile int *)malloc(999) = n;
}
int main() {
    int cases;
    scanf("%d", &cases);
    f(cases);
}
"#;

const ENDLESS_RECURSION_JS: &str = "\
function f() { f(); }
f();
";

/// The report on `program` with a stack of 64 MB, the hard limit of macOS.
#[track_caller]
fn report_with_small_stack(workspace: &Workspace, program: &str) -> String {
    workspace.write("tiny.in", OPEN_MAP);
    let line = format!(
        "ulimit -s 65520 && jailbreak stress {program} --input tiny.in \
         --no-sanitizers --time-limit 60 --shrink-time 0.01"
    );
    workspace.shell(1, &line).out
}

#[test]
fn an_endless_recursion_in_native_code_is_told_from_a_lack_of_memory() {
    let workspace = Workspace::new();
    workspace.write("deep.c", ENDLESS_RECURSION_C);
    workspace.write("heap.c", ENDLESS_ALLOCATION_C);

    for (file, name) in [("deep.c", "stack-overflow"), ("heap.c", "endless-loop")] {
        let program = format!("{file} --no-sanitizers --time-limit 60");
        let cause = first_cause(&workspace, &program, OPEN_MAP);
        assert_eq!(cause["name"], name);
    }

    let report = report_with_small_stack(&workspace, "deep.c");
    assert_has(&report, "overflows the stack");
}

#[test]
fn an_endless_recursion_in_javascript_is_named_under_a_small_stack() {
    if !is_installed("node") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("deep.js", ENDLESS_RECURSION_JS);

    let report = report_with_small_stack(&workspace, "deep.js");
    assert_has(&report, "Maximum call stack size");
}

#[test]
fn a_finding_that_also_occurs_on_passing_inputs_is_not_the_cause() {
    let workspace = Workspace::new();
    let overflow = "int main() { volatile int most = 2147483647; most = most + 1;";
    workspace.fetch_edited(CPP, "my.cpp", "int main() {", overflow);

    let cause = first_cause(&workspace, "my.cpp", "$*$\n*.*\n***\n");
    assert_eq!(cause["name"], "unreached-minus-one");
    assert_eq!(cause["line"], 37);

    let result = workspace.stress_json(1, "my.cpp --input given.in --out out --force");
    let failure = &result["failure"];
    assert!(failure["sanitizer"].is_null());
    let doubt = "is not the cause, since the output is the same without it";
    assert_has(&failure["observations"].to_string(), doubt);
}

#[test]
fn a_finding_that_passing_inputs_share_is_the_cause_if_a_change_to_its_line_cures_all() {
    let workspace = Workspace::new();
    workspace.write("a.c", READS_BEFORE_AN_ARRAY_C);
    workspace.write(
        "ref.py",
        "input(); a = input().split(); print(sum(x == y for x, y in zip(a, a[1:])))",
    );
    workspace.write("in.spec", "N\nA[N]\n\n1 <= N <= 9\n0 <= A <= 3\n");

    let result = workspace.stress_json(1, "a.c --reference ref.py --spec in.spec");
    let cause = &result["failure"]["causes"][0];
    assert_eq!(cause["name"], "undefined-behaviour");
    assert_eq!(cause["line"], 9);
    assert_has(&cause["evidence"].to_string(), "a change to that line");
}

/// It counts equal neighbours. It always reads the 0 before its array, which matters
/// only if the first value is 0 too.
const READS_BEFORE_AN_ARRAY_C: &str = r#"#include <stdio.h>
struct { int zero; int a[9]; int end; } s;
int main(void) {
    int n, count = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &s.a[i]);
        volatile int before = i - 1;
        count += s.a[before] == s.a[i];
    }
    printf("%d\n", count);
}
"#;

#[test]
fn a_fault_beneath_debug_output_is_named_with_its_own_line() {
    let workspace = Workspace::new();
    workspace.fetch_edited(
        CPP,
        "my.cpp",
        "int main() {",
        "int main() {\n    puts(\"start\");",
    );
    workspace.write("given.in", OPEN_MAP);

    let result = workspace.stress_json(1, "my.cpp --input given.in --no-sanitizers");
    let causes = &result["failure"]["causes"];
    assert_eq!(causes[0]["name"], "extra-output");
    assert_eq!(causes[1]["name"], "unreached-minus-one");
    assert_eq!(causes[1]["line"], 38);
}

#[test]
fn a_fault_is_matched_although_python_prints_its_infinity_as_a_word() {
    if !is_installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.fetch_edited(
        "programs/right/zero_one.py",
        "a.py",
        "!= \"*\"",
        "in \".#\"",
    );
    workspace.edit("a.py", "min(a + b", "min((a + b");
    workspace.edit(
        "a.py",
        "if a >= 0))",
        "if min(a, b, c) >= 0), default=float('inf')))",
    );

    let cause = first_cause(&workspace, "a.py", "****\n.$$*\n****\n");
    assert_eq!(cause["name"], "prisoner-blocks");
}

#[test]
fn a_pocket_is_marked_and_a_crash_gets_no_tables() {
    let workspace = Workspace::new();
    workspace.compile(CPP, "wrong");
    workspace.script("crashes", "read cases; kill -SEGV $$");
    workspace.write("pocket.in", "$*$\n*.*\n***\n");

    let wrong = workspace.run(1, "stress wrong --input pocket.in");
    assert_has(&wrong.out, "* ? *");
    assert_has(&wrong.out, "Doors from outside");

    let crash = workspace.run(1, "stress crashes --input pocket.in");
    assert_lacks(&crash.out, "Doors from outside");
}

#[test]
fn standard_error_is_escaped_for_a_terminal_and_left_as_it_is_in_json() {
    let workspace = Workspace::new();
    workspace.script("a", r#"read cases; printf "it's \033[0m" >&2"#);
    workspace.write("given.in", OPEN_MAP);

    let printed = workspace.run(1, "stress a --input given.in");
    assert_has(&printed.out, r"it's \u{1b}[0m");
    let result = workspace.stress_json(1, "a --input given.in");
    assert_eq!(result["failure"]["stderr"], "it's \u{1b}[0m");
}

#[test]
fn a_command_that_reads_a_local_file_is_told_that_it_ignores_its_input() {
    let workspace = Workspace::new();
    workspace.write("old.txt", "7\n");
    let cause = first_cause_of_command(&workspace, "cat old.txt");
    assert_eq!(cause["name"], "input-not-read");
}

#[track_caller]
fn first_cause_of_command(workspace: &Workspace, command: &str) -> Value {
    let printed = workspace.run(1, &format!("stress --json --shrink-time 0.2 -- {command}"));
    let result: Value = serde_json::from_str(&printed.out).unwrap();
    result["failure"]["causes"][0].clone()
}

// Each of these programs passes one case, and throws at line 2 on two cases.

const THROWS_JS: &str = "\
const [cases] = require('fs').readFileSync(0, 'utf8');
if (cases != 1) null.a;
console.log(0);
";

const THROWS_PYPY: &str = "\
#!/usr/bin/env pypy3
import __pypy__; print([0][int(input()) - 1])
";

const THROWS_GO: &str = r#"package main; import "fmt"
func main() { n := 0; fmt.Scan(&n); fmt.Println([]int{0}[n-1]) }
"#;

const THROWS_KOTLIN: &str = "\
fun main(arguments: Array<String>) {
    println(listOf(0, 0)[readLine()!!.toInt() * 2 - 2])
}
";

#[test]
fn each_further_language_runs_and_gives_the_line_of_an_exception() {
    for (tool, file, source) in [
        ("node", "a.js", THROWS_JS),
        ("pypy3", "a.py", THROWS_PYPY),
        ("go", "a_test.go", THROWS_GO),
        ("kotlinc", "a.kt", THROWS_KOTLIN),
    ] {
        if !is_installed(tool) {
            continue;
        }
        let workspace = Workspace::new();
        workspace.write(file, source);
        workspace.write("one.in", OPEN_MAP);

        let mut stress = workspace.command(&format!("stress {file} --input one.in"));
        // Go would otherwise compile its library again, into the workspace's
        // cache.
        stress.env("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go"));
        finish(0, &mut stress);

        let cause = first_cause(&workspace, file, "2 2\n$$\n..\n2 2\n$$\n..\n");
        assert_eq!(cause["line"], 2, "{file}");
    }
}

/// What `stress` says of source that does not build.
#[track_caller]
fn build_error(name: &str, source: impl AsRef<[u8]>) -> String {
    let workspace = Workspace::new();
    workspace.write(name, source);
    let words = format!("stress {name} --no-sanitizers");
    workspace.run(2, &words).err
}

#[test]
fn a_build_that_fails_says_why_in_few_lines() {
    let mistakes = "int 1;\n".repeat(50);
    let error = build_error("a.c", format!("int main() {{\n{mistakes}}}"));
    assert_eq!(error.matches(" error: ").count(), 3, "{error}");
}

#[test]
fn a_missing_header_is_named_in_one_line() {
    let source = "#include <cstddef>\nint main() { std::bitset<3> tie; return tie.any(); }\n";
    let error = build_error("a.cpp", source);
    assert_has(&error, "it lacks #include <bitset>, and compiles");
    assert_eq!(error.lines().count(), 2, "{error}");

    let error = build_error("a.cpp", source.replace("tie.any", "misspelt"));
    assert_lacks(&error, "it lacks");
}

const MISSPELT_CPP20: &str = "\
template <class T> concept Any = true;
int main() { return misspelt; }
";

#[test]
fn a_build_that_fails_is_not_blamed_on_features_of_a_newer_standard() {
    let error = build_error("a.cpp", MISSPELT_CPP20);
    assert_has(&error, "misspelt");
    assert_lacks(&error, "concept");
}

#[test]
fn a_build_that_fails_on_the_encoding_says_so() {
    let error = build_error("a.cpp", b"\xff\xfei\0n\0t\0");
    assert_has(&error, "UTF-16");

    if is_installed("python3") {
        let error = build_error("a.py", b"print(0)\n# \xb0\xa1\n");
        assert_has(&error, "line 2 is in an encoding");
    }
}

#[test]
fn a_build_with_no_compiler_says_what_to_install() {
    let workspace = Workspace::new();
    workspace.write("a.c", "int main() {}");

    let mut stress = workspace.command("stress a.c");
    stress.env("PATH", "");
    let printed = finish(2, &mut stress);
    assert_has(&printed.err, "install GCC or Clang");
}

#[test]
fn pasted_answers_are_checked_and_the_tables_show_the_working() {
    let workspace = Workspace::new();
    workspace.write("pasted.txt", "1\n3 6\n**#***\n*$##$*\n******\n\n2\n");

    let solved = workspace.run(0, "solve pasted.txt --tables");
    assert_has(&solved.err, "case 1 is 2, but the right one is 3");
    assert_has(&solved.out, "0 * 2[2]3 3 * 0      2 * 0[1]2 2 * 2");
    let working = "at row 2, column 3: 2 + 1 + 2 - 2 (a door) = 3";
    assert_has(&solved.out, working);

    let stressed = workspace.run(0, "stress --input pasted.txt -- echo 3");
    assert_has(&stressed.err, "the right one is 3");
}
