//! A verdict is the one that a judge would give, and is about the program.

use serde_json::Value;

use crate::stressing::json;
use crate::{Workspace, assert_has, finish, is_installed};

const ZERO: &str = "1\n2 2\n$$\n..\n";
const RIGHT_C: &str = "#include <stdio.h>\nint main() { puts(\"0\"); }\n";

fn with_a_test() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("tests/1.in", ZERO);
    workspace.write("right.c", RIGHT_C);
    workspace
}

/// The first program's entry in the JSON that a line of shell prints.
#[track_caller]
fn judged(workspace: &Workspace, status: i32, line: &str) -> Value {
    let printed = workspace.shell(status, &format!("{line} --json")).out;
    serde_json::from_str::<Value>(&printed).unwrap()["programs"][0].take()
}

#[test]
fn source_that_a_plain_compiler_refuses_does_not_pass_and_its_warnings_are_not_shown() {
    let workspace = with_a_test();
    workspace.write(
        "a.cpp",
        format!("#warning chatter\nint narrow[] = {{1e9}};\n{RIGHT_C}"),
    );
    let program = judged(&workspace, 1, "jailbreak judge tests a.cpp");
    let message = program["message"].as_str().unwrap();
    assert!(
        program["verdict"] == "compile-error" && message.contains("narrow"),
        "{program}"
    );
    assert!(!message.contains("chatter"), "{message}");
}

