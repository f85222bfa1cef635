//! `dataset` and `grade`.

use serde_json::Value;

use crate::{Workspace, assert_has};

#[test]
fn a_weak_set_lets_the_pocket_faults_through_until_it_has_the_suggested_input() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "tests/sample.in");
    workspace.write("tests/sample.out", "\u{feff}4\r\n0\r\n9");
    workspace.fetch("programs/wrong/pocket.cpp", "pocket.cpp");
    let graded = || -> Value {
        serde_json::from_str(&workspace.run(1, "grade tests --json --program pocket.cpp").out).unwrap()
    };
    let before = graded();
    assert_eq!(
        (&before["faults"][0]["name"], &before["faults"][0]["caught"]),
        (&"unreached-minus-one".into(), &false.into())
    );
    assert_eq!(
        (&before["programs"][0]["caught"], &before["wrong_answers"]),
        (&false.into(), &serde_json::json!([]))
    );

    workspace.write(
        "tests/deeper/pocket.in",
        workspace.shell(0, before["faults"][0]["example"].as_str().unwrap()).out,
    );
    workspace.run(0, "validate tests");
    let after = graded();
    assert_eq!(
        (&after["faults"][0]["file"], &after["programs"][0]["case"]),
        (&"tests/deeper/pocket.in".into(), &1.into())
    );
    assert_eq!(after["coverage"]["with_pocket"], 1);
}

#[test]
fn wrong_missing_and_surplus_answers_are_named_and_illegal_cases_are_ignored() {
    let workspace = Workspace::new();
    for (name, answers) in [("a", "4 1 9"), ("b", "4 0"), ("c", "4 0 9 7")] {
        workspace.fetch("sample.in", &format!("{name}.in"));
        workspace.write(&format!("{name}.ans"), answers);
    }
    workspace.write("wide.in", format!("$${0}\n..{0}\n", ".".repeat(200)));
    let printed = workspace.run(1, "grade .");
    assert_has(&printed.out, "a.ans: case 2 has 1, but the answer is 0");
    assert_has(&printed.out, "b.ans: it ends before the answer to case 3");
    assert_has(&printed.out, "c.ans: it goes on with 7 after the last answer");
    assert_has(&printed.out, "not caught: no-room-for-the-ring");
    assert_has(&printed.err, "wide.in: skipped 1 case");
}

#[test]
fn a_dataset_adds_a_test_for_a_wrong_program_and_reports_one_that_no_test_fails() {
    let workspace = Workspace::new();
    workspace.fetch("programs/wrong/pocket.cpp", "pocket.cpp");
    workspace.fetch("programs/right/levels.c", "right.c");
    assert_has(
        &workspace.run(0, "dataset --out set --program pocket.cpp --time 300").out,
        "Added 41-fails-pocket-cpp.in",
    );
    workspace.run(1, "stress pocket.cpp --input set/41-fails-pocket-cpp.in --out why");
    assert_has(
        &workspace.run(1, "dataset --out other --program right.c --time 0.1").out,
        "Found no test that fails right.c",
    );
    assert_eq!(workspace.read("other/08-noise.in"), workspace.read("set/08-noise.in"));
}

#[test]
fn force_replaces_an_earlier_set_and_nothing_else() {
    let workspace = Workspace::new();
    workspace.run(0, "dataset --format kattis --out set");
    workspace.write("set/data/mine.txt", "mine");
    assert_has(&workspace.run(2, "dataset --out set").err, "set is not empty");
    workspace.write("set/problem.yaml", "edited");
    assert_has(
        &workspace.run(2, "dataset --format icpc --out set --force").err,
        "problem.yaml is your own or has your edits",
    );
    workspace.run(0, "dataset --format oj --out set --force");
    assert_eq!(workspace.read("set/problem.yaml"), "edited");
    assert_eq!(workspace.list("set/data"), ["mine.txt"]);
    assert_eq!(workspace.list("set").len(), 2 * 40 + 3);
    assert_eq!(workspace.read("set/01-sample.out"), "4\n0\n9\n");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_dataset_leaves_nothing() {
    let workspace = Workspace::new();
    let mut child = workspace.command("dataset --rounds 1000 --out set").spawn().unwrap();
    crate::wait_until(|| workspace.path("set/.jailbreak-staging").exists());
    crate::interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(workspace.list(""), ["tmp"]);
}
