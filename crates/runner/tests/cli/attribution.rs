//! A verdict is the one that a judge would give, and is about the program.

use std::fs;

use serde_json::Value;

use crate::processes::is_installed;
use crate::workspace::{Workspace, assert_has, assert_lacks, finish};

/// An input whose answer is 0.
const ZERO: &str = "1\n2 2\n$$\n..\n";
const TWO_ZEROS: &str = "2\n2 2\n$$\n..\n2 2\n$$\n..\n";

const RIGHT_C: &str = r#"#include <stdio.h>
int main() { puts("0"); }
"#;

fn with_a_test() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("tests/1.in", ZERO);
    workspace.write("right.c", RIGHT_C);
    workspace
}

/// The first program's entry in the JSON that a line of shell prints.
#[track_caller]
fn judged(workspace: &Workspace, status: i32, line: &str) -> Value {
    let printed = workspace.shell(status, &format!("{line} --json"));
    printed.json()["programs"][0].take()
}

const NARROWING_CPP: &str = r#"#warning chatter
int narrow[] = {1e9};
#include <stdio.h>
int main() { puts("0"); }
"#;

#[test]
fn source_that_a_plain_compiler_refuses_does_not_pass_and_its_warnings_are_not_shown() {
    let workspace = with_a_test();
    workspace.write("a.cpp", NARROWING_CPP);

    let program = judged(&workspace, 1, "jailbreak judge tests a.cpp");
    assert_eq!(program["verdict"], "compile-error", "{program}");
    let message = program["message"].as_str().unwrap();
    assert_has(message, "narrow");
    assert_lacks(message, "chatter");
}

const DEEP_C: &str = r#"#include <stdio.h>
int f(int n) {
    volatile int a[99];
    a[0] = n;
    return n ? f(n - 1) * a[0] : 0;
}
int main() { printf("%d", f(60000)); }
"#;

const KILLED_C: &str = "\
#include <signal.h>
int main() { raise(SIGKILL); }
";

#[test]
fn what_would_stop_any_program_is_not_blamed_on_this_one() {
    let workspace = with_a_test();
    workspace.write("deep.c", DEEP_C);
    workspace.write("killed.c", KILLED_C);
    workspace.script("script", "exec no-such-runtime");

    for (line, reason) in [
        (
            "ulimit -f 8; jailbreak judge tests right.c",
            "no verdict is possible here",
        ),
        (
            "CFLAGS=-fno-such-flag jailbreak judge tests right.c",
            "refuses even an empty program",
        ),
        (
            "ulimit -s 8192; jailbreak judge tests deep.c",
            "`ulimit -s` keeps to 8 MB",
        ),
        ("jailbreak judge tests killed.c", "by SIGKILL"),
        ("jailbreak judge tests script", "no-such-runtime"),
    ] {
        let program = judged(&workspace, 2, line);
        assert_eq!(program["verdict"], "inconclusive", "{line}");
        assert_has(program["message"].as_str().unwrap(), reason);
    }
}

const RIGHT_JAVA: &str = "\
class Main {
    public static void main(String[] a) { System.out.println(0); }
}
";

#[test]
fn a_runtime_that_cannot_start_within_the_limits_is_named_by_every_command() {
    if !is_installed("javac") || !is_installed("python3") {
        return;
    }
    let workspace = with_a_test();
    workspace.write("Main.java", RIGHT_JAVA);
    workspace.write("a.py", "print(0)");

    for command in [
        "judge tests",
        "grade tests --program",
        "run --count 1 --program",
        "hunt",
        "stress",
    ] {
        let words = format!("{command} Main.java --memory-limit 16");
        let printed = workspace.run(2, &words);
        assert_has(&printed.err, "even an empty java program needs over 16 MB");
    }

    let mut stress = workspace.command("stress Main.java --input tests");
    stress.env("JAVA_TOOL_OPTIONS", "-Xms1g");
    let printed = finish(2, &mut stress);
    assert_has(&printed.err, "heap");

    for program in ["a.py", "-- python3 a.py"] {
        let words = format!("stress --input tests --time-limit 0.001 {program}");
        let errors = workspace.run(2, &words).err;
        assert_has(&errors, "even an empty python program needs over 1.00 ms");
    }
}

const PLAIN_C: &str = r#"#include <stdio.h>
int main() { puts("0\n0"); }
"#;

const ONE_LINE_C: &str = r#"#include <stdio.h>
int main() { puts("0 0"); }
"#;

const LOCAL_HEADER_C: &str = r#"#include <stdio.h>
#include "local.h"
int main() { puts("0\n0"); }
"#;

const LARGE_STACK_C: &str = r#"#include <stdio.h>
int f(int n) {
    volatile int a[99];
    a[0] = n;
    return n ? f(n - 1) * a[0] : 0;
}
int main() {
    f(60000);
    puts("0\n0");
}
"#;

