//! `grade` with mutants and bounds.

use super::{PARTS, summing};
use crate::workspace::{assert_has, assert_lacks};

const WITH_MUTANTS: &str = "--spec input.spec --reference sum.cpp --mutants 30 --mutant-time 600";

#[test]
fn a_missed_mutant_is_shown_with_an_input_that_fails_it() {
    let workspace = summing();
    let graded = workspace
        .run(1, &format!("grade samples {WITH_MUTANTS} --json"))
        .json();
    let mutants = graded["faults"].as_array().unwrap();
    assert!(mutants.iter().any(|mutant| mutant["caught"] == true));
    let narrow = mutants
        .iter()
        .find(|mutant| mutant["description"] == "- long long total = 0;\n+ int total = 0;")
        .unwrap();
    assert_eq!(
        (&narrow["caught"], &narrow["line"]),
        (&false.into(), &7.into())
    );
    let input = narrow["input"].as_str().unwrap();
    assert!(input.starts_with("3\n"), "{input}");

    workspace.write("more/1.in", input);
    let printed = workspace.run(1, &format!("grade samples more {WITH_MUTANTS}"));
    assert_lacks(&printed.out, "+ int total");
    assert_has(&printed.out, "not reached: N = 300\n");
    assert_lacks(&printed.out, "not reached: A = 1\n");
}

#[test]
fn a_dataset_misses_no_mutant() {
    let workspace = summing();
    // Mutants of this line fail only on an input that no style gives.
    let special_case = "total = 0;\n    if (n == 4 && values[0] > values[3]) total = 0;";
    workspace.edit("sum.cpp", "total = 0;", special_case);
    let flags = WITH_MUTANTS.replace("30", "80");
    workspace.run(0, &format!("dataset {flags} --minimize --out tests"));
    assert_has(
        &workspace.read("tests/manifest.json"),
        "fails sum.cpp with line 8 changed",
    );
    let printed = workspace.run(0, &format!("grade tests {flags}"));
    assert_has(
        &printed.out,
        "mutants and 4 of 4 bounds. Its answers are right",
    );
}

#[test]
fn a_wrong_answer_file_and_an_illegal_test_catch_nothing() {
    let workspace = summing();
    workspace.write("tests/wrong.in", "1\n1\n");
    workspace.write("tests/wrong.ans", "2\n");
    workspace.write("tests/illegal.in", "2\n0 1000000000\n");
    let printed = workspace.run(1, &format!("grade tests {PARTS} --program ref"));
    assert_has(
        &printed.out,
        "tests/wrong.ans: the reference contradicts it",
    );
    assert_has(&printed.out, "0 of 4 bounds and 0 of 1 program");
    assert_has(
        &printed.err,
        "tests/illegal.in: skipped it, since input.spec rejects it",
    );
}

#[test]
fn a_set_does_not_pass_for_lack_of_mutants() {
    let workspace = summing();
    workspace.run(0, &format!("dataset {PARTS} --out tests"));
    let printed = workspace.run(2, "grade tests --reference ref");
    assert_has(
        &printed.err,
        "no mutant of a right solution was found to fail",
    );
}
