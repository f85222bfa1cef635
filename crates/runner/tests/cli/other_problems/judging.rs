//! `judge` by answer files, and on a package's own submissions.

use super::{RIGHT, WRONG, doubling, write_package, write_test};
use crate::workspace::{assert_has, assert_lacks};

#[test]
fn any_folder_is_judged_by_its_answer_files() {
    let workspace = doubling();
    write_test(&workspace, "tests/1", 0);
    workspace.write("tests/2.in", "\u{feff}4\r\n");
    workspace.write("tests/2.out", "8");
    assert_eq!(workspace.run(0, "judge tests right").err, "");
    assert_has(
        &workspace.run(1, "judge tests wrong").out,
        "tests/1.in: expected 0, got 1",
    );

    workspace.write("tests/3.in", "5\n");
    assert_has(
        &workspace.run(2, "judge tests right").err,
        "3.in, because it has no answer file",
    );
    workspace.run(0, "judge tests right --reference ref");

    workspace.script("val", "read n; [ $n -gt 0 ]");
    let validated = workspace.run(2, "judge tests wrong --reference ref --validator val");
    assert_has(&validated.err, "skipped tests/1.in, because val rejects it");
}

#[test]
fn python_buffers_its_output_as_it_does_on_a_judge() {
    let workspace = doubling();
    write_test(&workspace, "tests/1", 1);
    workspace.write(
        "a.py",
        "import sys\nassert not sys.stdout.write_through\nprint(2)",
    );
    workspace.shell(0, "PYTHONUNBUFFERED=1 jailbreak judge tests a.py");
}

#[test]
fn other_answers_to_maps_count_but_are_no_pass_until_the_problem_is_named() {
    let workspace = doubling();
    workspace.fetch("sample.in", "tests/1.in");
    workspace.write("tests/1.ans", "8\n0\n18\n");
    workspace.script("variant", "echo 8 0 18");

    let unsure = workspace.run(2, "judge tests variant");
    assert_has(&unsure.out, "1 of 1 program passed");
    assert_has(&unsure.err, "judged by the answer files");
    workspace.run(0, "judge tests variant --problem tests");
    workspace.run(0, "judge --problem tests variant");
}

#[test]
fn programs_beside_the_tests_do_not_change_how_they_are_judged() {
    let workspace = doubling();
    write_test(&workspace, "tests/sample", 1);
    write_test(&workspace, "tests/secret/1", 3);
    for name in ["checkerboard.sh", "correct.sh"] {
        workspace.script(&format!("tests/{name}"), RIGHT);
        workspace.run(1, "judge tests wrong");
    }
    workspace.script("tests/checker.sh", "echo WA");
    assert_has(
        &workspace.run(0, "judge tests wrong").err,
        "accepts nonsense",
    );
}

#[test]
fn a_checker_for_dmoj_is_never_run() {
    let workspace = doubling();
    write_test(&workspace, "p/1", 3);
    workspace.write("p/init.yml", "checker: checker.py");
    workspace.write("p/checker.py", "def check(**arguments): return False");
    workspace.run(0, "judge p right");
    assert_has(&workspace.run(2, "judge p wrong").err, "needs a checker");
}

#[test]
fn each_submission_must_get_the_verdict_of_its_folder() {
    let workspace = doubling();
    write_package(&workspace, "limits: {time_limit: 9}");
    workspace.script("pkg/submissions/wrong_answer/a.sh", WRONG);
    workspace.script("pkg/submissions/run_time_error/a.sh", "exit 1");
    workspace.script("pkg/submissions/rejected/a.sh", WRONG);
    let comment = "# @EXPECTED_RESULTS@: ACCEPTED, TIME_LIMIT_EXCEEDED";
    workspace.script(
        "pkg/submissions/wrong_answer/b.sh",
        &format!("{comment}\n{RIGHT}"),
    );
    let printed = workspace.run(0, "judge pkg");
    assert_has(&printed.out, "5 of 5 submissions got the expected verdict");

    workspace.script("pkg/submissions/time_limit_exceeded/a.sh", WRONG);
    let printed = workspace.run(1, "judge pkg");
    assert_has(&printed.out, "NO: TLE");
    assert_has(&printed.out, "5 of 6 submissions");
}

#[test]
fn the_current_format_states_expectations_by_pattern() {
    let workspace = doubling();
    write_package(
        &workspace,
        "problem_format_version: 2025-09\nlimits: {time_limit: 9}",
    );
    workspace.script("pkg/submissions/other/a.sh", WRONG);
    for (rules, status) in [
        ("{required: [WA]}", 0),
        ("{permitted: [AC, TLE]}", 1),
        (
            "{sample: {permitted: [AC]}, 'secret/{2,3}': {required: [WA]}}",
            0,
        ),
        ("{secret/1: {required: [WA]}}", 1),
    ] {
        workspace.write(
            "pkg/submissions/submissions.yaml",
            format!("other/*.sh: {rules}"),
        );
        let result = workspace.run(status, "judge pkg --json").json();
        assert_eq!(result["programs"][1]["as_expected"], status == 0, "{rules}");
    }
}

#[test]
fn a_subfolder_is_one_submission_whatever_it_holds() {
    let workspace = doubling();
    write_test(&workspace, "tests/1", 3);
    let main = r#"#include <stdio.h>
        #include "twice.h"
        int main(void) { int n; scanf("%d", &n); printf("%d\n", twice(n)); }"#;
    workspace.write("class/ann/main.c", main);
    workspace.write("class/ann/twice.h", "int twice(int);");
    workspace.write("class/ann/twice.c", "int twice(int n) { return 2 * n; }");
    workspace.write("class/ann/report.pdf", "");
    workspace.write("class/bo/a.py", "from b import c\nprint(c * int(input()))");
    workspace.write("class/bo/b.py", "c = 2");

    for programs in ["class", "class/ann class/bo"] {
        let printed = workspace.run(0, &format!("judge tests {programs} --out out --force"));
        assert_lacks(&printed.err, "warning");
        assert_eq!(
            workspace.column("out/verdicts.csv", "program"),
            ["class/ann", "class/bo"]
        );
    }
    workspace.shell(0, "mkdir class/cy");
    assert_has(
        &workspace.run(2, "judge tests class").err,
        "class/cy did not run",
    );
}
