//! The whole output of commands, so that any change to it shows as a diff.
//!
//! `INSTA_UPDATE=always cargo test` accepts a change. JSON keys and CSV columns
//! may be added, but never removed.

use std::fmt::Write as _;

use insta::assert_snapshot;
use serde_json::Value;

use crate::workspace::{Workspace, assert_has};

/// The keys whose values depend on the machine or the clock.
const UNSTABLE_KEYS: [&str; 10] = [
    "seconds",
    "peak_bytes",
    "reruns",
    "processor",
    "cores",
    "system",
    "optimized",
    "build",
    "timings_sha256",
    "started",
];

const POCKET: &str = "2\n2 2\n$$\n..\n4 4\n$*$.\n*.*.\n.*..\n....\n";

/// A shell transcript of `commands`, which must all exit with `status`.
fn transcript(workspace: &Workspace, status: i32, commands: &[&str]) -> String {
    let mut text = String::new();
    for words in commands {
        let printed = workspace.run(status, words);
        writeln!(text, "$ jailbreak {words}").unwrap();
        text += &printed.err;
        text += &printed.out;
        writeln!(text, "[exit {status}]\n").unwrap();
    }
    text
}

/// The unit to show if `number` and `unit` are a measurement. Whole seconds,
/// and 256 MB or more, are limits and so do not vary.
fn measured_unit(number: &str, unit: &str) -> Option<&'static str> {
    match unit.trim_end_matches(['.', ',']) {
        "ns" | "µs" | "ms" => Some("s"),
        "s" if number.contains('.') => Some("s"),
        "MB" if number.parse::<u32>().is_ok_and(|size| size < 256) => Some("MB"),
        _ => None,
    }
}

/// `text` with `_` for each measured time and amount of memory.
fn without_measurements(text: &str) -> String {
    let mut masked = String::new();
    for line in text.lines() {
        let mut words: Vec<&str> = line.split(' ').collect();
        for at in 1..words.len() {
            if let Some(unit) = measured_unit(words[at - 1], words[at]) {
                words[at - 1] = "_";
                words[at] = unit;
            }
        }
        masked += &words.join(" ");
        masked += "\n";
    }
    masked
}

fn mask_unstable_keys(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(mask_unstable_keys),
        Value::Object(fields) => {
            for (key, field) in fields {
                if UNSTABLE_KEYS.iter().any(|unstable| key.ends_with(unstable)) {
                    *field = "_".into();
                }
                mask_unstable_keys(field);
            }
        }
        _ => {}
    }
}

fn stable_json(text: &str) -> String {
    let mut value = serde_json::from_str(text).unwrap();
    mask_unstable_keys(&mut value);
    format!("{value:#}")
}

fn csv_header(workspace: &Workspace, name: &str) -> String {
    workspace.table(name)[0].join(",")
}

/// The commands that the overview lists, other than `help`.
fn listed_commands(overview: &str) -> impl Iterator<Item = &str> {
    overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty())
        // A line with a deeper indent continues a description.
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
}

#[test]
fn help_is_unchanged_for_every_command() {
    let workspace = Workspace::new();
    let overview = workspace.run(0, "--help").out;

    for name in listed_commands(&overview) {
        let help = workspace.run(0, &format!("{name} --help"));
        assert_snapshot!(format!("help_{name}"), help.out);
    }
    assert_snapshot!("help", overview);
}

#[test]
fn a_manual_page_has_the_flags_and_examples_of_its_command() {
    let workspace = Workspace::new();

    let overview = workspace.run(0, "man").out;
    assert_has(&overview, r"jailbreak\-stress(1)");

    let page = workspace.run(0, "man stress").out;
    assert_has(&page, ".TH jailbreak-stress 1");
    assert_has(&page, r"\-\-shrink\-time");
    assert_has(&page, r"jailbreak stress my.cpp \-\-watch");

    let misspelt = workspace.run(2, "man strss");
    assert_has(&misspelt.err, "there is no command \"strss\"");
}

#[test]
fn stress_prints_the_same_text_and_json() {
    let workspace = Workspace::new();
    workspace.write("pocket.in", POCKET);
    workspace.compile("programs/wrong/pocket.cpp", "wrong");
    workspace.compile("programs/right/levels.c", "right");

    let flags = "--input pocket.in --shrink-time 300 --out out --force";
    for (name, status) in [("wrong", 1), ("right", 0)] {
        let words = format!("stress {name} {flags}");

        let text = transcript(&workspace, status, &[&words]);
        assert_snapshot!(format!("stress_{name}_text"), without_measurements(&text));

        let json = workspace.run(status, &format!("{words} --json")).out;
        assert_snapshot!(format!("stress_{name}_json"), stable_json(&json));
    }
}

