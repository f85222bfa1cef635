//! `stress --fix`.

use std::fs;

use serde_json::json;

use crate::processes::{assert_nothing_left, is_installed};
use crate::workspace::{Workspace, assert_has, data};

/// Limits that only keep a broken test from hanging.
const FLAGS: &str = "--fix --fix-time 600 --time-limit 60 --shrink-time 0.5 --out out";

/// A comment in EUC-KR, which is not valid UTF-8.
const KOREAN_COMMENT: &[u8] = b"// \xb0\xa1\r\n";

#[test]
fn a_patch_of_two_edits_applies_and_keeps_the_encoding_and_the_line_endings() {
    let workspace = Workspace::new();
    let source = fs::read_to_string(data("programs/wrong/pocket.cpp"))
        .unwrap()
        .replace(
            "        printf(",
            "        puts(\"here\");\n        printf(",
        )
        .replace('\n', "\r\n");
    let original = [KOREAN_COMMENT, source.as_bytes()].concat();
    workspace.write("my.cpp", &original);

    let result = workspace.stress_json(1, &format!("my.cpp {FLAGS}"));
    let fix = &result["failure"]["fix"];
    assert_eq!(fix["lines"], json!([38, 39]), "{fix}");
    assert_eq!(fs::read(workspace.path("my.cpp")).unwrap(), original);
    assert_nothing_left(&workspace);

    workspace.shell(0, "patch my.cpp out/fix.patch");
    let patched = fs::read(workspace.path("my.cpp")).unwrap();
    assert!(patched.starts_with(KOREAN_COMMENT));
    let mut lines = patched.split_inclusive(|&byte| byte == b'\n');
    assert!(lines.all(|line| line.ends_with(b"\r\n")));

    let again = "stress my.cpp --time 0.1 --size 2-9 --no-sanitizers --out out --force";
    workspace.run(0, again);
    assert!(!workspace.exists("out/fix.patch"));
}

/// It takes its answers from a right program, so that the full test of a patch
/// is quick.
const NEVER_ZERO: &str = "\
import subprocess
for answer in subprocess.check_output('RIGHT').split():
    print(max(int(answer), 1))
";

#[test]
fn a_slip_in_python_is_undone_through_a_link() {
    if !is_installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "right");
    let right = workspace.path("right");
    let source = NEVER_ZERO.replace("RIGHT", right.to_str().unwrap());
    workspace.write("real.py", source);
    workspace.shell(0, "ln -s real.py my.py");
    workspace.write("zero.in", "$$\n..\n");

    let printed = workspace.run(1, &format!("stress my.py --input zero.in {FLAGS}"));
    assert_has(&printed.out, "+       print(max(int(answer), 0))");

    workspace.shell(0, printed.line_after("To apply it: "));
    assert_has(&workspace.read("real.py"), "print(max(int(answer), 0))");
}

const ALWAYS_ONE_C: &str = r#"#include <stdio.h>
int main() { getchar(); printf("%d\n", 1); }
"#;

#[test]
fn an_edit_that_only_suits_the_counterexample_is_not_offered() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");
    workspace.write("a.c", ALWAYS_ONE_C);

    let words = format!("a.c --input zero.in --no-sanitizers {FLAGS}");
    let result = workspace.stress_json(1, &words);
    assert!(result["failure"]["fix"].is_null());
    assert_eq!(result["failure"]["fix_outcome"], "not-found");
    assert!(!workspace.exists("out/fix.patch"));
}

#[test]
fn an_edit_that_leaves_only_an_explained_mistake_is_a_cause_but_no_patch() {
    let workspace = Workspace::new();
    workspace.fetch_edited("programs/right/levels.c", "a.c", "-1, 1};", "-1, -1};");
    // No small edit moves the subtraction back in front of the comparison.
    workspace.edit("a.c", " - 2 * (grid[cell] == '#');", ";");
    workspace.edit(
        "a.c",
        "best = total;",
        "best = grid[cell] == '#' ? total - 2 : total;",
    );
    workspace.write("left.in", "****\n#$$*\n****\n");

    let words = "a.c --input left.in --no-sanitizers --fix --fix-time 6 --out out";
    let failure = &workspace.stress_json(1, words)["failure"];
    assert_eq!(failure["fix_outcome"], "not-found");
    assert_eq!(failure["causes"][0]["line"], 10, "{failure}");
    assert_eq!(failure["causes"][1]["name"], "meeting-place");
}

#[test]
fn a_command_with_no_source_cannot_be_fixed() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");

    let printed = workspace.run(1, "stress --fix --input zero.in -- echo 1");
    assert_has(&printed.out, "it needs source in C, C++, Java or Python");
}
