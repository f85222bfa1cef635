//! `report` and `compare`, on a run that the first release saved.

use std::fs;

use crate::workspace::{Workspace, assert_has, assert_lacks, assert_starts_with, data, finish};

// These are the columns of that run's `timings.csv`.
const CASE: usize = 0;
const FAMILY: usize = 2;
const SEED: usize = 3;
const SOLVER: usize = 7;
const ANSWER: usize = 10;
const TIME: usize = 11;
const STATUS: usize = 12;

/// A workspace with that run in `old` and in `new`.
fn with_saved_run() -> Workspace {
    let workspace = Workspace::new();
    for folder in ["old", "new"] {
        for file in ["timings.csv", "run.json", "failures/file-1.in"] {
            let saved = format!("saved-runs/format-1/{file}");
            workspace.fetch(&saved, &format!("{folder}/{file}"));
        }
    }
    workspace
}

/// The same without its program, which fails both of its files.
fn with_solvers_of_saved_run() -> Workspace {
    let workspace = with_saved_run();
    let timings: String = workspace
        .read("old/timings.csv")
        .split_inclusive('\n')
        .filter(|row| !row.contains(",file,"))
        .collect();
    for folder in ["old", "new"] {
        workspace.write(&format!("{folder}/timings.csv"), &timings);
        let manifest = format!("{folder}/run.json");
        workspace.edit(&manifest, r#""rows": 572"#, r#""rows": 570"#);
    }
    workspace
}

/// Writes `new/timings.csv` as `old`'s with each row edited, the header too.
/// Like a spreadsheet, it uses a byte-order mark, quotes and CR LF.
fn rewrite(workspace: &Workspace, separator: &str, edit: impl Fn(&mut Vec<String>)) {
    let mut text = String::from("\u{feff}");
    for mut row in workspace.table("old/timings.csv") {
        edit(&mut row);
        let cells: Vec<_> = row.iter().map(|cell| format!("\"{cell}\"")).collect();
        text += &cells.join(separator);
        text += "\r\n";
    }
    workspace.write("new/timings.csv", text);
}

/// Gives `new` the times of `old`, multiplied by `factor(solver, family)`.
fn slow_down(workspace: &Workspace, factor: impl Fn(&str, &str) -> f64) {
    rewrite(workspace, ",", |row| {
        if let Ok(time) = row[TIME].parse::<f64>() {
            let slower = time * factor(&row[SOLVER], &row[FAMILY]);
            row[TIME] = format!("{slower:.0}");
        }
    });
}

#[test]
fn a_run_of_every_released_format_still_opens_whole() {
    for entry in fs::read_dir(data("saved-runs")).unwrap() {
        let folder = entry.unwrap().path();
        let workspace = Workspace::new();
        finish(1, workspace.command("merge --out copy").arg(&folder));

        for file in ["timings.csv", "breakdown.csv", "failures/file-1.in"] {
            let copy = fs::read_to_string(workspace.path("copy").join(file));
            assert_eq!(
                copy.ok(),
                fs::read_to_string(folder.join(file)).ok(),
                "{file}"
            );
        }
        // A summary may gain columns at the end, and a program's quantiles may be
        // weighted in another way.
        let summary = workspace.read("copy/summary.csv");
        let original = fs::read_to_string(folder.join("summary.csv")).unwrap();
        assert_eq!(summary.lines().count(), original.lines().count());
        for (row, original_row) in summary.lines().zip(original.lines()) {
            let kept = if original_row.contains(",file,") {
                5
            } else {
                usize::MAX
            };
            let original_cells: Vec<_> = original_row.split(',').take(kept).collect();
            assert_starts_with(row, &original_cells.join(","));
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
        "Failures",
        "<h2>Programs</h2>",
        "Solvers: time per map",
        "Speed-up by family",
        "Time against cells",
        "Slowest maps",
        "Machine and settings",
    ];
    let positions = headings.map(|heading| page.find(heading).unwrap());
    assert!(positions.is_sorted(), "{positions:?}");

    for loader in ["src=", "href=", "url(", "<script"] {
        assert_lacks(&page, loader);
    }

    let again = workspace.run(2, "report old --out page.html");
    assert_has(&again.err, "--force");
}

#[cfg(unix)]
#[test]
fn a_run_of_the_first_format_is_resumed_in_that_format() {
    let workspace = with_saved_run();
    workspace.fetch("programs/wrong/pocket.cpp", "pocket.cpp");
    workspace.shell(0, "head -200 old/timings.csv > new/timings.csv");
    workspace.edit("new/run.json", "finished", "running");

    workspace.run(
        1,
        "run --count 190 --size 2-40 --program pocket.cpp --out new --resume",
    );
    assert_eq!(
        workspace.table("new/timings.csv")[0],
        workspace.table("old/timings.csv")[0]
    );
    assert_eq!(workspace.rows("new"), workspace.rows("old"));
}

#[test]
fn a_later_format_is_refused() {
    let workspace = with_saved_run();
    workspace.edit("new/run.json", r#""format": 1"#, r#""format": 99"#);

    let refused = workspace.run(2, "report new");
    assert_has(&refused.err, "it has format 99");
}

#[test]
fn a_shortened_table_is_refused() {
    let workspace = with_saved_run();
    let timings = workspace.read("old/timings.csv");
    let kept: Vec<&str> = timings.lines().take(100).collect();
    workspace.write("old/timings.csv", kept.join("\n"));

    let refused = workspace.run(2, "report old");
    assert_has(&refused.err, "it has 99 rows, but the run wrote");
}

#[test]
fn a_table_that_went_through_a_spreadsheet_gives_the_same_report() {
    let workspace = with_saved_run();
    workspace.run(0, "report old");

    for separator in [";", "\t"] {
        rewrite(&workspace, separator, |row| {
            if row[CASE] != "case" {
                row[TIME] += ",0";
            }
            row.reverse();
            row.insert(3, "my notes".into());
        });

        workspace.run(0, "report new");
        let page = workspace.read("new/report.html");
        let renamed = page.replace("new/", "old/").replace(r"new\", r"old\");
        assert_eq!(renamed, workspace.read("old/report.html"));
    }
}

#[test]
fn a_cell_that_a_spreadsheet_has_damaged_is_named() {
    let workspace = with_saved_run();
    for (column, text, cause) in [
        (
            TIME,
            "1.23E+05",
            "line 2: `nanoseconds` is \"1.23E+05\", but must be a whole number",
        ),
        (TIME, "5,000", "no grouping of digits"),
        (SEED, "1.8E+19", "`seed` is \"1.8E+19\""),
        (CASE, "9", "sort the rows by `case`"),
        (STATUS, "", "`status` is empty"),
    ] {
        rewrite(&workspace, ",", |row| {
            if row[CASE] == "1" {
                row[column] = text.into();
            }
        });

        let refused = workspace.run(2, "compare old new");
        assert_has(&refused.err, cause);
    }
}

#[test]
fn a_cell_in_another_encoding_is_named() {
    let workspace = with_saved_run();
    let timings = workspace.read("old/timings.csv");
    let (before, after) = timings.split_once("bfs01").unwrap();
    // The title and the solver's name are in EUC-KR.
    let title = b"\xc1\xa6\xb8\xf1\n";
    let solver = b"\xc5\xbb\xbf\xc1";
    let table = [title, before.as_bytes(), solver, after.as_bytes()].concat();
    workspace.write("new/timings.csv", table);

    let refused = workspace.run(2, "compare old new");
    assert_has(&refused.err, "line 3: `solver` is not UTF-8");
}

#[test]
fn a_missing_column_is_named() {
    let workspace = with_saved_run();
    rewrite(&workspace, ",", |row| _ = row.remove(TIME));

    let refused = workspace.run(2, "compare old new");
    assert_has(&refused.err, "the header has no column `nanoseconds`");
}

#[test]
fn a_slower_machine_is_no_regression_and_passes_none() {
    let workspace = with_solvers_of_saved_run();

    slow_down(&workspace, |_, _| 1.6);
    let compared = workspace.run(0, "compare old new");
    assert_has(&compared.out, "dijkstra took 1.60 times as long");

    slow_down(&workspace, |solver, _| match solver {
        "bitboard" => 1.6 * 1.25,
        _ => 1.6,
    });
    let compared = workspace.run(2, "compare old new");
    assert_has(&compared.err, "bitboard may take up to 1.25 times as long");

    slow_down(&workspace, |solver, _| match solver {
        "bitboard" => 1.6 * 1.5,
        _ => 1.6,
    });
    let compared = workspace.run(1, "compare old new --out ratios.csv");
    assert_has(&compared.out, "Regression: bitboard is 50% slower.");
    assert_has(&workspace.read("ratios.csv"), "bitboard,map,all,190,1.4999");

    workspace.run(0, "compare old new --threshold 60");

    let refused = workspace.run(2, "compare old new --out new/timings.csv --force");
    assert_has(&refused.err, "is an input");
}

#[test]
fn a_slowdown_of_one_family_or_of_the_reference_is_flagged() {
    let workspace = with_saved_run();

    slow_down(&workspace, |solver, family| match (solver, family) {
        ("bfs01", "maze") => 1.25,
        _ => 1.0,
    });
    let compared = workspace.run(1, "compare old new");
    assert_has(&compared.out, "Regression: bfs01 is 25% slower on maze.");

    slow_down(&workspace, |solver, _| match solver {
        "dijkstra" => 1.25,
        _ => 1.0,
    });
    let compared = workspace.run(1, "compare old new");
    assert_has(&compared.out, "Regression: dijkstra is 25% slower.");
}

#[test]
fn a_changed_answer_fails_and_a_changed_machine_warns() {
    let workspace = with_saved_run();
    rewrite(&workspace, ",", |row| {
        if row[CASE] == "7" && row[SOLVER] == "bfs01" {
            row[ANSWER] = "4242".into();
        }
    });
    let processor = r#""processor": ""#;
    workspace.edit("new/run.json", processor, &format!("{processor}Another "));

    let compared = workspace.run(1, "compare old new/timings.csv");
    assert_has(&compared.out, "Changed answer: bfs01 on case 7");
    assert_has(&compared.err, "the machines differ");
}

#[test]
fn runs_that_share_no_map_are_not_compared() {
    let workspace = with_saved_run();
    workspace.run(0, "run --count 20 --seed 99 --out other");

    let refused = workspace.run(2, "compare old other");
    assert_has(&refused.err, "no solver met the same input");
}

#[test]
fn compare_does_not_pass_a_program_that_fails_in_both_runs() {
    let workspace = with_saved_run();
    let compared = workspace.run(2, "compare old new");
    assert_has(&compared.err, "pocket.cpp fails 2 tests in both runs");
}

#[track_caller]
fn assert_inconclusive(workspace: &Workspace, runs: &str, reason: &str) {
    let compared = workspace.run(2, &format!("compare {runs}"));
    assert_has(&compared.out, "Inconclusive");
    assert_has(&compared.err, reason);
}

#[test]
fn compare_does_not_pass_what_it_could_not_judge() {
    let workspace = with_solvers_of_saved_run();
    for (column, old, new, reason) in [
        (SOLVER, "bfs01", "mine", "mine is in only one of the runs"),
        (FAMILY, "maze", "open", "do not share 10 cases"),
    ] {
        rewrite(&workspace, ",", |row| {
            row[column] = row[column].replace(old, new);
        });
        assert_inconclusive(&workspace, "old new", reason);
    }

    // Only the last cases take ten times as long, so the ratio is uncertain.
    rewrite(&workspace, ",", |row| {
        if row[SOLVER] == "bfs01" && row[CASE].parse::<u32>().unwrap() > 150 {
            row[TIME] += "0";
        }
    });
    assert_inconclusive(&workspace, "old new", "bfs01 may take up to");

    rewrite(&workspace, ",", |_| {});
    let manifest = workspace.read("old/run.json");
    workspace.write("new/run.json", manifest.replace("finished", "interrupted"));
    assert_inconclusive(&workspace, "old new", "the new run is unfinished");

    let from_file = r#""from": {"path": "a", "sha256": "0"}"#;
    let edited = manifest.replace(r#""from": null"#, from_file);
    workspace.write("new/run.json", edited);
    assert_inconclusive(&workspace, "old new", "different input files");

    workspace.run(0, "run --count 4 --size 5 --out few");
    let reason = "bfs01 has 4 pairs of times, and needs 5";
    assert_inconclusive(&workspace, "few few", reason);
}

fn saved_times(workspace: &Workspace, solver: &str) -> Vec<f64> {
    workspace
        .table("old/timings.csv")
        .iter()
        .filter(|row| row[SOLVER] == solver)
        .map(|row| row[TIME].parse().unwrap())
        .collect()
}

fn geometric_mean_ratio(times: &[f64], reference: &[f64]) -> f64 {
    let pairs = times.iter().zip(reference);
    let logarithms = pairs.map(|(time, reference)| (time / reference).ln());
    (logarithms.sum::<f64>() / times.len() as f64).exp()
}

#[test]
fn the_summary_is_within_one_percent_of_the_exact_figures() {
    let workspace = with_saved_run();
    workspace.run(1, "merge old --out copy");

    let mut times = saved_times(&workspace, "bfs01");
    let reference = saved_times(&workspace, "dijkstra");
    let ratio = geometric_mean_ratio(&times, &reference);
    times.sort_by(f64::total_cmp);
    let median = times[94];
    let percentile_95 = times[180];
    let slowest = times[189];

    let row = &workspace.table("copy/summary.csv")[1];
    assert_eq!(row[..5], ["all", "all", "bfs01", "map", "190"]);
    for (text, exact) in row[5..9]
        .iter()
        .zip([median, percentile_95, slowest, ratio])
    {
        let error = text.parse::<f64>().unwrap() / exact - 1.0;
        assert!(error.abs() < 0.01, "{text} against {exact}");
    }
}
