//! The causes that do not depend on the problem.

use super::{doubling, write_test};
use crate::workspace::Workspace;

/// The name of the first cause that `stress` gives for `program`.
#[track_caller]
fn cause(workspace: &Workspace, program: &str, flags: &str) -> String {
    let words =
        format!("{program} --reference ref --generator gen --time 0.2 --shrink-time 0.001 {flags}");
    let result = workspace.stress_json(1, words.trim_end());
    let name = &result["failure"]["causes"][0]["name"];
    name.as_str().unwrap_or("unknown").into()
}

#[test]
fn mistakes_with_input_and_output_are_named() {
    let workspace = doubling();
    write_test(&workspace, "samples/1", 1);
    for (script, name) in [
        ("read n; echo debug: $n; echo $((2 * n))", "extra-output"),
        ("read n", "no-output"),
        ("read n; echo $((2 * n)) >&2", "answers-on-standard-error"),
        ("read n; echo $((2 * n)); exit 1", "exit-status"),
        ("read n; echo $((n % 3 ? 2 * n : 1))", "unknown"),
    ] {
        workspace.script("a", script);
        assert_eq!(
            cause(&workspace, "a", "--samples samples --no-cache"),
            name,
            "{script}"
        );
    }
}

#[test]
fn a_missing_branch_is_not_taken_for_a_mistake_with_output() {
    let workspace = doubling();
    workspace.script("ref", "read n; [ $((n % 2)) = 0 ] && echo YES || echo NO");
    for script in [
        "read n; [ $((n % 2)) = 0 ] && echo YES; echo NO",
        "read n; [ $((n % 2)) = 1 ] || echo YES",
    ] {
        workspace.script("a", script);
        assert_eq!(cause(&workspace, "a", "--no-cache"), "unknown", "{script}");
    }
}

#[test]
fn errors_of_a_runtime_are_named() {
    let workspace = doubling();
    for (source, name) in [
        ("print(2 * int(open('in.txt').read()))", "local-file"),
        ("print([][int(input())])", "uncaught-error"),
        ("def f(n): return f(n)\nf(input())", "stack-overflow"),
    ] {
        workspace.write("a.py", source);
        workspace.write("1.in", "1\n");
        assert_eq!(cause(&workspace, "a.py", "--input 1.in"), name, "{source}");
    }
}

#[test]
fn the_sanitizers_find_what_passes_by_luck() {
    let workspace = doubling();
    let source = r#"#include <stdio.h>
        int main(void) { int n; scanf("%d", &n); volatile int big = n * 1000000000; printf("%d\n", 2 * n); }"#;
    workspace.write("a.c", source);
    assert_eq!(cause(&workspace, "a.c", ""), "undefined-behaviour");
}
