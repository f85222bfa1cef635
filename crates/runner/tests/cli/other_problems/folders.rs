//! What `--problem` reads from each kind of folder.

use super::{GENERATOR, RIGHT, WRONG, doubling, write_package, write_test};
use crate::workspace::{assert_has, finish};

#[test]
fn a_plain_folder_gives_its_parts_by_name_and_a_flag_replaces_one() {
    let workspace = doubling();
    workspace.script("p/reference.sh", RIGHT);
    workspace.script("p/generator_a.sh", "echo $((3 * $1 + 1))");
    workspace.script("p/generator_b.sh", "echo $((3 * $1 + 2))");
    workspace.write("p/notes.txt", "not a test");
    write_test(&workspace, "p/samples/1", 1);
    let result = workspace.stress_json(0, "wrong --problem p --time 0.001");
    assert_eq!(result["coverage"]["samples"], 1);

    workspace.write("p/more/input2.txt", "3\n");
    workspace.run(1, "stress wrong --problem p");
    workspace.shell(0, "rm -r p/more");

    let words = "stress wrong --problem p --generator gen --shrink-time 0.001 --out p/found";
    workspace.run(1, words);
    // The counterexample has not become a sample.
    workspace.run(0, "stress wrong --problem p --time 0.001");
}

#[test]
fn a_package_gives_its_limits_its_tests_and_a_reference_that_passes_the_samples() {
    let workspace = doubling();
    write_package(&workspace, "limits: {time_limit: 2.5, memory: 99}");
    workspace.write("pkg/submissions/accepted/0.hs", "main = return ()");
    workspace.script("pkg/submissions/accepted/1.sh", "echo 0");
    write_test(&workspace, "pkg/data/invalid_input/1", 3);

    let printed = workspace.run(0, "stress right --problem pkg --time 0.001 --json");
    assert_has(&printed.err, "1.sh contradicts");
    let result = printed.json();
    assert_eq!(result["reference"], "pkg/submissions/accepted/a.sh");
    assert_eq!(result["time_limit"], 2.5);
    assert_eq!(result["memory_limit"], 99);
    assert_eq!(result["coverage"]["samples"], 1);
    assert_eq!(result["coverage"]["given"], 2);

    let result = workspace.stress_json(1, "wrong --problem pkg");
    assert_eq!(result["failure"]["origin"], "pkg/data/secret/2.in");
    workspace.shell(1, result["failure"]["replay"].as_str().unwrap());
}

#[test]
fn a_time_limit_that_is_not_stated_comes_from_the_accepted_submissions() {
    let workspace = doubling();
    write_package(
        &workspace,
        "problem_format_version: 2025-09\nlimits: {time_resolution: 30}",
    );
    let printed = workspace.run(0, "stress right --problem pkg --time 0.001 --json");
    assert_has(&printed.err, "states no time limit");
    assert_eq!(printed.json()["time_limit"], 30.0);
}

#[test]
fn the_default_validator_takes_its_flags_from_the_package_the_group_and_the_test() {
    let workspace = doubling();
    workspace.script("near", "read n; echo $((2 * n)).01");
    let limit = "limits: {time_limit: 9}";
    write_package(
        &workspace,
        &format!("{limit}\nvalidator_flags: float_tolerance 0.1"),
    );
    workspace.run(0, "judge pkg near");

    let current = "problem_format_version: 2025-09\nconstants: {eps: 0.1}";
    write_package(&workspace, &format!("{limit}\n{current}"));
    let arguments = "output_validator_args: [float_tolerance, '{{eps}}']";
    workspace.write("pkg/data/secret/test_group.yaml", arguments);
    workspace.write("pkg/data/secret/2.yaml", "output_validator_args: []");
    workspace.run(1, "judge pkg near --out out");
    let verdicts = workspace.column("out/verdicts.csv", "verdict");
    assert_eq!(verdicts, ["wrong-answer", "pass", "wrong-answer"]);

    workspace.write(
        "pkg/data/secret/2.yaml",
        "output_validator_args: [float_tolerence]",
    );
    assert_has(
        &workspace.run(2, "judge pkg near").err,
        "2.yaml: the default output validator",
    );
}

