//! Deciding whether a program got slower: within a run, between two, and over many.
//!
//! Each test makes a real run and then sets its times, so no outcome depends on
//! this machine's speed. `merge` reads such a run and applies its gate.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::workspace::{Workspace, assert_has, assert_lacks, assert_starts_with};

const MAPS: &str = "--count 600 --size 40-60 --family maze,open,doors --solvers none";

/// A row of a table, by the titles of its columns.
type Row = HashMap<String, String>;

/// A run of the programs with these labels, in the folder `real`.
fn with_run(labels: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "right");
    let programs = labels
        .iter()
        .map(|label| format!(" --program {label}=right"));
    let programs: String = programs.collect();
    workspace.run(0, &format!("run {MAPS}{programs} --out real"));
    workspace
}

/// How the times of a copy of a run are set.
struct Times<'a> {
    /// A row takes this many times 100 ns for each cell.
    factor: &'a dyn Fn(&Row) -> f64,
    /// The control takes this many times as long as usual.
    drift: f64,
}

/// Copies the run `real` to `folder`, as a gate at 10% with these `times`.
fn copy_with(workspace: &Workspace, folder: &str, times: &Times<'_>) {
    workspace.shell(0, &format!("rm -rf {folder} && cp -r real {folder}"));
    let mut total = 0.0;
    for name in ["timings.csv", "breakdown.csv"] {
        let table = workspace.table(&format!("real/{name}"));
        let mut lines = vec![table[0].join(",")];
        for cells in &table[1..] {
            let mut row: Row = table[0].iter().cloned().zip(cells.clone()).collect();
            let time = 100.0 * row["cells"].parse::<f64>().unwrap() * (times.factor)(&row);
            total += time;
            row.insert("nanoseconds".into(), format!("{time:.0}"));
            row.insert(
                "control_nanoseconds".into(),
                format!("{:.0}", 4e4 * times.drift),
            );
            row.insert("instructions".into(), format!("{:.0}", 3.0 * time));
            let cells: Vec<&str> = table[0].iter().map(|title| &*row[title]).collect();
            lines.push(cells.join(","));
        }
        workspace.write(&format!("{folder}/{name}"), lines.join("\n") + "\n");
    }
    let mut manifest = workspace.read_json("real/run.json");
    manifest["threshold"] = json!(10);
    manifest["seconds"] = json!(total / 1e9);
    manifest["startup_nanoseconds"] = json!({});
    workspace.write(&format!("{folder}/run.json"), manifest.to_string());
}

fn copy(workspace: &Workspace, folder: &str, factor: impl Fn(&Row) -> f64) {
    let times = Times {
        factor: &factor,
        drift: 1.0,
    };
    copy_with(workspace, folder, &times);
}

/// `factor` for the rows of `program` in `family`, or in every family if that is `all`.
fn slower(program: &str, family: &str, factor: f64) -> impl Fn(&Row) -> f64 {
    move |row| {
        let is_in_family = family == "all" || row["family"] == family;
        if row["solver"] == program && is_in_family {
            factor
        } else {
            1.0
        }
    }
}

fn ratio_in<'a>(result: &'a Value, family: &str) -> &'a Value {
    let mut ratios = result["ratios"].as_array().unwrap().iter();
    ratios.find(|ratio| ratio["family"] == family).unwrap()
}

#[test]
fn a_gate_fails_on_a_slowdown_overall_and_passes_one_under_the_threshold() {
    let workspace = with_run(&["old", "new"]);

    copy(&workspace, "near", slower("new", "all", 1.08));
    let passed = workspace.run(0, "merge near --out passed");
    assert_starts_with(&passed.out, "No regression past 10% against old.");
    assert_has(
        &workspace.read("passed/report.html"),
        r#"<header class="good">"#,
    );

    copy(&workspace, "far", slower("new", "all", 1.15));
    let failed = workspace.run(1, "merge far --out failed");
    assert_starts_with(&failed.out, "Regression: new is 15% slower than old.");
    assert_has(&failed.out, "new / old: 1.150 times the instructions");

    copy(&workspace, "faster", slower("old", "all", 3.0));
    workspace.run(0, "merge faster");
}

