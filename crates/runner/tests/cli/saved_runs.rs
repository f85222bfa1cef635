//! `report` and `compare`, on a run that the first release saved.

use std::fs;

use crate::workspace::{Workspace, assert_has, data};

const TIME: usize = 11;

/// A workspace with that run in `old` and in `new`.
fn with_saved_run() -> Workspace {
    let workspace = Workspace::new();
    for folder in ["old", "new"] {
        for file in ["timings.csv", "run.json", "failures/file-1.in"] {
            workspace.fetch(
                &format!("saved-runs/format-1/{file}"),
                &format!("{folder}/{file}"),
            );
        }
    }
    workspace
}

/// The same without its program, which fails both of its files.
fn with_solvers_of_saved_run() -> Workspace {
    let workspace = with_saved_run();
    let (timings, manifest) = (
        workspace.read("old/timings.csv"),
        workspace.read("old/run.json"),
    );
    for folder in ["old", "new"] {
        let rows: String = timings
            .split_inclusive('\n')
            .filter(|row| !row.contains(",file,"))
            .collect();
        workspace.write(&format!("{folder}/timings.csv"), rows);
        workspace.write(
            &format!("{folder}/run.json"),
            manifest.replace(r#""rows": 572"#, r#""rows": 570"#),
        );
    }
    workspace
}

/// Writes `new/timings.csv` as `old`'s with each row edited, the header too.
fn rewrite(workspace: &Workspace, separator: &str, edit: impl Fn(&mut Vec<String>)) {
    let line = |mut row: Vec<String>| {
        edit(&mut row);
        row.iter()
            .map(|cell| format!("\"{cell}\""))
            .collect::<Vec<_>>()
            .join(separator)
            + "\r\n"
    };
    workspace.write(
        "new/timings.csv",
        "\u{feff}".to_owned()
            + &workspace
                .table("old/timings.csv")
                .into_iter()
                .map(line)
                .collect::<String>(),
    );
}

fn slow_down(workspace: &Workspace, factor: impl Fn(&str, &str) -> f64) {
    rewrite(workspace, ",", |row| {
        if let Ok(time) = row[TIME].parse::<f64>() {
            row[TIME] = format!("{:.0}", time * factor(&row[7], &row[2]));
        }
    });
}

#[test]
fn a_run_of_every_released_format_still_opens_whole() {
    for entry in fs::read_dir(data("saved-runs")).unwrap() {
        let (workspace, folder) = (Workspace::new(), entry.unwrap().path());
        crate::workspace::finish(1, workspace.command("merge --out copy").arg(&folder));
        for file in ["timings.csv", "summary.csv", "failures/file-1.in"] {
            assert_eq!(
                workspace.read(&format!("copy/{file}")),
                fs::read_to_string(folder.join(file)).unwrap(),
                "{file}"
            );
        }
    }
}

#[test]
fn the_report_is_rebuilt_from_the_files_alone_and_loads_nothing() {
    let workspace = with_saved_run();
    workspace.run(0, "report old --out page.html");
    let page = workspace.read("page.html");
    let headings = [
        "pocket.cpp failed",
        "Solvers: time per map",
        "Failures",
        "Speed-up by family",
        "Time against cells",
        "Slowest maps",
        "Machine and settings",
    ];
    assert!(
        headings
            .map(|heading| page.find(heading).unwrap())
            .is_sorted()
    );
    assert!(
        !["src=", "href=", "url(", "<script"]
            .iter()
            .any(|loader| page.contains(loader))
    );
    assert_has(
        &workspace.run(2, "report old --out page.html").err,
        "--force",
    );
}

#[test]
fn a_later_format_and_a_shortened_table_are_refused() {
    let workspace = with_saved_run();
    workspace.write(
        "new/run.json",
        workspace
            .read("old/run.json")
            .replace(r#""format": 1"#, r#""format": 99"#),
    );
    assert_has(&workspace.run(2, "report new").err, "it has format 99");
    workspace.write(
        "old/timings.csv",
        workspace
            .read("old/timings.csv")
            .lines()
            .take(100)
            .collect::<Vec<_>>()
            .join("\n"),
    );
    assert_has(
        &workspace.run(2, "report old").err,
        "it has 99 rows, but the run wrote",
    );
}

#[test]
fn a_table_that_went_through_a_spreadsheet_gives_the_same_report() {
    let workspace = with_saved_run();
    workspace.run(0, "report old");
    for separator in [";", "\t"] {
        rewrite(&workspace, separator, |row| {
            if row[0] != "case" {
                row[TIME] += ",0";
            }
            row.reverse();
            row.insert(3, "my notes".into());
        });
        workspace.run(0, "report new");
        assert_eq!(
            workspace
                .read("new/report.html")
                .replace("new/", "old/")
                .replace(r"new\", r"old\"),
            workspace.read("old/report.html")
        );
    }
}

#[test]
fn what_a_spreadsheet_has_damaged_is_named() {
    let workspace = with_saved_run();
    for (column, text, cause) in [
        (
            TIME,
            "1.23E+05",
            "line 2: `nanoseconds` is \"1.23E+05\", but must be a whole number",
        ),
        (TIME, "5,000", "no grouping of digits"),
        (3, "1.8E+19", "`seed` is \"1.8E+19\""),
        (0, "9", "sort the rows by `case`"),
        (12, "", "`status` is empty"),
    ] {
        rewrite(&workspace, ",", |row| {
            if row[0] == "1" {
                row[column] = text.into();
            }
        });
        assert_has(&workspace.run(2, "compare old new").err, cause);
    }
    let timings = workspace.read("old/timings.csv");
    let (before, after) = timings.split_once("bfs01").unwrap();
    workspace.write(
        "new/timings.csv",
        [
            b"\xc1\xa6\xb8\xf1\n",
            before.as_bytes(),
            b"\xc5\xbb\xbf\xc1",
            after.as_bytes(),
        ]
        .concat(),
    );
    assert_has(
        &workspace.run(2, "compare old new").err,
        "line 3: `solver` is not UTF-8",
    );
    rewrite(&workspace, ",", |row| _ = row.remove(TIME));
    assert_has(
        &workspace.run(2, "compare old new").err,
        "the header has no column `nanoseconds`",
    );
}

#[test]
fn a_slower_machine_is_no_regression_and_hides_none() {
    let workspace = with_solvers_of_saved_run();
    slow_down(&workspace, |_, _| 1.6);
    assert_has(
        &workspace.run(0, "compare old new").out,
        "dijkstra took 1.60 times as long",
    );
    slow_down(&workspace, |solver, _| {
        if solver == "bitboard" {
            1.6 * 1.25
        } else {
            1.6
        }
    });
    assert_has(
        &workspace.run(1, "compare old new --out ratios.csv").out,
        "Regression: bitboard is 25% slower.",
    );
    assert_has(&workspace.read("ratios.csv"), "bitboard,map,all,190,1.25");
    workspace.run(0, "compare old new --threshold 30");
    assert_has(
        &workspace
            .run(2, "compare old new --out new/timings.csv --force")
            .err,
        "is an input",
    );
}

#[test]
fn a_slowdown_of_one_family_or_of_the_reference_is_flagged() {
    let workspace = with_saved_run();
    slow_down(&workspace, |solver, family| {
        if (solver, family) == ("bfs01", "maze") {
            1.25
        } else {
            1.0
        }
    });
    assert_has(
        &workspace.run(1, "compare old new").out,
        "Regression: bfs01 is 25% slower on maze.",
    );
    slow_down(
        &workspace,
        |solver, _| if solver == "dijkstra" { 1.25 } else { 1.0 },
    );
    assert_has(
        &workspace.run(1, "compare old new").out,
        "Regression: dijkstra is 25% slower.",
    );
}

#[test]
fn a_changed_answer_fails_and_a_changed_machine_warns() {
    let workspace = with_saved_run();
    rewrite(&workspace, ",", |row| {
        if row[0] == "7" && row[7] == "bfs01" {
            row[10] = "4242".into();
        }
    });
    workspace.write(
        "new/run.json",
        workspace
            .read("old/run.json")
            .replace(r#""processor": ""#, r#""processor": "Another "#),
    );
    let printed = workspace.run(1, "compare old new/timings.csv");
    assert_has(&printed.out, "Changed answer: bfs01 on case 7");
    assert_has(&printed.err, "the machines differ");
    workspace.run(0, "run --count 20 --seed 99 --out other");
    assert_has(
        &workspace.run(2, "compare old other").err,
        "no solver met the same map",
    );
}

#[test]
fn compare_does_not_pass_what_it_could_not_judge() {
    assert_has(
        &with_saved_run().run(2, "compare old new").err,
        "pocket.cpp fails 2 tests in both runs",
    );
    let workspace = with_solvers_of_saved_run();
    let undecided = |runs: &str, reason: &str| {
        let printed = workspace.run(2, &format!("compare {runs}"));
        assert_has(&printed.out, "Inconclusive");
        assert_has(&printed.err, reason);
    };
    for (column, old, new, reason) in [
        (7, "bfs01", "mine", "mine is in only one of the runs"),
        (2, "maze", "open", "do not share 10 cases"),
    ] {
        rewrite(&workspace, ",", |row| {
            row[column] = row[column].replace(old, new);
        });
        undecided("old new", reason);
    }
    rewrite(&workspace, ",", |row| {
        if row[7] == "bfs01" && row[0].parse::<u32>().unwrap() > 150 {
            row[TIME] += "0";
        }
    });
    undecided("old new", "bfs01 may take up to");

    rewrite(&workspace, ",", |_| {});
    let manifest = workspace.read("old/run.json");
    workspace.write("new/run.json", manifest.replace("finished", "interrupted"));
    undecided("old new", "the new run is unfinished");
    workspace.write(
        "new/run.json",
        manifest.replace(r#""from": null"#, r#""from": {"path": "a", "sha256": "0"}"#),
    );
    undecided("old new", "different input files");
    workspace.run(0, "run --count 4 --size 5 --out few");
    undecided("few few", "bfs01 has 4 pairs of times, and needs 5");
}

#[test]
fn the_summary_is_within_one_percent_of_the_exact_figures() {
    let workspace = with_saved_run();
    workspace.run(1, "merge old --out copy");
    let times = |solver: &str| -> Vec<f64> {
        workspace
            .table("old/timings.csv")
            .iter()
            .filter(|row| row[7] == solver)
            .map(|row| row[TIME].parse().unwrap())
            .collect()
    };
    let (mut own, reference) = (times("bfs01"), times("dijkstra"));
    let ratio = (own
        .iter()
        .zip(reference)
        .map(|(own, reference)| (own / reference).ln())
        .sum::<f64>()
        / 190.0)
        .exp();
    own.sort_by(f64::total_cmp);
    let row = &workspace.table("copy/summary.csv")[1];
    assert_eq!(row[..5], ["all", "all", "bfs01", "map", "190"]);
    for (text, exact) in row[5..9].iter().zip([own[94], own[180], own[189], ratio]) {
        assert!(
            (text.parse::<f64>().unwrap() / exact - 1.0).abs() < 0.01,
            "{text} against {exact}"
        );
    }
}
