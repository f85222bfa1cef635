//! The points that `judge` gives.

use serde_json::json;

use super::{doubling, write_test};
use crate::workspace::{Workspace, assert_has, assert_lacks};

/// Writes two groups of tests in `folder`. The wrong program fails only the
/// second of the four tests in `hard`.
fn write_groups(workspace: &Workspace, folder: &str) {
    write_test(workspace, &format!("{folder}/easy/1"), 1);
    for (name, number) in [(1, 2), (2, 3), (3, 4), (4, 5)] {
        write_test(workspace, &format!("{folder}/hard/{name}"), number);
    }
}

/// The wrong program's points for `easy` and `hard`, and its total.
fn wrong_marks(workspace: &Workspace) -> Vec<String> {
    workspace.run(1, "judge pkg wrong --out out --force");
    workspace.table("out/marks.csv")[1][1..].to_vec()
}

#[test]
fn every_form_of_the_result_has_the_points_by_group_and_in_total() {
    let workspace = doubling();
    write_groups(&workspace, "tests");
    let groups = "[[group]]\nname = 'easy'\npoints = 30\n[[group]]\nname = 'hard'\npoints = 70.5";
    workspace.write("groups.toml", groups);
    workspace.write("class/=<b>.c", "not C");
    workspace.write("class/late.rb", "");

    let words = "judge tests right wrong class --groups groups.toml --out out --force";
    let printed = workspace.run(1, words);
    assert_has(&printed.out, "easy /30  hard /70.5  total /100.5");
    assert_eq!(
        workspace.table("out/marks.csv"),
        [
            ["program", "easy", "hard", "total"],
            ["right", "30", "70.5", "100.5"],
            ["wrong", "30", "0", "30"],
            ["class/=<b>.c", "0", "0", "0"],
            ["class/late.rb", "", "", ""],
        ]
    );
    let page = workspace.read("out/verdicts.html");
    assert_has(&page, "<td>100.5</td>");
    assert_lacks(&page, "<b>");

    let result = workspace.run(1, &format!("{words} --json")).json();
    assert_eq!(result["programs"][1]["points"], 30.0);
    let hard = json!({"name": "hard", "points": 0.0, "most_points": 70.5});
    assert_eq!(result["programs"][1]["groups"][1], hard);
    assert_eq!(result["programs"][3]["points"], json!(null));

    workspace.shell(0, "rm tests/hard/2.ans");
    let incomplete = workspace.run(2, "judge tests wrong --groups groups.toml --json");
    assert_eq!(incomplete.json()["programs"][0]["points"], json!(null));
}

#[test]
fn a_package_in_the_current_format_gives_its_own_points() {
    let workspace = doubling();
    let yaml = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 9}";
    workspace.write("pkg/problem.yaml", yaml);
    write_groups(&workspace, "pkg/data/secret");
    write_test(&workspace, "pkg/data/sample/1", 3);
    workspace.write("pkg/data/secret/easy/test_group.yaml", "max_score: 20");
    for (keys, marks) in [
        ("", ["20", "0", "20"]),
        ("score_aggregation: sum", ["20", "60", "80"]),
        (
            "score_aggregation: sum\nrequire_pass: secret/easy",
            ["20", "60", "80"],
        ),
        (
            "score_aggregation: sum\nrequire_pass: [sample]",
            ["20", "0", "20"],
        ),
    ] {
        workspace.write(
            "pkg/data/secret/hard/test_group.yaml",
            format!("max_score: 80\n{keys}"),
        );
        assert_eq!(wrong_marks(&workspace), marks, "{keys}");
    }
    for (part, points) in [
        ("easy", json!(20.0)),
        ("hard", json!(null)),
        ("hard/1.in", json!(null)),
    ] {
        let result = workspace
            .run(0, &format!("judge pkg/data/secret/{part} right --json"))
            .json();
        assert_eq!(result["programs"][0]["points"], points, "{part}");
    }
}

#[test]
fn a_package_in_the_legacy_format_is_scored_as_its_default_grader_would() {
    let workspace = doubling();
    workspace.write("pkg/problem.yaml", "type: scoring\nlimits: {time_limit: 9}");
    write_groups(&workspace, "pkg/data/secret");
    workspace.write(
        "pkg/data/secret/testdata.yaml",
        "on_reject: continue\naccept_score: 8",
    );
    for (keys, marks) in [
        ("grader_flags: min", ["8", "0", "8"]),
        ("grader_flags: avg", ["8", "6", "14"]),
        ("", ["8", "24", "32"]),
        ("on_reject: break", ["8", "8", "16"]),
    ] {
        workspace.write("pkg/data/secret/hard/testdata.yaml", keys);
        assert_eq!(wrong_marks(&workspace), marks, "{keys}");
    }
}

#[test]
fn a_dataset_gives_the_points_in_its_manifest() {
    let workspace = Workspace::new();
    workspace.write("groups.toml", "[[group]]\nname = 'all'\npoints = 7");
    workspace.compile("programs/right/levels.c", "right");
    for format in ["flat", "icpc", "kattis", "dmoj"] {
        let flags = format!("--size 2 --cases 1 --minimize --groups groups.toml --format {format}");
        workspace.run(0, &format!("dataset {flags} --out {format}"));
        let result = workspace
            .run(0, &format!("judge {format} right --json"))
            .json();
        assert_eq!(result["programs"][0]["points"], 7.0, "{format}");
    }
}