const OLD_CPP: &str = r#"#include <stdio.h>
void f() throw(int) {}
int main() { puts("0\n0"); }
"#;

const LARGE_STACK_JS: &str = r"function f(n) { return n ? f(n - 1) + 0 : 0; }
console.log(f(50000) + '\n0');
";

#[test]
fn a_pass_that_not_every_judge_would_give_says_why() {
    let workspace = Workspace::new();
    workspace.write("tests/1.in", TWO_ZEROS);
    workspace.write("local.h", "");

    for (tool, name, source, warning) in [
        ("cc", "plain.c", PLAIN_C, ""),
        (
            "cc",
            "line.c",
            ONE_LINE_C,
            "each answer on a line of its own",
        ),
        (
            "cc",
            "header.c",
            LOCAL_HEADER_C,
            "it needs the file local.h",
        ),
        ("cc", "deep.c", LARGE_STACK_C, "the usual stack of 8 MB"),
        ("c++", "old.cpp", OLD_CPP, "as C++14 but not as C++17"),
        ("node", "deep.js", LARGE_STACK_JS, "the usual stack of 1 MB"),
    ] {
        if !is_installed(tool) {
            continue;
        }
        workspace.write(name, source);

        let judge = format!("judge tests {name} --time-limit 60");
        let errors = workspace.run(0, &judge).err;
        let expected = usize::from(!warning.is_empty());
        assert_eq!(errors.matches("warning:").count(), expected, "{errors}");
        assert_has(&errors, warning);

        let words = format!("{name} --input tests --no-sanitizers");
        let result = workspace.stress_json(0, &words);
        assert_has(&result["warnings"].to_string(), warning);
    }
}

const SPACED_ANSWERS_C: &str = r#"#include <stdio.h>
int main() {
    int n;
    scanf("%d", &n);
    while (n--) printf("0 ");
}
"#;

#[test]
fn run_says_that_a_pass_depends_on_answers_sharing_a_line() {
    let workspace = Workspace::new();
    workspace.write("two.in", TWO_ZEROS);
    workspace.write("line.c", SPACED_ANSWERS_C);

    let printed = workspace.run(0, "run --input two.in --program line.c");
    let warning = "line.c: it does not print each answer on a line of its own";
    assert_has(&printed.err, warning);
}

const PRINTS_INVISIBLE_SH: &str = r"read cases
printf '0\342\200\213\n'
printf 'a\0b' >&2
";

