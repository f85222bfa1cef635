//! `stress --fix` on another problem.

use serde_json::{Value, json};

use super::{SUM_C, summing};
use crate::workspace::{Workspace, assert_has};

/// [`SUM_C`] with these changes, as `a.c`.
fn write_changed(workspace: &Workspace, changes: &[(&str, &str)]) {
    let source = changes.iter().fold(SUM_C.to_owned(), |source, (old, new)| {
        source.replace(old, new)
    });
    assert_ne!(source, SUM_C);
    workspace.write("a.c", source);
}

#[track_caller]
fn failure(workspace: &Workspace, flags: &str) -> Value {
    let words = format!("a.c --reference ref.c --fix --out out --force {flags}");
    workspace.stress_json(1, &words)["failure"].take()
}

#[test]
fn each_step_of_a_patch_is_a_cause_with_its_line() {
    let workspace = summing();
    write_changed(
        &workspace,
        &[
            ("long long sum", "int sum"),
            ("a[i] < least", "a[i] < least && i < 3"),
        ],
    );

    let failure = failure(&workspace, "--spec in.spec");
    assert_eq!(failure["fix"]["lines"], json!([9, 12]), "{failure}");
    assert!(failure["fix"]["caveat"].is_null());
    let causes = failure["causes"].as_array().unwrap();
    let overflow = causes.iter().find(|cause| cause["line"] == 9).unwrap();
    assert_eq!(overflow["name"], "integer-overflow");
    assert!(causes.iter().any(|cause| cause["line"] == 12));

    workspace.shell(0, "patch a.c out/fix.patch");
    workspace.run(0, "stress a.c --reference ref.c --spec in.spec --time 0.2");
}

#[test]
fn a_patch_under_an_inferred_spec_says_that_its_evidence_is_weaker() {
    let workspace = summing();
    write_changed(&workspace, &[("sum = 0", "sum = 1")]);
    workspace.write("samples/1.in", "2\n3\n5 2 9\n2\n4 4\n");
    workspace.write("samples/2.in", "1\n4\n1 8 3 7\n");

    let failure = failure(&workspace, "--samples samples");
    assert_has(&failure["fix"]["caveat"].to_string(), "only inferred");
}

#[test]
fn with_no_way_to_make_new_inputs_no_patch_is_offered() {
    let workspace = summing();
    write_changed(&workspace, &[("sum = 0", "sum = 1")]);
    workspace.write("one.in", "1\n1\n5\n");
    assert_eq!(
        failure(&workspace, "--input one.in")["fix_outcome"],
        "unsupported"
    );
    assert_eq!(
        failure(&workspace, "--input one.in --spec in.spec")["fix_outcome"],
        "fixed"
    );
}

/// It prints one too many, and takes cubic time.
const SLOW_AND_WRONG_C: &str = r#"#include <stdio.h>
#define SPIN(n) for (volatile long long k = (long long)n * n * n; k > 0; k = k - 1)
int main(void) {
    int n;
    scanf("%d", &n);
    volatile int done = 0;
    SPIN(n) done = 1;
    printf("%d\n", done * n + 1);
}
"#;

#[test]
fn answers_that_are_mended_but_too_slow_are_reported_with_no_patch() {
    let workspace = Workspace::new();
    workspace.write("a.c", SLOW_AND_WRONG_C);
    workspace.write(
        "ref.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n); }",
    );
    workspace.write("in.spec", "N\nA[N]\n\n1 <= N <= 1e5\n1 <= A <= 9\n");

    let failure = failure(
        &workspace,
        "--spec in.spec --time-limit 0.5 --fix-time 5 --no-sanitizers",
    );
    assert_eq!(failure["fix_outcome"], "too-slow", "{failure}");
    assert_eq!(failure["causes"][0]["line"], 8);
    assert!(!workspace.exists("out/fix.patch"));
}
