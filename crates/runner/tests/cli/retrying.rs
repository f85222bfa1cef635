//! The loop of editing and trying again: the cache, the history and `--watch`.

use std::fs;

use crate::processes::{INTERRUPTED, assert_nothing_left, interrupt, wait_for_log};
use crate::workspace::{Workspace, assert_has, assert_lacks, finish};

/// A C program that prints the value of `expression`.
fn printing(expression: &str) -> String {
    PRINTS_ANSWER_C.replace("ANSWER", expression)
}

const PRINTS_ANSWER_C: &str = r#"#include <stdio.h>
int main() { printf("%d\n", ANSWER); }
"#;

const INCLUDES_ANSWER_C: &str = r#"#include <stdio.h>
#include <answer.h>
int main() { getchar(); printf("%d\n", ANSWER); }
"#;

const ANSWER_H: &str = "\
#ifndef ANSWER
#define ANSWER 0
#endif
";

/// A compiler that adds a byte to the file `builds` for each build of `a.c`.
const COUNTING_CC: &str = r#"case "$*" in
    *a.c*-xnone*) echo >>builds
esac
exec cc "$@"
"#;

/// Stresses `a.c`, and returns how often it has been built so far.
#[track_caller]
fn builds_after(workspace: &Workspace, status: i32, cflags: &str, flags: &[&str]) -> usize {
    let mut stress = workspace.command("stress a.c --input zero.in --no-sanitizers");
    stress.args(flags);
    stress.env("CC", "sh counting-cc");
    stress.env("CFLAGS", format!("-I'my lib' {cflags}"));
    finish(status, &mut stress);
    workspace.read("builds").len()
}

#[test]
fn a_build_is_reused_until_its_source_its_header_or_its_flags_change() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");
    workspace.write("a.c", INCLUDES_ANSWER_C);
    workspace.write("my lib/answer.h", ANSWER_H);
    workspace.write("counting-cc", COUNTING_CC);

    assert_eq!(builds_after(&workspace, 0, "", &[]), 1);
    assert_eq!(builds_after(&workspace, 0, "", &[]), 1);
    assert_eq!(builds_after(&workspace, 0, "", &["--no-cache"]), 2);
    assert_eq!(builds_after(&workspace, 1, "-DANSWER=1", &[]), 3);

    workspace.write("my lib/answer.h", "#define ANSWER 1");
    assert_eq!(builds_after(&workspace, 1, "", &[]), 4);
    assert_eq!(builds_after(&workspace, 1, "", &[]), 4);

    let damage_cache = "for file in $XDG_CACHE_HOME/jailbreak/*/files/solution; do : >$file; done";
    workspace.shell(0, damage_cache);
    assert_eq!(builds_after(&workspace, 1, "", &[]), 5);

    workspace.write("a.c", printing("0"));
    assert_eq!(builds_after(&workspace, 0, "", &[]), 6);

    // Nothing shows when a library changes, so such a build is never reused.
    assert_eq!(builds_after(&workspace, 0, "-lm", &[]), 7);
    assert_eq!(builds_after(&workspace, 0, "-lm", &[]), 8);
}

const OPTIONAL_HEADER_C: &str = r#"#include <stdio.h>
#if __has_include("lib/local.h")
#define ANSWER 1
#else
#define ANSWER 0
#endif
int main() { printf("%d\n", ANSWER); }
"#;

const SHADOWED_HEADER_C: &str = r#"#include <stdio.h>
#define ANSWER 0
#include "math.h"
int main() { printf("%d\n", ANSWER); }
"#;

#[test]
fn a_build_is_not_reused_once_a_header_appears_that_it_would_read() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");
    workspace.write("optional.c", OPTIONAL_HEADER_C);
    workspace.write("shadowed.c", SHADOWED_HEADER_C);

    let before = workspace.run(0, "judge zero.in optional.c shadowed.c");
    assert_has(&before.out, "2 of 2 programs passed");

    workspace.write("lib/local.h", "");
    workspace.write("math.h", "#undef ANSWER\n#define ANSWER 1\n");
    let after = workspace.run(1, "judge zero.in optional.c shadowed.c");
    assert_has(&after.out, "0 of 2 programs passed");
}

#[test]
fn an_earlier_counterexample_is_tried_first_unless_the_cache_is_off() {
    let workspace = Workspace::new();
    workspace.compile("programs/wrong/pocket.cpp", "wrong");
    let earlier = "in an earlier counterexample";

    let first = workspace.run(1, "stress wrong");
    assert_lacks(&first.out, earlier);

    let second = workspace.run(1, "stress wrong");
    assert_has(&second.out, earlier);

    let uncached = workspace.run(1, "stress wrong --no-cache");
    assert_lacks(&uncached.out, earlier);

    let other_sizes = workspace.run(1, "stress wrong --size 5-9");
    assert_lacks(&other_sizes.out, earlier);
}

#[test]
fn retrying_one_program_reuses_its_folder_unless_that_would_lose_something() {
    let workspace = Workspace::new();
    workspace.script("one", "read cases; echo 1");
    workspace.script("two", "read cases; echo 2");
    let folder_of = |words: &str| {
        let result = workspace.stress_json(1, &format!("{words} --shrink-time 0.01"));
        let path = result["failure"]["unshrunk"].as_str().unwrap();
        path.split('/').next().unwrap().to_owned()
    };

    assert_eq!(folder_of("one"), "jailbreak-stress-1");
    assert_eq!(folder_of("two"), "jailbreak-stress-2");
    assert_eq!(folder_of("one"), "jailbreak-stress-1");

    workspace.write("jailbreak-stress-1/counterexample.in", "my notes");
    assert_eq!(folder_of("one"), "jailbreak-stress-3");
    assert_eq!(
        workspace.read("jailbreak-stress-1/counterexample.in"),
        "my notes"
    );
}

#[test]
fn watch_survives_a_compile_error_and_follows_a_save_by_renaming() {
    let workspace = Workspace::new();
    workspace.write("zero.in", "$$\n..\n");
    workspace.write("a.c", printing("misspelt"));

    let log = fs::File::create(workspace.path("log")).unwrap();
    let words = "stress a.c --watch --input zero.in --no-sanitizers --out out";
    let mut command = workspace.command(words);
    command.stdout(log.try_clone().unwrap()).stderr(log);
    let mut watch = command.spawn().unwrap();
    wait_for_log(&workspace, "waiting for a.c", 1);

    workspace.write("a.c.new", printing("77"));
    fs::rename(workspace.path("a.c.new"), workspace.path("a.c")).unwrap();
    wait_for_log(&workspace, "waiting for a.c", 2);
    assert!(workspace.exists("out/counterexample.in"));

    workspace.write("a.c", printing("0"));
    wait_for_log(&workspace, "waiting for a.c", 3);

    interrupt(&watch);
    assert_eq!(watch.wait().unwrap().code(), Some(INTERRUPTED));

    let log = workspace.read("log");
    assert_has(&log, "misspelt");
    assert_has(&log, "got 77");
    assert_has(&log, "a.c passed");
    assert!(!workspace.exists("out/counterexample.in"));
    assert_nothing_left(&workspace);
}