#[test]
fn a_checker_in_a_package_follows_its_convention() {
    let check = r#"[ "$(cat)" -le $(($(cat "$2") + $4)) ] && exit 42
                   echo too far >"$3judgemessage.txt"; exit 43"#;
    for (yaml, checker) in [
        ("validation: custom", "output_validators/check.sh"),
        ("problem_format_version: 2025-09", "output_validator/run"),
    ] {
        let workspace = doubling();
        write_package(&workspace, &format!("{yaml}\nlimits: {{time_limit: 9}}"));
        workspace.write("pkg/data/testdata.yaml", "output_validator_flags: 1");
        workspace.script(&format!("pkg/{checker}"), check);
        workspace.script("one", "read n; echo $((2 * n + 1))");
        workspace.script("two", "read n; echo $((2 * n + 2))");
        workspace.run(0, "stress one --problem pkg --time 0.001");
        assert_has(
            &workspace.run(1, "judge pkg two").out,
            "the checker rejects it: too far",
        );
    }
}

#[test]
fn a_problem_that_is_not_a_batch_problem_is_refused() {
    let workspace = doubling();
    for (yaml, reason) in [
        ("validation: custom interactive", "is interactive"),
        ("type: [scoring, multi-pass]", "several passes"),
    ] {
        write_package(&workspace, yaml);
        assert_has(
            &workspace
                .run(2, "stress right --problem pkg --time 0.001")
                .err,
            reason,
        );
        assert_has(&workspace.run(2, "judge pkg").err, reason);
    }
}

#[test]
fn a_testcase_ac_folder_gives_every_kind_of_test() {
    let workspace = doubling();
    workspace.write(
        "boj/2/metadata.yaml",
        "timeLimitMs: 1500\nmemoryLimitMb: 128",
    );
    workspace.script("boj/2/correct_a.sh", RIGHT);
    workspace.script("boj/2/rejected_a.sh", WRONG);
    workspace.script("boj/2/singlegen_big.sh", "echo 1000");
    workspace.write("boj/2/sample_1.in", "1\n");
    workspace.write("boj/2/sample_1.out", "2\n");
    workspace.write("boj/2/testcase_1.txt", "4\n");
    workspace.write("my.py", "print(2 * int(input()))");
    let result = workspace.stress_json(0, "my.py --problem boj/2 --time 0.001");
    assert_eq!(result["coverage"]["samples"], 1);
    assert_eq!(result["coverage"]["given"], 2);
    assert_eq!(result["time_limit"], 6.5);

    workspace.script("boj/2/generator_a.sh", GENERATOR);
    workspace.run(1, "stress wrong --problem boj/2 --shrink-time 0.001");

    workspace.write("boj/2/metadata.yaml", "isSpecialJudge: true");
    assert_has(
        &workspace.run(2, "stress wrong --problem boj/2").err,
        "needs a checker",
    );
}

#[test]
fn a_missing_header_or_tool_gets_one_line_on_how_to_supply_it() {
    let workspace = doubling();
    let source = "#include <testlib.h>\n#include <stdio.h>\nint main(int n, char **words) { puts(words[1]); }";
    workspace.write("repo/p/generator.c", source);
    let words = "stress right --reference ref --problem repo/p --time 0.001";
    let error = workspace.run(2, words).err;
    assert_has(&error, "generator.c needs testlib.h; put a copy beside it");
    assert_eq!(error.lines().count(), 1);
    workspace.write("repo/third_party/testlib/testlib.h", "");
    workspace.run(0, words);

    workspace.write("v.ctd", "INT(0, 1000) NEWLINE");
    let mut command =
        workspace.command("stress right --reference ref --generator gen --validator v.ctd");
    let error = finish(2, command.env("PATH", "")).err;
    assert_has(&error, "v.ctd needs checktestdata; install it with");
    assert_eq!(error.lines().count(), 1);
}