#[test]
fn characters_that_cannot_be_seen_are_shown_wherever_output_is_quoted() {
    let workspace = with_a_test();
    workspace.write("prints.sh", PRINTS_INVISIBLE_SH);

    let stress = "stress --input tests --shrink-time 0.01 -- sh prints.sh";
    let report = workspace.run(1, stress).out;
    assert_lacks(&report, "\u{200b}");
    assert_lacks(&report, "\0");

    let unwrapped = report.replace("\n          ", " ");
    assert_has(&unwrapped, r"got 0\u{200b}");
    assert_has(&unwrapped, r"actual    0\u{200b}");
    assert_has(&unwrapped, r#"starting with "0\u{200b}""#);
    assert_has(&unwrapped, r"a\0b");
}

#[test]
fn an_answer_file_that_a_judge_would_misread_is_no_pass() {
    let workspace = with_a_test();
    for (bytes, cause) in [
        (&b"\xff\xfe0\0\n\0"[..], "UTF-16LE"),
        ("\u{feff}0\n".as_bytes(), "UTF-8 with a byte-order mark"),
        ("0\u{a0}\n".as_bytes(), r"line 1 has the character \u{a0}"),
    ] {
        workspace.write("tests/1.ans", bytes);

        let judged = workspace.run(2, "judge tests right.c");
        assert_has(&judged.err, cause);

        let validated = workspace.run(1, "validate tests");
        assert_has(&validated.out, cause);

        let graded = workspace.run(1, "grade tests --size 2 --json").json();
        let misread = &graded["misread_answers"][0];
        assert_has(misread["cause"].as_str().unwrap(), cause);
    }
}

#[test]
fn every_program_in_a_folder_has_a_row() {
    let workspace = with_a_test();
    for name in [
        "invalid_cells.c",
        ".hidden.c",
        "late.c.txt",
        "._copy.c",
        ".DS_Store",
    ] {
        workspace.write(&format!("class/{name}"), RIGHT_C);
    }
    workspace.write("class/b/main.c", "#include \"body.h\"");
    workspace.write("class/b/body.h", RIGHT_C);

    workspace.run(2, "judge tests class --out marks");

    let programs = [
        "class/.hidden.c",
        "class/b",
        "class/invalid_cells.c",
        "class/late.c.txt",
    ];
    assert_eq!(workspace.column("marks/verdicts.csv", "program"), programs);
    let verdicts = ["pass", "pass", "pass", "inconclusive"];
    assert_eq!(workspace.column("marks/verdicts.csv", "verdict"), verdicts);
}

#[test]
fn a_test_is_used_or_else_the_command_does_not_exit_0() {
    let workspace = with_a_test();
    for name in ["invalid_cells.in", "extra.txt", "invalid_input/broken.in"] {
        workspace.write(&format!("tests/{name}"), ZERO);
    }
    let validated = workspace.run(0, "validate tests");
    assert_eq!(validated.out.lines().count(), 3);

    for (name, reason) in [
        ("tests/2.inp", "not named like an input"),
        ("tests/.old/2.in", "hidden"),
        ("tests/2.ans", "has no input"),
    ] {
        workspace.write(name, ZERO);
        for command in [
            "validate tests",
            "judge tests right.c",
            "run --input tests",
            "stress --input tests -- echo 0",
        ] {
            let refused = workspace.run(2, command);
            assert_has(&refused.err, reason);
        }
        fs::remove_file(workspace.path(name)).unwrap();
    }
}

#[test]
fn a_dash_is_a_standard_stream_or_is_refused() {
    let workspace = with_a_test();
    workspace.write("-", RIGHT_C);

    for words in [
        "run --out -",
        "run --program -",
        "run --program old=-",
        "gen --out -",
        "solve tests/1.in --svg -",
        "stress -",
        "stress --input tests -",
        "hunt -",
        "dataset --accepted -",
        "grade tests --program -",
        "judge tests -",
        "report -",
        "compare - -",
        "merge -",
    ] {
        let refused = workspace.run(2, words);
        assert_has(&refused.err, "a standard stream cannot be used here");
    }

    let piped = workspace.shell(0, "cat tests/1.in | jailbreak judge - right.c");
    assert_has(&piped.out, "standard input");

    let twice = workspace.shell(2, "jailbreak validate - - <tests/1.in");
    assert_has(&twice.err, "named twice");

    assert_eq!(workspace.read("-"), RIGHT_C);
}

#[test]
fn a_replay_works_after_input_from_a_descriptor_and_with_no_jailbreak_on_the_path() {
    let workspace = Workspace::new();
    workspace.write("open.in", "$$\n..\n");
    let first = "stress --input open.in --shrink-time 300 --out first -- echo 77";
    workspace.run(1, first);

    let piped = "own=$(command -v jailbreak); PATH=; \
        \"$own\" stress --input /dev/stdin --shrink-time 0.01 \
        -- /bin/echo 77 <first/counterexample.in";
    let report = workspace.shell(1, piped);

    let replay = format!("PATH=; {}", report.stress_replay());
    let replayed = workspace.shell(1, &replay);
    assert_has(&replayed.out, "got 77");
}

#[test]
fn a_replay_has_the_compiler_flags_that_were_set_for_one_command() {
    let workspace = with_a_test();
    workspace.write("my lib/wrong.h", RIGHT_C.replace('0', "77"));
    workspace.write("a.c", "#include <wrong.h>");

    let stress = "CFLAGS=\"-I'my lib'\" \
        jailbreak stress a.c --input tests --no-sanitizers --shrink-time 0.01";
    let report = workspace.shell(1, stress);

    let replayed = workspace.shell(1, report.stress_replay());
    assert_has(&replayed.out, "got 77");
}

const GRADER_C: &str = r#"#include <stdio.h>
int solve();
int main() { printf("%d", solve()); }
"#;

#[test]
fn a_wrong_answer_stands_if_the_users_flags_keep_an_empty_program_from_compiling() {
    let workspace = with_a_test();
    workspace.write("solve.c", "int solve() { return 7; }");
    workspace.write("grader.c", GRADER_C);

    let line = "CFLAGS=grader.c jailbreak judge tests solve.c";
    let program = judged(&workspace, 1, line);
    assert_eq!(program["verdict"], "wrong-answer");
}

#[test]
fn copies_of_tests_and_unrelated_files_around_them_raise_no_doubt() {
    let workspace = with_a_test();
    for name in ["1.in.bak", "#1.in#", "statements/example.01"] {
        workspace.write(&format!("tests/{name}"), ZERO);
    }
    workspace.write("tests/.venv/MANIFEST.in", "include README");
    workspace.write("manifest.json", "");
    workspace.write("problem.yaml", "limits: {memory: 256MB}");

    workspace.run(0, "validate tests");

    let refused = workspace.run(2, "judge tests right.c");
    assert_has(&refused.err, "problem.yaml: the memory limit is \"256MB\"");

    workspace.run(0, "judge tests right.c --time-limit 9 --memory-limit 256");
}
