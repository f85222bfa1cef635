//! The loop of editing and trying again: the cache, the history and `--watch`.

use std::fs;
use std::process::Stdio;

use crate::stressing::assert_nothing_left;
use crate::{Workspace, assert_has, finish, interrupt, wait_until};

#[test]
fn a_build_is_reused_until_its_source_its_header_or_its_flags_change() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");
    workspace.write(
        "a.c",
        "#include <stdio.h>\n#include <answer.h>\nint main() { printf(\"%d\\n\", ANSWER); }",
    );
    workspace.write(
        "my lib/answer.h",
        "#ifndef ANSWER\n#define ANSWER 0\n#endif",
    );
    workspace.write(
        "counting-cc",
        "case \"$*\" in *a.c*-xnone*) echo >>builds; esac; exec cc \"$@\"",
    );
    let builds_after = |status, flags: &str, more: &str| {
        let mut command =
            workspace.command(format!("stress a.c --input zero.in --no-sanitizers {more}").trim());
        finish(
            status,
            command
                .env("CC", "sh counting-cc")
                .env("CFLAGS", format!("-I'my lib' {flags}")),
        );
        workspace.read("builds").len()
    };
    assert_eq!(
        [
            builds_after(0, "", ""),
            builds_after(0, "", ""),
            builds_after(0, "", "--no-cache")
        ],
        [1, 1, 2]
    );
    assert_eq!(builds_after(1, "-DANSWER=1", ""), 3);
    workspace.write("my lib/answer.h", "#define ANSWER 1");
    assert_eq!([builds_after(1, "", ""), builds_after(1, "", "")], [4, 4]);
    workspace.shell(
        0,
        "for file in $XDG_CACHE_HOME/jailbreak/*/files/solution; do : >$file; done",
    );
    assert_eq!(builds_after(1, "", ""), 5);
    workspace.write("a.c", "#include <stdio.h>\nint main() { puts(\"0\"); }");
    assert_eq!(builds_after(0, "", ""), 6);
    // Nothing shows when a library changes.
    assert_eq!(
        [builds_after(0, "-lm", ""), builds_after(0, "-lm", "")],
        [7, 8]
    );
}

#[test]
fn a_build_is_not_reused_once_a_header_appears_that_it_would_read() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");
    let main = "int main() { printf(\"%d\\n\", ANSWER); }";
    let optional =
        "#if __has_include(\"lib/local.h\")\n#define ANSWER 1\n#else\n#define ANSWER 0\n#endif";
    workspace.write(
        "optional.c",
        format!("#include <stdio.h>\n{optional}\n{main}"),
    );
    workspace.write(
        "shadowed.c",
        format!("#include <stdio.h>\n#define ANSWER 0\n#include \"math.h\"\n{main}"),
    );
    assert_has(
        &workspace.run(0, "judge zero.in optional.c shadowed.c").out,
        "2 of 2 programs passed",
    );
    workspace.write("lib/local.h", "");
    workspace.write("math.h", "#undef ANSWER\n#define ANSWER 1\n");
    assert_has(
        &workspace.run(1, "judge zero.in optional.c shadowed.c").out,
        "0 of 2 programs passed",
    );
}

#[test]
fn an_earlier_counterexample_is_tried_first_unless_the_cache_is_off() {
    let workspace = Workspace::new();
    workspace.compile("programs/wrong/pocket.cpp", "wrong");
    let is_earlier = |flags: &str| {
        workspace
            .run(1, &format!("stress wrong{flags}"))
            .out
            .contains("in an earlier counterexample")
    };
    assert_eq!(
        ["", "", " --no-cache", " --size 5-9"].map(is_earlier),
        [false, true, false, false]
    );
}

#[test]
fn watch_survives_a_compile_error_and_follows_a_save_by_renaming() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");
    let source =
        |answer: &str| format!("#include <stdio.h>\nint main() {{ printf(\"%d\\n\", {answer}); }}");
    workspace.write("a.c", source("misspelt"));
    let log = fs::File::create(workspace.path("log")).unwrap();
    let mut command =
        workspace.command("stress a.c --watch --input zero.in --no-sanitizers --out out");
    let mut child = command
        .stdout(log.try_clone().unwrap())
        .stderr(Stdio::from(log))
        .spawn()
        .unwrap();
    let wait_for = |tests: usize| {
        wait_until(|| workspace.read("log").matches("waiting for a.c").count() == tests);
    };
    wait_for(1);
    workspace.write("a.c.new", source("77"));
    fs::rename(workspace.path("a.c.new"), workspace.path("a.c")).unwrap();
    wait_for(2);
    assert!(workspace.path("out/counterexample.in").exists());
    workspace.write("a.c", source("0"));
    wait_for(3);
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    for part in ["misspelt", "got 77", "a.c passed"] {
        assert_has(&workspace.read("log"), part);
    }
    assert!(!workspace.path("out/counterexample.in").exists());
    assert_nothing_left(&workspace);
}