#[test]
fn what_would_stop_any_program_is_not_blamed_on_this_one() {
    let workspace = with_a_test();
    let deep = "int f(int n) { volatile int a[99]; a[0] = n; return n ? f(n - 1) * a[0] : 0; }";
    workspace.write(
        "deep.c",
        format!("#include <stdio.h>\n{deep}\nint main() {{ printf(\"%d\", f(60000)); }}"),
    );
    workspace.write(
        "killed.c",
        "#include <signal.h>\nint main() { raise(SIGKILL); }",
    );
    workspace.write("script.txt", "#!/bin/sh\nexec no-such-runtime\n");
    workspace.shell(0, "cp script.txt script && chmod +x script");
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

#[test]
fn a_runtime_that_cannot_start_within_the_limits_is_named_by_every_command() {
    if !is_installed("javac") || !is_installed("python3") {
        return;
    }
    let workspace = with_a_test();
    workspace.write(
        "Main.java",
        "class Main { public static void main(String[] a) { System.out.println(0); } }",
    );
    workspace.write("a.py", "print(0)");
    for command in [
        "judge tests",
        "grade tests --program",
        "run --count 1 --program",
        "hunt",
        "stress",
    ] {
        let printed = workspace.run(2, &format!("{command} Main.java --memory-limit 16"));
        assert_has(&printed.err, "even an empty java program needs over 16 MB");
    }
    let mut stress = workspace.command("stress Main.java --input tests");
    assert_has(
        &finish(2, stress.env("JAVA_TOOL_OPTIONS", "-Xms1g")).err,
        "heap",
    );
    for program in ["a.py", "-- python3 a.py"] {
        let printed = workspace.run(
            2,
            &format!("stress --input tests --time-limit 0.001 {program}"),
        );
        assert_has(
            &printed.err,
            "even an empty python program needs over 1.00 ms",
        );
    }
}

#[test]
fn a_pass_that_not_every_judge_would_give_says_why() {
    let workspace = Workspace::new();
    workspace.write("tests/1.in", "2\n2 2\n$$\n..\n2 2\n$$\n..\n");
    let print = "puts(\"0\\n0\");";
    let c = |before: &str, body: &str| {
        format!("#include <stdio.h>\n{before}\nint main() {{ {body} }}\n")
    };
    workspace.write("local.h", "");
    let deep_c = c(
        "int f(int n) { volatile int a[99]; a[0] = n; return n ? f(n - 1) * a[0] : 0; }",
        &format!("f(60000); {print}"),
    );
    let deep_js = "function f(n) { return n ? f(n - 1) + 0 : 0; }\nconsole.log(f(50000) + '\\n0');";
    for (tool, name, source, warning) in [
        ("cc", "plain.c", c("", print), ""),
        (
            "cc",
            "line.c",
            c("", "puts(\"0 0\");"),
            "each answer on a line of its own",
        ),
        (
            "cc",
            "header.c",
            c("#include \"local.h\"", print),
            "it needs the file local.h",
        ),
        ("cc", "deep.c", deep_c, "the usual stack of 8 MB"),
        (
            "c++",
            "old.cpp",
            c("void f() throw(int) {}", print),
            "as C++14 but not as C++17",
        ),
        ("node", "deep.js", deep_js.into(), "the usual stack of 1 MB"),
    ] {
        if is_installed(tool) {
            workspace.write(name, source);
            let printed = workspace.run(0, &format!("judge tests {name} --time-limit 60"));
            assert_eq!(
                printed.err.matches("warning:").count(),
                usize::from(!warning.is_empty()),
                "{}",
                printed.err
            );
            assert_has(&printed.err, warning);
            let warnings = &json(
                &workspace,
                0,
                &format!("{name} --input tests --no-sanitizers"),
            )["warnings"];
            assert_has(&warnings.to_string(), warning);
        }
    }
}

#[test]
fn run_says_that_a_pass_depends_on_answers_sharing_a_line() {
    let workspace = Workspace::new();
    workspace.write("two.in", "2\n2 2\n$$\n..\n2 2\n$$\n..\n");
    let main = "int main() { int n; scanf(\"%d\", &n); while (n--) printf(\"0 \"); }";
    workspace.write("line.c", format!("#include <stdio.h>\n{main}"));
    let printed = workspace.run(0, "run --input two.in --program line.c");
    assert_has(
        &printed.err,
        "line.c: it does not print each answer on a line of its own",
    );
}

#[test]
fn characters_that_cannot_be_seen_are_shown_wherever_output_is_quoted() {
    let workspace = with_a_test();
    let both = r"printf '0\342\200\213\n'; printf 'a\0b' >&2";
    workspace.write("prints.sh", both);
    let report = workspace
        .run(1, "stress --input tests --shrink-time 0.01 -- sh prints.sh")
        .out;
    assert!(!report.contains(['\u{200b}', '\0']), "{report}");
    for part in [
        r"got 0\u{200b}",
        r"actual    0\u{200b}",
        r#"starting with "0\u{200b}""#,
        r"a\0b",
    ] {
        assert_has(&report.replace("\n          ", " "), part);
    }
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
        assert_has(&workspace.run(2, "judge tests right.c").err, cause);
        assert_has(&workspace.run(1, "validate tests").out, cause);
        let graded: Value =
            serde_json::from_str(&workspace.run(1, "grade tests --size 2 --json").out).unwrap();
        assert_has(
            graded["misread_answers"][0]["cause"].as_str().unwrap(),
            cause,
        );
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
    let rows = [
        "class/.hidden.c",
        "class/b/main.c",
        "class/invalid_cells.c",
        "class/late.c.txt",
    ];
    assert_eq!(workspace.column("marks/verdicts.csv", "program"), rows);
    assert_eq!(
        workspace.column("marks/verdicts.csv", "verdict"),
        ["pass", "pass", "pass", "inconclusive"]
    );
}

#[test]
fn a_test_is_used_or_else_the_command_does_not_exit_0() {
    let workspace = with_a_test();
    for name in ["invalid_cells.in", "extra.txt", "invalid_input/broken.in"] {
        workspace.write(&format!("tests/{name}"), ZERO);
    }
    assert_eq!(workspace.run(0, "validate tests").out.lines().count(), 3);
    for (name, reason) in [
        ("2.inp", "not named like an input"),
        (".old/2.in", "hidden"),
        ("2.ans", "has no input"),
    ] {
        workspace.write(&format!("tests/{name}"), ZERO);
        for command in [
            "validate tests",
            "judge tests right.c",
            "run --input tests",
            "stress --input tests -- echo 0",
        ] {
            assert_has(&workspace.run(2, command).err, reason);
        }
        std::fs::remove_file(workspace.path("tests").join(name)).unwrap();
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
        assert_has(
            &workspace.run(2, words).err,
            "a standard stream cannot be used here",
        );
    }
    assert_has(
        &workspace
            .shell(0, "cat tests/1.in | jailbreak judge - right.c")
            .out,
        "standard input",
    );
    assert_has(
        &workspace.shell(2, "jailbreak validate - - <tests/1.in").err,
        "named twice",
    );
    assert_eq!(workspace.read("-"), RIGHT_C);
}

#[test]
fn a_replay_works_after_input_from_a_descriptor_and_with_no_jailbreak_on_the_path() {
    let workspace = Workspace::new();
    workspace.write("open.in", "$$\n..\n");
    workspace.run(
        1,
        "stress --input open.in --shrink-time 300 --out first -- echo 77",
    );
    let piped =
        "stress --input /dev/stdin --shrink-time 0.01 -- /bin/echo 77 <first/counterexample.in";
    let report = workspace
        .shell(
            1,
            &format!("own=$(command -v jailbreak); PATH=; \"$own\" {piped}"),
        )
        .out;
    let replay = report.lines().last().unwrap();
    assert_has(
        &workspace.shell(1, &format!("PATH=; {replay}")).out,
        "got 77",
    );
}

#[test]
fn a_replay_has_the_compiler_flags_that_were_set_for_one_command() {
    let workspace = with_a_test();
    workspace.write("my lib/wrong.h", RIGHT_C.replace('0', "77"));
    workspace.write("a.c", "#include <wrong.h>");
    let stress = "CFLAGS=\"-I'my lib'\" jailbreak stress a.c --input tests --no-sanitizers --shrink-time 0.01";
    let report = workspace.shell(1, stress).out;
    assert_has(
        &workspace.shell(1, report.lines().last().unwrap()).out,
        "got 77",
    );
}

#[test]
fn a_wrong_answer_stands_if_the_users_flags_keep_an_empty_program_from_compiling() {
    let workspace = with_a_test();
    workspace.write("solve.c", "int solve() { return 7; }");
    workspace.write(
        "grader.c",
        "#include <stdio.h>\nint solve();\nint main() { printf(\"%d\", solve()); }",
    );
    assert_eq!(
        judged(
            &workspace,
            1,
            "CFLAGS=grader.c jailbreak judge tests solve.c"
        )["verdict"],
        "wrong-answer"
    );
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
    assert_has(
        &workspace.run(2, "judge tests right.c").err,
        "problem.yaml: the memory limit is \"256MB\"",
    );
    workspace.run(0, "judge tests right.c --time-limit 9 --memory-limit 256");
}
