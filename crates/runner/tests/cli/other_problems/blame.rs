//! A fault in a part of the problem gives status 2, and is never the program's.

use super::{PARTS, WRONG, doubling, write_package, write_test};
use crate::workspace::{Workspace, assert_has, assert_lacks};

/// Stress tests the right program, and returns the error.
#[track_caller]
fn refusal(workspace: &Workspace, flags: &str) -> String {
    let words = format!("stress right --reference ref --generator gen --threads 1 {flags}");
    let printed = workspace.run(2, words.trim_end());
    assert_eq!(printed.out, "");
    printed.err
}

#[test]
fn a_reference_that_crashes_or_hangs_is_named_with_the_input() {
    let workspace = doubling();
    workspace.script("ref", "read n; [ $n = 14 ] && exit 9; echo $((2 * n))");
    let error = refusal(&workspace, "--out out");
    assert_has(
        &error,
        "the reference ref fails (exit status 9) on the input from gen with seed 2",
    );
    assert_has(&error, "saved as out/offending.in:\n  14\n");
    assert_eq!(
        workspace.list("out"),
        [".written-by-jailbreak", "offending.in"]
    );

    workspace.script("ref", "while :; do :; done");
    assert_has(
        &refusal(&workspace, "--reference-time 0.1"),
        "the reference ref times out",
    );
}

#[test]
fn a_reference_that_contradicts_a_sample_or_itself_is_named() {
    let workspace = doubling();
    write_test(&workspace, "samples/1", 3);
    workspace.script("ref", WRONG);
    let error = refusal(&workspace, "--samples samples");
    assert_has(&error, "the reference ref contradicts samples/1.ans");

    workspace.script("ref", "read n");
    assert_has(&refusal(&workspace, ""), "the reference ref prints nothing");

    workspace.script("ref", "echo -$$");
    assert_has(
        &refusal(&workspace, ""),
        "ref gives another answer each time",
    );
}

#[test]
fn a_generator_that_fails_or_repeats_itself_is_named() {
    let workspace = doubling();
    for (script, message) in [
        (
            "echo oops >&2; exit 1",
            "gen fails (exit status 1: oops) with seed 1",
        ),
        (
            "echo 5",
            "gen repeats itself: it prints the same input for every seed",
        ),
        (":", "gen prints nothing"),
        // The length of its log stands in for a clock.
        (
            "echo >>log; echo $((($(wc -l <log) + 8) / 10))",
            "as if it were seeded from the clock",
        ),
    ] {
        workspace.script("gen", script);
        assert_has(&refusal(&workspace, "--time 600"), message);
    }
}

#[test]
fn an_illegal_input_is_blamed_on_its_source_unless_the_validator_rejects_the_samples_too() {
    let workspace = doubling();
    workspace.script(
        "val",
        "read n; [ $n -lt 10 ] || { echo too large >&2; exit 1; }",
    );
    let error = refusal(&workspace, "--validator val");
    assert_has(
        &error,
        "the input from gen with seed 2 is not legal, or else the validator is wrong: val rejects it: too large",
    );

    workspace.write("mine.in", "33\n");
    assert_has(
        &refusal(&workspace, "--validator val --input mine.in"),
        "mine.in is not legal",
    );

    write_test(&workspace, "samples/1", 50);
    let error = refusal(&workspace, "--validator val --samples samples");
    assert_has(&error, "the validator seems to be wrong");
}

#[test]
fn a_checker_that_fails_or_rejects_the_reference_is_named() {
    let workspace = doubling();
    for (script, message) in [
        (
            "exit 1",
            "the checker check rejects the reference's own output",
        ),
        ("exit 3", "the checker check fails (exit status 3)"),
        ("kill -SEGV $$", "the checker check fails (SIGSEGV)"),
    ] {
        workspace.script("check", script);
        assert_has(&refusal(&workspace, "--checker check"), message);
    }
    workspace.script("check", "exit 0");
    let passed = workspace.run(0, &format!("stress wrong {PARTS} --checker check"));
    assert_has(&passed.err, "check accepts nonsense");
}

#[test]
fn a_checker_rejects_by_an_assertion_but_not_by_any_other_exception() {
    let workspace = doubling();
    let check = "import sys\nassert int(open(sys.argv[2]).read()) == int(open(sys.argv[3]).read())";
    workspace.write("check.py", check);
    write_test(&workspace, "tests/1", 3);
    workspace.script("real", "echo 6.0");
    let result = workspace
        .run(1, "judge tests wrong real --checker check.py --json")
        .json();
    assert_eq!(result["programs"][0]["verdict"], "wrong-answer");
    assert_eq!(result["programs"][1]["verdict"], "inconclusive");
}

#[test]
fn accepted_solutions_that_disagree_may_need_a_checker() {
    let workspace = doubling();
    write_package(&workspace, "limits: {time_limit: 9}");
    workspace.script("pkg/submissions/accepted/b.sh", WRONG);
    let printed = workspace.run(2, "stress wrong --problem pkg");
    assert_has(&printed.err, "two accepted solutions");
    assert_has(&printed.err, "may need a checker");
    assert_lacks(&printed.err, "but jailbreak-stress");
}

#[test]
fn a_limit_that_the_jury_exceeds_here_blames_nobody() {
    let workspace = doubling();
    write_package(&workspace, "limits: {time_limit: 0.05}");
    let slow =
        "read n; i=0; while [ $n = 6 -a $i -lt 200000 ]; do i=$((i + 1)); done; echo $((2 * n))";
    workspace.script("slow", slow);
    workspace.run(1, "stress slow --problem pkg");

    workspace.script("pkg/submissions/accepted/a.sh", slow);
    assert_has(
        &workspace.run(2, "stress slow --problem pkg").err,
        "raise --time-limit",
    );
}

#[test]
fn a_package_test_that_is_illegal_blames_nobody() {
    let workspace = doubling();
    write_package(&workspace, "limits: {time_limit: 9}");
    workspace.script(
        "pkg/input_validators/v.sh",
        "read n; [ $n -le $1 ] && exit 42; exit 43",
    );
    workspace.write("pkg/data/testdata.yaml", "input_validator_flags: 6");
    workspace.write("pkg/data/secret/testdata.yaml", "input_validator_flags: 5");
    assert_has(
        &workspace.run(2, "stress wrong --problem pkg").err,
        "2.in is not legal",
    );
    workspace.run(0, "stress right --problem pkg --time 0.001");

    workspace.shell(0, "rm pkg/data/secret/testdata.yaml");
    workspace.run(1, "stress wrong --problem pkg");
}
