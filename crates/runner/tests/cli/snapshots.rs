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

/// A shell transcript of `commands`, each with the status that it must exit
/// with.
fn transcript(workspace: &Workspace, commands: &[(i32, &str)]) -> String {
    let mut text = String::new();
    for (status, words) in commands {
        let printed = workspace.run(*status, words);
        writeln!(
            text,
            "$ jailbreak {words}\n{}{}[exit {status}]\n",
            printed.err, printed.out
        )
        .unwrap();
    }
    text
}

/// `text` with `_` for each measured time and amount of memory.
fn without_measurements(text: &str) -> String {
    let line = |line: &str| {
        let mut words: Vec<&str> = line.split(' ').collect();
        for at in 1..words.len() {
            let unit = words[at].trim_end_matches(['.', ',']);
            let is_time =
                ["ns", "µs", "ms"].contains(&unit) || (unit == "s" && words[at - 1].contains('.'));
            if is_time
                || (unit == "MB"
                    && words[at - 1]
                        .parse()
                        .is_ok_and(|megabytes: u32| megabytes < 256))
            {
                (words[at - 1], words[at]) = ("_", if is_time { "s" } else { "MB" });
            }
        }
        words.join(" ") + "\n"
    };
    text.lines().map(line).collect()
}

fn stable_json(text: &str) -> String {
    fn mask(value: &mut Value) {
        value.as_array_mut().into_iter().flatten().for_each(mask);
        for (key, value) in value.as_object_mut().into_iter().flatten() {
            if UNSTABLE_KEYS.iter().any(|unstable| key.ends_with(unstable)) {
                *value = "_".into();
            }
            mask(value);
        }
    }
    let mut value = serde_json::from_str(text).unwrap();
    mask(&mut value);
    format!("{value:#}")
}

#[test]
fn help() {
    let workspace = Workspace::new();
    let overview = workspace.run(0, "--help").out;
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1);
    let listed = listed
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "));
    for name in listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
    {
        assert_snapshot!(
            format!("help_{name}"),
            workspace.run(0, &format!("{name} --help")).out
        );
    }
    assert_snapshot!("help", overview);
}

#[test]
fn a_manual_page_has_the_flags_and_examples_of_its_command() {
    let workspace = Workspace::new();
    assert_has(&workspace.run(0, "man").out, r"jailbreak\-stress(1)");
    let page = workspace.run(0, "man stress").out;
    for part in [
        ".TH jailbreak-stress 1",
        r"\-\-shrink\-time",
        r"jailbreak stress my.cpp \-\-watch",
    ] {
        assert_has(&page, part);
    }
    assert_has(
        &workspace.run(2, "man strss").err,
        "there is no command \"strss\"",
    );
}

#[test]
fn stress() {
    let workspace = Workspace::new();
    workspace.write("pocket.in", POCKET);
    workspace.compile("programs/wrong/pocket.cpp", "wrong");
    workspace.compile("programs/right/levels.c", "right");
    for (name, status) in [("wrong", 1), ("right", 0)] {
        let words = format!("stress {name} --input pocket.in --shrink-time 300 --out out --force");
        let text = transcript(&workspace, &[(status, &words)]);
        assert_snapshot!(format!("stress_{name}_text"), without_measurements(&text));
        let json = workspace.run(status, &format!("{words} --json")).out;
        assert_snapshot!(format!("stress_{name}_json"), stable_json(&json));
    }
}

#[test]
fn grade() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "tests/sample.in");
    workspace.write("tests/sample.ans", "4\n0\n8\n");
    workspace.compile("programs/wrong/pocket.cpp", "wrong");
    assert_snapshot!(
        "grade_text",
        transcript(&workspace, &[(1, "grade tests --program wrong")])
    );
    assert_snapshot!(
        "grade_json",
        stable_json(&workspace.run(1, "grade tests --program wrong --json").out)
    );
}

#[test]
fn judge() {
    let workspace = Workspace::new();
    workspace.write("tests/pocket.in", POCKET);
    workspace.compile("programs/wrong/pocket.cpp", "wrong");
    workspace.compile("programs/right/levels.c", "right");
    let json = workspace
        .run(1, "judge tests right wrong --json --out out")
        .out;
    assert_snapshot!("judge_json", stable_json(&json));
    assert_snapshot!(
        "judge_csv_header",
        workspace.table("out/verdicts.csv")[0].join(",")
    );
}

#[test]
fn saved_files() {
    let workspace = Workspace::new();
    workspace.write("right", "#!/bin/sh\necho 0\n");
    workspace.shell(0, "chmod +x right");
    workspace.write("open.in", "$$\n..\n");
    workspace.run(
        0,
        "run --input open.in --program right --threads 1 --out one",
    );
    let manifest = workspace.read("one/run.json");
    assert_snapshot!("run_json", stable_json(&manifest));

    workspace.run(0, "run --count 100 --size 5 --out run");
    workspace.run(0, "compare run run --out run/compare.csv");
    let header = |name| {
        format!(
            "{name}: {}\n",
            workspace.table(&format!("run/{name}"))[0].join(",")
        )
    };
    assert_snapshot!(
        "csv_headers",
        ["timings.csv", "summary.csv", "compare.csv"]
            .map(header)
            .concat()
    );
}

#[test]
fn compare() {
    let workspace = Workspace::new();
    let table = |factor: u32| {
        let row = |case: u32| {
            let row = |solver: &str, time: u32| {
                format!("{case},generated,maze,0x1,9,9,5,{solver},1,map,3,{time},ok\n")
            };
            row("dijkstra", 1000)
                + &row("<b>|@my_*", (200 + case) * factor - case * (factor - 1) / 2)
        };
        let header = "case,source,family,seed,height,width,doors,solver,repeat,unit,answer,nanoseconds,status\n";
        header.to_owned() + &(1..=8).map(row).collect::<String>()
    };
    workspace.write("old.csv", table(1));
    workspace.write("new.csv", table(2));
    let commands = [
        "compare old.csv new.csv",
        "compare old.csv new.csv --markdown",
    ];
    assert_snapshot!(
        "compare_text",
        transcript(&workspace, &commands.map(|words| (1, words)))
    );
    assert_snapshot!(
        "compare_json",
        stable_json(&workspace.run(0, "compare old.csv old.csv --json").out)
    );
}

#[test]
fn errors() {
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
    assert_snapshot!(
        "errors",
        transcript(&workspace, &commands.map(|words| (2, words)))
    );
}