#[test]
fn a_gate_fails_on_one_family_and_says_so_in_every_form() {
    let workspace = with_run(&["old", "new"]);
    copy(&workspace, "slow", slower("new", "doors", 1.2));
    let verdict = "Regression: new is 20% slower than old on doors.";

    let markdown = workspace.run(1, "merge slow --markdown --out out").out;
    assert_starts_with(&markdown, &format!("**{verdict}**"));
    assert_has(&markdown, "| doors | 1.20 (1.20 to 1.20) SLOWER |");
    assert_has(&workspace.read("out/report.html"), verdict);
    assert_has(
        &workspace.read("out/ratios.csv"),
        ",1.2000,1.2000,1.2000,yes,1.2000,old",
    );

    let result = workspace.run(1, "merge slow --json").json();
    assert_eq!(result["verdict"], "regression");
    assert_eq!(ratio_in(&result, "doors")["regression"], true);
    assert_eq!(ratio_in(&result, "all")["regression"], false);
}

#[test]
fn with_no_threshold_a_slowdown_exits_0_but_gets_no_green_banner() {
    let workspace = with_run(&["old", "new"]);
    copy(&workspace, "slow", slower("new", "all", 4.6));
    workspace.edit("slow/run.json", r#""threshold":10"#, r#""threshold":null"#);

    let result = workspace.run(0, "merge slow --json --out out").json();
    assert_eq!(result["verdict"], "pass");
    assert_eq!(result["speed"], "regression");
    let banner = r#"<header class="bad"><h1>new takes 4.60 times as long as old."#;
    assert_has(&workspace.read("out/report.html"), banner);
}

#[test]
fn a_longer_start_up_counts_as_much_in_each_family_as_in_a_usual_file() {
    let workspace = with_run(&["old", "new"]);
    // A usual file has about 250,000 cells, and so takes 25 ms besides.
    copy(&workspace, "run", |row| {
        let startup = if row["solver"] == "new" { 2e6 } else { 1e6 };
        1.0 + startup / (100.0 * row["cells"].parse::<f64>().unwrap())
    });
    let startups = r#""startup_nanoseconds":{"old":1000000,"new":2000000}"#;
    workspace.edit("run/run.json", r#""startup_nanoseconds":{}"#, startups);

    workspace.run(0, "merge run --out out");
    for ratio in workspace.column("out/ratios.csv", "ratio") {
        assert_eq!(format!("{:.2}", ratio.parse::<f64>().unwrap()), "1.04");
    }
}

#[test]
fn one_wild_time_is_inconclusive_and_never_a_regression() {
    let workspace = with_run(&["old", "new"]);
    copy(&workspace, "noisy", |row| {
        let is_wild = row["solver"] == "new" && row["case"] == "1" && row["unit"] == "file";
        if is_wild { 9.0 } else { 1.0 }
    });
    let merged = workspace.run(2, "merge noisy");
    assert_starts_with(&merged.out, "Inconclusive");
    assert_has(&merged.err, "new may take up to");
}

#[test]
fn an_undecided_gate_times_its_files_again_and_a_shard_leaves_the_gate_to_merge() {
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "right");
    // One file gives too few pairs until the last extra round, and then nothing is
    // ten thousand times as slow.
    let run = "run --count 1 --solvers none --program a=right --program b=right --threshold 1e6";

    workspace.run(0, &format!("{run} --out whole"));
    assert_eq!(
        workspace.column("whole/breakdown.csv", "repeat").concat(),
        "22334455"
    );
    assert_eq!(
        workspace.column("whole/breakdown.csv", "unit"),
        ["extra"; 8]
    );
    assert_eq!(workspace.column("whole/ratios.csv", "pairs"), ["5"; 2]);

    for shard in 1..=2 {
        workspace.run(0, &format!("{run} --shard {shard}/2 --out part{shard}"));
    }
    let merged = workspace.run(2, "merge part1 part2");
    assert_has(&merged.err, "b has 1 pair of times, and needs 5");
}

#[test]
fn flags_that_leave_nothing_to_time_or_to_compare_are_refused() {
    let workspace = Workspace::new();
    for (flags, cause) in [
        ("--solvers none", "there is nothing to time"),
        ("--solvers none,bfs01", "not both"),
        ("--threshold 5 --program a.cpp", "give --program twice"),
        ("--max-values 9", "need --spec"),
        ("--spec a --solvers bfs01", "solve only Jailbreak"),
    ] {
        assert_has(&workspace.run(2, &format!("run {flags}")).err, cause);
    }
}

#[test]
fn programs_alone_resume_and_merge_to_the_rows_of_one_run_and_save_their_slowest_file() {
    let workspace = with_run(&["mine"]);
    let run = format!("run {MAPS} --program mine=right");
    assert_eq!(workspace.column("real/timings.csv", "unit"), ["file"; 6]);

    for shard in 1..=2 {
        workspace.run(0, &format!("{run} --shard {shard}/2 --out part{shard}"));
    }
    workspace.shell(
        0,
        "head -2 part2/timings.csv > cut && mv cut part2/timings.csv",
    );
    workspace.run(0, &format!("{run} --shard 2/2 --out part2 --resume"));
    let result = workspace
        .run(0, "merge part1 part2 --json --out merged")
        .json();
    assert_eq!(workspace.rows("merged"), workspace.rows("real"));
    assert_eq!(result["cases"], 600);

    let program = &result["programs"][0];
    assert!(program["peak_memory_bytes"].as_u64() > Some(0));
    let slowest = program["slowest_input"].as_str().unwrap();
    let answers = workspace.run(0, &format!("solve {slowest}")).out;
    assert_eq!(answers.lines().count(), 100);
    assert_eq!(answers, workspace.read(&slowest.replace(".in", ".ans")));
}

#[test]
fn compare_finds_a_program_that_is_slower_in_one_family_and_expects_its_file_to_change() {
    let workspace = with_run(&["mine"]);
    copy(&workspace, "old", |_| 1.0);
    copy(&workspace, "new", slower("mine", "open", 2.7));
    workspace.edit(
        "new/run.json",
        r#""path":"right","sha256":""#,
        r#""path":"v2","sha256":"0"#,
    );

    let compared = workspace.run(1, "compare old new");
    assert_has(&compared.out, "on open.");
    assert_eq!(compared.err, "");

    workspace.shell(0, "rm new/breakdown.csv");
    let compared = workspace.run(2, "compare old new");
    assert_has(&compared.err, "mine cannot be compared in every family");
}

#[test]
fn compare_blames_neither_a_slower_machine_nor_a_faster_one_nor_a_busier_one() {
    let workspace = with_run(&["mine"]);
    copy(&workspace, "old", |_| 1.0);
    for (factor, drift, status) in [(1.4, 1.4, 0), (1.0, 0.7, 2), (1.5, 1.25, 2), (1.15, 1.0, 1)] {
        let times = Times {
            factor: &|_| factor,
            drift,
        };
        copy_with(&workspace, "new", &times);
        workspace.run(status, "compare old new");
    }

    let mut manifest = workspace.read_json("new/run.json");
    manifest["seconds"] = json!(2.0 * manifest["seconds"].as_f64().unwrap());
    workspace.write("new/run.json", manifest.to_string());
    workspace.run(2, "compare old new");
}

#[test]
fn a_program_called_dijkstra_is_not_the_reference() {
    let workspace = with_run(&["dijkstra"]);
    copy(&workspace, "old", |_| 1.0);
    copy(&workspace, "new", |_| 1.3);

    let result = workspace.run(1, "compare old new --json").json();
    assert_eq!(result["drift"], Value::Null);
    assert_eq!(ratio_in(&result, "all")["regression"], true);
}

#[test]
fn a_history_takes_out_drift_and_marks_both_a_step_and_a_creep() {
    let workspace = with_run(&["+<b>", "step"]);
    for (folder, creep, step, drift) in [
        ("a", 1.0, 1.0, 1.0),
        ("b", 1.06, 1.0, 1.5),
        ("c", 1.12, 1.3, 1.0),
        ("d", 1.12, 1.3, 1.0),
    ] {
        let times = Times {
            factor: &|row| drift * if row["solver"] == "step" { step } else { creep },
            drift,
        };
        copy_with(&workspace, folder, &times);
    }
    workspace.run(0, "report a b c d --out steady");
    let levels = workspace.column("steady/trend.csv", "ratio_to_first");
    assert_eq!(levels[2..6], ["1.0600", "1.0000", "1.1200", "1.3000"]);

    let printed = workspace.run(0, "report a a c d --out history");
    assert_starts_with(&printed.out, "2 regressions past 10% in 4 runs.");
    assert_eq!(workspace.column("history/trend.csv", "solver")[0], "'+<b>");
    let page = workspace.read("history/trend.html");
    assert_eq!(page.matches(r#"<circle class="regression""#).count(), 2);
    assert_lacks(&page, "<b>");

    copy(&workspace, "b", |_| 1.06);
    workspace.run(0, "report a b c d --out history --force");
    let verdicts = workspace.column("history/trend.csv", "verdict");
    let expected = "first first pass pass creep regression pass pass";
    assert_eq!(verdicts.join(" "), expected);
}

#[test]
fn a_history_of_runs_that_share_no_program_is_refused() {
    let workspace = with_run(&["one"]);
    workspace.run(0, "run --count 5 --out other");
    let refused = workspace.run(2, "report real other");
    assert_has(&refused.err, "no solver or program is in two of these runs");
}
