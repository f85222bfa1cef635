//! `stress --fix`.

use std::fs;

use crate::stressing::{assert_nothing_left, json};
use crate::{Workspace, assert_has, data, is_installed};

/// Limits that only keep a broken test from hanging.
const FLAGS: &str = "--fix --fix-time 600 --time-limit 60 --shrink-time 0.5 --out out";

#[test]
fn a_patch_of_two_edits_applies_and_keeps_the_encoding_and_the_line_endings() {
    let workspace = Workspace::new();
    let text = fs::read_to_string(data("programs/wrong/pocket.cpp"))
        .unwrap()
        .replace(
            "        printf(",
            "        puts(\"here\");\n        printf(",
        );
    let original = [
        &b"// \xb0\xa1\r\n"[..],
        text.replace('\n', "\r\n").as_bytes(),
    ]
    .concat();
    workspace.write("my.cpp", &original);
    let fix = &json(&workspace, 1, &format!("my.cpp {FLAGS}"))["failure"]["fix"];
    assert_eq!(fix["lines"], serde_json::json!([38, 39]), "{fix}");
    assert_eq!(fs::read(workspace.path("my.cpp")).unwrap(), original);
    assert_nothing_left(&workspace);

    workspace.shell(0, "patch my.cpp out/fix.patch");
    let patched = fs::read(workspace.path("my.cpp")).unwrap();
    assert!(
        patched.starts_with(b"// \xb0\xa1\r\n")
            && patched
                .split_inclusive(|&byte| byte == b'\n')
                .all(|line| line.ends_with(b"\r\n"))
    );
    workspace.run(
        0,
        "stress my.cpp --time 0.1 --size 2-9 --no-sanitizers --out out --force",
    );
    assert!(!workspace.path("out/fix.patch").exists());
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
    workspace.write(
        "real.py",
        NEVER_ZERO.replace("RIGHT", right.to_str().unwrap()),
    );
    workspace.shell(0, "ln -s real.py my.py");
    let printed = workspace.run(1, &format!("stress my.py {FLAGS}")).out;
    assert_has(&printed, "+       print(max(int(answer), 0))");

    let mut lines = printed.lines();
    let apply = lines.find_map(|line| line.strip_prefix("To apply it: "));
    workspace.shell(0, apply.unwrap());
    assert_has(&workspace.read("real.py"), "print(max(int(answer), 0))");
}

#[test]
fn an_edit_that_only_suits_the_counterexample_is_not_offered() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");
    workspace.write(
        "a.c",
        "#include <stdio.h>\nint main() { getchar(); printf(\"%d\\n\", 1); }",
    );
    let failure = &json(
        &workspace,
        1,
        &format!("a.c --input zero.in --no-sanitizers {FLAGS}"),
    )["failure"];
    assert!(failure["fix"].is_null() && failure["fix_outcome"] == "not-found");
    assert!(!workspace.path("out/fix.patch").exists());
    assert_has(
        &workspace
            .run(1, "stress --fix --input zero.in -- echo 1")
            .out,
        "it needs source in C, C++, Java or Python",
    );
}