#[test]
fn grade_prints_the_same_text_and_json() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "tests/sample.in");
    workspace.write("tests/sample.ans", "4\n0\n8\n");
    workspace.compile("programs/wrong/pocket.cpp", "wrong");

    let text = transcript(&workspace, 1, &["grade tests --program wrong"]);
    assert_snapshot!("grade_text", text);

    let json = workspace.run(1, "grade tests --program wrong --json").out;
    assert_snapshot!("grade_json", stable_json(&json));
}

#[test]
fn judge_keeps_its_json_and_its_columns() {
    let workspace = Workspace::new();
    workspace.write("tests/pocket.in", POCKET);
    workspace.compile("programs/wrong/pocket.cpp", "wrong");
    workspace.compile("programs/right/levels.c", "right");

    let judged = workspace.run(1, "judge tests right wrong --json --out out");
    assert_snapshot!("judge_json", stable_json(&judged.out));

    let header = csv_header(&workspace, "out/verdicts.csv");
    assert_snapshot!("judge_csv_header", header);
}

#[test]
fn the_manifest_of_a_run_keeps_its_keys() {
    let workspace = Workspace::new();
    workspace.script("right", "echo 0");
    workspace.write("open.in", "$$\n..\n");

    let run = "run --input open.in --program right --threads 1 --out one";
    workspace.run(0, run);

    let manifest = workspace.read("one/run.json");
    assert_snapshot!("run_json", stable_json(&manifest));
}

#[test]
fn the_tables_of_a_run_keep_their_columns() {
    let workspace = Workspace::new();
    workspace.run(0, "run --count 100 --size 5 --out run");
    workspace.run(0, "compare run run --out run/compare.csv");

    let mut headers = String::new();
    for name in ["timings.csv", "summary.csv", "compare.csv"] {
        let header = csv_header(&workspace, &format!("run/{name}"));
        writeln!(headers, "{name}: {header}").unwrap();
    }
    assert_snapshot!("csv_headers", headers);
}

/// Timings of the reference, and of a solver that is slower by about `factor`
/// and whose name needs escaping in Markdown.
fn timings_table(factor: u32) -> String {
    let mut table = String::from(
        "case,source,family,seed,height,width,doors,\
         solver,repeat,unit,answer,nanoseconds,status\n",
    );
    for case in 1..=8 {
        let map = format!("{case},generated,maze,0x1,9,9,5");
        let time = (200 + case) * factor - case * (factor - 1) / 2;
        writeln!(table, "{map},dijkstra,1,map,3,1000,ok").unwrap();
        writeln!(table, "{map},<b>|@my_*,1,map,3,{time},ok").unwrap();
    }
    table
}

#[test]
fn compare_prints_the_same_text_markdown_and_json() {
    let workspace = Workspace::new();
    workspace.write("old.csv", timings_table(1));
    workspace.write("new.csv", timings_table(2));

    let commands = [
        "compare old.csv new.csv",
        "compare old.csv new.csv --markdown",
    ];
    assert_snapshot!("compare_text", transcript(&workspace, 1, &commands));

    let json = workspace.run(0, "compare old.csv old.csv --json").out;
    assert_snapshot!("compare_json", stable_json(&json));
}

#[test]
fn errors_keep_their_wording() {
    let workspace = Workspace::new();
    workspace.write("short.in", "1\n2 3\n$#$\n**\n");
    workspace.write("trapped.in", "1\n3 3\n$*.\n*$*\n.*.\n");
    workspace.write("full/notes.txt", "");

    let commands = [
        "solve absent",
        "solve short.in",
        "solve full",
        "gen --family mase",
        "gen --size 1",
        "run --out full",
        "run --out short.in",
        "run --shard 3/2",
        "run --input short.in",
        "stress absent.cpp",
        "stress short.in",
        "stress -- no-such-command",
        "stress --size 101 -- true",
        "stress --input trapped.in -- true",
        "hunt --solver exhaustive",
        "dataset --out full",
        "grade absent",
        "report full",
        "compare full full",
        "merge full absent",
    ];
    assert_snapshot!("errors", transcript(&workspace, 2, &commands));
}
