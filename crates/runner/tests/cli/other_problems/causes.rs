//! The causes that do not depend on the problem.

use super::{SUM_C, doubling, summing, write_test};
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
    assert_eq!(cause(&workspace, "a.c", ""), "integer-overflow");
}

/// The name and the line of the first cause for [`SUM_C`] with one change.
#[track_caller]
fn cause_with(workspace: &Workspace, old: &str, new: &str) -> (String, Option<u64>) {
    assert!(SUM_C.contains(old));
    workspace.write("a.c", SUM_C.replace(old, new));
    let result = workspace.stress_json(1, "a.c --reference ref.c --spec in.spec --no-cache");
    let cause = &result["failure"]["causes"][0];
    (
        cause["name"].as_str().unwrap_or("unknown").into(),
        cause["line"].as_u64(),
    )
}

#[test]
fn a_lack_of_room_is_shown_by_editing_the_source() {
    let workspace = summing();
    for (old, new, name, line) in [
        ("long long sum = 0", "int sum = 0", "integer-overflow", 9),
        ("long long sum = 0", "float sum = 0", "lost-precision", 9),
        ("a[60]", "a[40]", "array-too-small", 2),
        ("least = 2e9", "least = 1e6", "infinity-too-small", 8),
    ] {
        assert_eq!(
            cause_with(&workspace, old, new),
            (name.into(), Some(line)),
            "{new}"
        );
    }
}

#[test]
fn a_mistake_with_cases_is_shown_by_changing_the_input() {
    let workspace = summing();
    for (old, new, name) in [
        (
            "long long sum = 0",
            "static long long sum = 0",
            "stale-state",
        ),
        ("sum += a[i];", "sum += n > 1 ? a[i] : 0;", "special-case"),
        (
            "sum += a[i];",
            "sum += i && a[i] == a[i - 1] ? 0 : a[i];",
            "special-case",
        ),
        ("sum += a[i];", "sum += a[i] + (a[i] % 7 == 3);", "unknown"),
    ] {
        assert_eq!(cause_with(&workspace, old, new).0, name, "{new}");
    }
}

#[test]
fn a_read_past_the_end_is_named() {
    let workspace = doubling();
    workspace.write("a.py", "n = int(input())\ninput()\nprint(2 * n)");
    assert_eq!(cause(&workspace, "a.py", ""), "reads-past-end");
}
