//! The causes that only a real process shows, and the messages of builds.

use crate::stressing::json;
use crate::{Workspace, assert_has, finish, is_installed};

const PYTHON: &str = "programs/right/zero_one.py";
const CPP: &str = "programs/wrong/pocket.cpp";

/// The name and the line of the first cause on `input`.
#[track_caller]
fn cause(workspace: &Workspace, program: &str, input: &str) -> (String, Option<u64>) {
    workspace.write("given.in", input);
    let result = json(
        workspace,
        1,
        &format!("{program} --input given.in --shrink-time 0.01 --out out --force"),
    );
    let cause = &result["failure"]["causes"][0];
    (
        cause["name"].as_str().unwrap_or("unknown").into(),
        cause["line"].as_u64(),
    )
}

#[test]
fn everyday_causes_are_named_with_their_lines() {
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
        if is_installed("python3") {
            workspace.fetch_edited(PYTHON, "my.py", &[(old, new)]);
            assert_eq!(cause(&workspace, "my.py", "$$\n..\n"), (name.into(), line));
        }
    }
}

#[test]
fn an_endless_recursion_in_native_code_is_told_from_a_lack_of_memory() {
    let workspace = Workspace::new();
    let main = "int main() { int cases; scanf(\"%d\", &cases); f(cases); }";
    workspace.write(
        "deep.c",
        format!(
            "#include <stdio.h>\nvoid f(int n) {{ volatile int a[99]; a[0] = n; f(n); a[1] = n; }}\n{main}"
        ),
    );
    workspace.write("heap.c", format!("#include <stdio.h>\n#include <stdlib.h>\nvoid f(int n) {{ for (;;) *(volatile int *)malloc(999) = n; }}\n{main}"));
    assert_eq!(
        cause(
            &workspace,
            "deep.c --no-sanitizers --time-limit 60",
            "$$\n..\n"
        )
        .0,
        "stack-overflow"
    );
    assert_eq!(
        cause(
            &workspace,
            "heap.c --no-sanitizers --time-limit 60",
            "$$\n..\n"
        )
        .0,
        "endless-loop"
    );

    // This is the hard limit of macOS.
    let with_64_megabytes = |name: &str| {
        let stress =
            format!("jailbreak stress {name} --input tiny.in --no-sanitizers --time-limit 60");
        workspace
            .shell(
                1,
                &format!("ulimit -s 65520 && {stress} --shrink-time 0.01"),
            )
            .out
    };
    workspace.write("tiny.in", "$$\n..\n");
    assert_has(&with_64_megabytes("deep.c"), "overflows the stack");
    if is_installed("node") {
        workspace.write("deep.js", "function f() { f(); }\nf();\n");
        assert_has(&with_64_megabytes("deep.js"), "Maximum call stack size");
    }
}

#[test]
fn a_finding_that_also_occurs_on_passing_inputs_is_not_the_cause() {
    let workspace = Workspace::new();
    workspace.fetch_edited(
        CPP,
        "my.cpp",
        &[(
            "int main() {",
            "int main() { volatile int most = 2147483647; most = most + 1;",
        )],
    );
    assert_eq!(
        cause(&workspace, "my.cpp", "$*$\n*.*\n***\n"),
        ("unreached-minus-one".into(), Some(37))
    );
    let failure = &json(&workspace, 1, "my.cpp --input given.in --out out --force")["failure"];
    assert!(failure["sanitizer"].is_null());
    assert_has(
        &failure["observations"].to_string(),
        "may be unrelated, since it also occurs on inputs that pass",
    );
}

#[test]
fn each_further_language_runs_and_gives_the_line_of_an_exception() {
    for (tool, file, source) in [
        (
            "node",
            "a.js",
            "const [cases] = require('fs').readFileSync(0, 'utf8');\nif (cases != 1) null.a;\nconsole.log(0);",
        ),
        (
            "pypy3",
            "a.py",
            "#!/usr/bin/env pypy3\nimport __pypy__; print([0][int(input()) - 1])",
        ),
        (
            "go",
            "a_test.go",
            "package main; import \"fmt\"\nfunc main() { n := 0; fmt.Scan(&n); fmt.Println([]int{0}[n-1]) }",
        ),
        (
            "kotlinc",
            "a.kt",
            "fun main(arguments: Array<String>) {\nprintln(listOf(0, 0)[readLine()!!.toInt() * 2 - 2]) }",
        ),
    ] {
        if is_installed(tool) {
            let workspace = Workspace::new();
            workspace.write(file, source);
            workspace.write("one.in", "$$\n..\n");
            // Go would otherwise compile its library again, into the
            // workspace's cache.
            let mut first = workspace.command(&format!("stress {file} --input one.in"));
            finish(
                0,
                first.env("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go")),
            );
            assert_eq!(
                cause(&workspace, file, "2 2\n$$\n..\n2 2\n$$\n..\n").1,
                Some(2),
                "{file}"
            );
        }
    }
}

#[test]
fn a_build_that_fails_says_why_in_few_lines() {
    let workspace = Workspace::new();
    let error = |name: &str, source: &[u8]| {
        workspace.write(name, source);
        workspace
            .run(2, &format!("stress {name} --no-sanitizers"))
            .err
    };
    let many = error(
        "a.c",
        format!("int main() {{\n{}}}", "int 1;\n".repeat(50)).as_bytes(),
    );
    assert_eq!(many.matches(" error: ").count(), 3, "{many}");
    let newer = error(
        "a.cpp",
        b"template <class T> concept Any = true;\nint main() { return misspelt; }",
    );
    assert!(
        newer.contains("misspelt") && !newer.contains("concept"),
        "{newer}"
    );
    assert_has(&error("a.cpp", b"\xff\xfei\0n\0t\0"), "UTF-16");
    assert_has(
        &finish(2, workspace.command("stress a.c").env("PATH", "")).err,
        "install GCC or Clang",
    );
    if is_installed("python3") {
        assert_has(
            &error("a.py", b"print(0)\n# \xb0\xa1\n"),
            "line 2 is in an encoding",
        );
    }
}

#[test]
fn pasted_answers_are_checked_and_the_tables_show_the_working() {
    let workspace = Workspace::new();
    workspace.write("pasted.txt", "1\n3 6\n**#***\n*$##$*\n******\n\n2\n");
    let printed = workspace.run(0, "solve pasted.txt --tables");
    assert_has(&printed.err, "case 1 is 2, but the right one is 3");
    assert_has(&printed.out, "0 * 2[2]3 3 * 0      2 * 0[1]2 2 * 2");
    assert_has(
        &printed.out,
        "at row 2, column 3: 2 + 1 + 2 - 2 (a door) = 3",
    );
    assert_has(
        &workspace.run(0, "stress --input pasted.txt -- echo 3").err,
        "the right one is 3",
    );
}
