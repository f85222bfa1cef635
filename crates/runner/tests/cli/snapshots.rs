//! The whole output of commands, so that any change to it shows as a diff.
//!
//! `INSTA_UPDATE=always cargo test` accepts a change. JSON keys and CSV columns may be added, but never removed.

use std::fmt::Write as _;

use insta::assert_snapshot;
use serde_json::Value;

use crate::Desk;

/// The keys whose values depend on the machine or the clock.
const UNSTABLE_KEYS: [&str; 7] =
    ["seconds", "peak_bytes", "reruns", "processor", "cores", "system", "optimized"];

const POCKET: &str = "2\n2 2\n$$\n..\n4 4\n$*$.\n*.*.\n.*..\n....\n";

/// A shell transcript of `commands`, each with the status that it must exit with.
fn transcript(desk: &Desk, commands: &[(i32, &str)]) -> String {
    let mut text = String::new();
    for (status, words) in commands {
        let printed = desk.run(*status, words);
        writeln!(text, "$ jailbreak {words}\n{}{}[exit {status}]\n", printed.err, printed.out).unwrap();
    }
    text
}

/// `text` with `_` for each measured time and amount of memory.
fn without_measurements(text: &str) -> String {
    let line = |line: &str| {
        let mut words: Vec<&str> = line.split(' ').collect();
        for at in 1..words.len() {
            let unit = words[at].trim_end_matches(['.', ',']);
            let is_time = ["ns", "µs", "ms"].contains(&unit) || (unit == "s" && words[at - 1].contains('.'));
            if is_time || (unit == "MB" && words[at - 1].parse().is_ok_and(|megabytes: u32| megabytes < 256))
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
    let desk = Desk::new();
    let overview = desk.run(0, "--help").out;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    for name in listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help") {
        assert_snapshot!(format!("help_{name}"), desk.run(0, &format!("{name} --help")).out);
    }
    assert_snapshot!("help", overview);
}

#[test]
fn stress() {
    let desk = Desk::new();
    desk.write("pocket.in", POCKET);
    desk.compile("programs/wrong/pocket.cpp", "wrong");
    desk.compile("programs/right/levels.c", "right");
    for (name, status) in [("wrong", 1), ("right", 0)] {
        let words = format!("stress {name} --input pocket.in --shrink-time 300 --out out --force");
        let text = transcript(&desk, &[(status, &words)]);
        assert_snapshot!(format!("stress_{name}_text"), without_measurements(&text));
        let json = desk.run(status, &format!("{words} --json")).out;
        assert_snapshot!(format!("stress_{name}_json"), stable_json(&json));
    }
}

#[test]
fn grade() {
    let desk = Desk::new();
    desk.fetch("sample.in", "tests/sample.in");
    desk.write("tests/sample.ans", "4\n0\n8\n");
    desk.compile("programs/wrong/pocket.cpp", "wrong");
    assert_snapshot!("grade_text", transcript(&desk, &[(1, "grade tests --program wrong")]));
    assert_snapshot!("grade_json", stable_json(&desk.run(1, "grade tests --program wrong --json").out));
}

#[test]
fn saved_files() {
    let desk = Desk::new();
    desk.write("right", "#!/bin/sh\necho 0\n");
    desk.shell(0, "chmod +x right");
    desk.write("open.in", "$$\n..\n");
    desk.run(0, "run --input open.in --program right --threads 1 --out one");
    let manifest = desk.read("one/run.json");
    assert_snapshot!("run_json", stable_json(&manifest));

    desk.run(0, "run --count 100 --size 5 --out run");
    desk.run(0, "compare run run --out run/compare.csv");
    let header = |name| format!("{name}: {}\n", desk.table(&format!("run/{name}"))[0].join(","));
    assert_snapshot!("csv_headers", ["timings.csv", "summary.csv", "compare.csv"].map(header).concat());
}

#[test]
fn errors() {
    let desk = Desk::new();
    desk.write("short.in", "1\n2 3\n$#$\n**\n");
    desk.write("trapped.in", "1\n3 3\n$*.\n*$*\n.*.\n");
    desk.write("full/notes.txt", "");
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
    assert_snapshot!("errors", transcript(&desk, &commands.map(|words| (2, words))));
}
