//! The tests that `dataset` chooses.

use super::{PARTS, adding, arrays, contents, summing};
use crate::workspace::assert_has;

#[test]
fn a_set_has_the_samples_every_bound_and_the_same_bytes_each_time() {
    let workspace = summing();
    for out in ["first", "second"] {
        workspace.run(0, &format!("dataset {PARTS} --samples samples --out {out}"));
    }
    assert_eq!(
        contents(&workspace, "first"),
        contents(&workspace, "second")
    );
    let arrays = arrays(&workspace, "first");
    assert!(arrays.len() <= 40);
    for expected in [vec![1, 9], vec![1], vec![1_000_000_000; 300]] {
        assert!(arrays.contains(&expected), "{expected:?}");
    }
    assert!(
        arrays
            .iter()
            .any(|array| array.len() == 300 && array.is_sorted_by(|a, b| a > b))
    );

    // The set says what it is for, so these need no spec.
    workspace.run(0, "validate first");
    workspace.run(0, "grade first --reference ref --mutants 0");
    workspace.run(0, "judge first ref");
}

#[test]
fn a_wrong_program_gets_a_test_which_minimizing_keeps() {
    let workspace = summing();
    workspace.script("rare", &adding("$i + (NF == 7 && $1 < $7)"));
    let printed = workspace.run(
        0,
        &format!("dataset {PARTS} --program rare --time 600 --minimize --out tests"),
    );
    assert_has(&printed.out, "rare fails 1 test");
    assert!(arrays(&workspace, "tests").len() <= 8);
    workspace.run(0, "grade tests --reference ref --mutants 0 --program rare");

    let printed = workspace.run(
        1,
        &format!("dataset {PARTS} --accepted rare --samples tests --out more"),
    );
    assert_has(&printed.out, "rare fails");
}

#[test]
fn each_group_keeps_to_its_constraints_and_earns_its_points() {
    let workspace = summing();
    workspace.run(
        0,
        &format!("dataset {PARTS} --groups groups.toml --out tests"),
    );
    let small = arrays(&workspace, "tests/small");
    assert!(small.contains(&vec![9; 3]));
    assert!(
        small
            .iter()
            .all(|array| array.len() <= 3 && array.iter().all(|&value| value <= 9))
    );

    workspace.script("digits", &adding("$i % 10"));
    for flags in ["--json", "--json --groups groups.toml"] {
        let marks = workspace
            .run(1, &format!("judge tests digits {flags}"))
            .json();
        assert_eq!(marks["programs"][0]["points"], 30.0);
    }
    workspace.write("tests/small/extra.in", "1\n10\n");
    assert_has(
        &workspace.run(1, "validate tests").out,
        "`A <= 9` does not hold",
    );
}

#[test]
fn a_wrong_program_loses_every_group_that_allows_a_test_which_it_fails() {
    let workspace = summing();
    workspace.script("nines", &adding("$i + ($0 == \"9 9 9\")"));
    workspace.run(
        0,
        &format!("dataset {PARTS} --groups groups.toml --program nines --out tests"),
    );
    let marks = workspace.run(1, "judge tests nines --json").json();
    assert_eq!(marks["programs"][0]["points"], 0.0);
}

#[test]
fn a_generator_alone_makes_a_set() {
    let workspace = summing();
    workspace.script("gen", "echo 1; echo $(($1 % 1000 + 1))");
    workspace.run(
        0,
        "dataset --generator gen --reference ref --mutants 0 --out tests",
    );
    assert!(arrays(&workspace, "tests").len() >= 20);
}

#[test]
fn a_set_without_the_largest_inputs_is_not_a_success() {
    let workspace = summing();
    workspace.script(
        "brute",
        "read n; [ $n -lt 200 ] || while :; do :; done; echo $n",
    );
    let flags = "--spec input.spec --reference brute --reference-time 0.2 --mutants 0";
    let printed = workspace.run(2, &format!("dataset {flags} --out tests"));
    assert_has(
        &printed.err,
        "left out, because the reference brute times out",
    );
    assert_has(&printed.out, "The search found no test with N = 300");

    workspace.script("short", "read n; [ $n -lt 200 ]");
    let printed = workspace.run(2, &format!("dataset {PARTS} --validator short --out other"));
    assert_has(&printed.err, "because the validators reject them");
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let workspace = summing();
    workspace.script("fickle", "echo $$");
    workspace.script("shallow", "read n; [ $n -lt 200 ] && echo 1");
    for (name, constraints) in [
        ("typo", "'M <= 3'"),
        ("empty", "'N >= 301'"),
        ("number", "3"),
        ("wide", "'1 <= N <= 3000'"),
    ] {
        let group = format!("[[group]]\nname = 'a'\npoints = 1\nconstraints = {constraints}\n");
        workspace.write(&format!("{name}.toml"), group);
    }
    for (flags, cause) in [
        (
            "--reference ref --groups typo.toml",
            "typo.toml: line 4: in `M <= 3`",
        ),
        ("--reference ref --groups empty.toml", "empty.toml: line 4"),
        (
            "--reference ref --groups number.toml",
            "a string, or a list of strings",
        ),
        (
            "--reference ref --groups wide.toml",
            "the problem allows N only up to 300",
        ),
        ("--reference shallow", "the reference shallow fails"),
        ("--reference fickle", "gives another answer each time"),
        (
            "--reference ref --checker ref --format icpc",
            "cannot go in the package",
        ),
        ("--seed 1", "name a right solution with --reference"),
    ] {
        let printed = workspace.run(2, &format!("dataset --spec input.spec {flags} --out tests"));
        assert_has(&printed.err, cause);
        assert!(!workspace.exists("tests"), "{flags}");
    }
}
