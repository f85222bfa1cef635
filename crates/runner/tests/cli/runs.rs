//! `run`, its folder, its shards and `merge`.

use crate::workspace::{Workspace, assert_has, assert_lacks, assert_starts_with};

const SMALL: &str = "run --count 700 --size 2-30";

#[test]
fn a_run_writes_its_four_files_in_a_new_folder() {
    let workspace = Workspace::new();

    let first = workspace.run(0, SMALL);
    assert_has(&first.out, "Every answer is right on 700 maps.");

    let second = workspace.run(0, SMALL);
    assert_has(&second.out, "jailbreak-run-2");

    let timings = workspace.read("jailbreak-run-1/timings.csv");
    let header = "case,source,family,seed,height,width,doors,\
        solver,repeat,unit,answer,nanoseconds,status,";
    assert_starts_with(&timings, header);
    assert_has(&timings, "exhaustive+planted+dijkstra+escape");

    // Each case has a row for each of the three solvers.
    let expected: Vec<String> = (1..=700)
        .flat_map(|case| [case; 3])
        .map(|case| case.to_string())
        .collect();
    let cases = workspace.column("jailbreak-run-1/timings.csv", "case");
    assert_eq!(cases, expected);

    let manifest = workspace.read("jailbreak-run-1/run.json");
    assert_has(&manifest, r#""state": "finished""#);

    let page = workspace.read("jailbreak-run-1/report.html");
    assert_has(&page, "Every answer is right");

    let summary = workspace.read("jailbreak-run-1/summary.csv");
    assert_has(&summary, "maze,up to 1000 cells,bitboard,map,");
}

#[test]
fn threads_change_nothing_but_the_times_and_a_case_replays_alone() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{SMALL} --threads 1 --out one"));
    workspace.run(0, &format!("{SMALL} --threads 3 --out three"));
    assert_eq!(workspace.rows("one"), workspace.rows("three"));

    workspace.run(0, "run --size 2-30 --case 700 --out last");
    let earlier = 1 + 699 * 3;
    assert_eq!(
        workspace.rows("last")[1..],
        workspace.rows("one")[earlier..]
    );
}

#[test]
fn sizes_share_the_cases_and_repeats_multiply_the_rows() {
    let workspace = Workspace::new();
    let run = "run --count 5 --size 4,9x3 --repeat 2 --solvers bitboard --out sizes";
    workspace.run(0, run);

    let heights = workspace.column("sizes/timings.csv", "height");
    assert_eq!(heights.concat(), "4444449999");

    let repeats = workspace.column("sizes/timings.csv", "repeat");
    assert_eq!(repeats.concat(), "1212121212");
}

#[test]
#[cfg_attr(windows, ignore = "a file name cannot contain `<`")]
fn input_files_are_numbered_through_and_their_names_stay_text() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "=1+1,<b>.in");
    workspace.write("trapped.txt", "$*.\n*$*\n.*.\n");
    let run = "run --input =1+1,<b>.in trapped.txt --solvers bfs01,exhaustive --out out";
    workspace.run(0, run);

    let answers = workspace.column("out/timings.csv", "answer");
    assert_eq!(answers, ["4", "4", "0", "0", "9", "", "-1", "-1"]);
    let statuses = workspace.column("out/timings.csv", "status");
    assert_eq!(statuses[5], "declined");
    let sources = workspace.column("out/timings.csv", "source");
    assert_eq!(sources[0], "'=1+1,<b>.in");

    let page = workspace.read("out/report.html");
    assert_has(&page, "=1+1,&lt;b&gt;.in");
    assert_lacks(&page, "<b>");
    assert_has(&page, "door to open");

    workspace.write("trapped.txt", "$$");
    let resumed = workspace.run(2, &format!("{run} --resume"));
    assert_has(&resumed.err, "trapped.txt has changed");

    let beyond = workspace.run(2, "run --input trapped.txt --case 2");
    assert_has(&beyond.err, "there is no case 2");
}

#[test]
fn a_folder_that_holds_something_needs_force_and_keeps_what_is_not_ours() {
    let workspace = Workspace::new();
    workspace.write("out/notes.txt", "mine");
    workspace.write("out/failures/mine.in", "mine");

    let refused = workspace.run(2, "run --count 5 --out out");
    assert_has(&refused.err, "out is not empty");
    assert_eq!(workspace.list("out"), ["failures", "notes.txt"]);

    workspace.fetch("sample.in", "out/failures/case-9.in");
    workspace.run(0, "run --count 5 --out out --force");
    assert_eq!(workspace.read("out/notes.txt"), "mine");
    assert_eq!(workspace.list("out/failures"), ["case-9.in", "mine.in"]);

    let on_users_file = "run --input out/failures/case-9.in --case 1 --out out --force";
    workspace.run(0, on_users_file);

    let on_own_result = "run --input out/slowest/case-1.in --out out --force";
    let refused = workspace.run(2, on_own_result);
    assert_has(&refused.err, "is an input");
}

#[test]
fn shards_merge_to_the_rows_of_one_run() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{SMALL} --out whole"));
    // There are seven groups of cases, so the last shard is empty.
    for shard in 1..=8 {
        workspace.run(0, &format!("{SMALL} --shard {shard}/8 --out s{shard}"));
    }

    let merged = workspace.run(0, "merge s8 s1 s2 s3 s4 s5 s6 s7 --out merged");
    assert_has(&merged.out, "Every answer is right on 700 maps.");
    assert_eq!(workspace.rows("merged"), workspace.rows("whole"));
}

#[test]
fn merge_names_every_shard_that_is_wrong() {
    let workspace = Workspace::new();
    for (folder, flags) in [
        ("a", "1/4"),
        ("again", "1/4"),
        ("b", "2/4"),
        ("stray", "3/4 --seed 5"),
    ] {
        workspace.run(0, &format!("{SMALL} --out {folder} --shard {flags}"));
    }
    workspace.edit("b/run.json", "finished", "running");

    let refused = workspace.run(2, "merge stray a again b nowhere --out merged");
    for problem in [
        "stray is from another run: seed is",
        "shard 1/4 is duplicated: it is in a and in again",
        "shard 2/4 in b is unfinished",
        "shard 4/4 is missing",
        "nowhere: this is not a saved run",
    ] {
        assert_has(&refused.err, problem);
    }
    assert!(!workspace.exists("merged"));
}

#[test]
fn merge_refuses_a_shard_that_has_lost_rows_and_leaves_nothing() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{SMALL} --out a --shard 1/1"));

    let in_place = workspace.run(2, "merge a --out a --force");
    assert_has(&in_place.err, "is an input");

    let timings = workspace.read("a/timings.csv");
    let mut rows: Vec<&str> = timings.lines().collect();
    rows.retain(|row| !row.starts_with("17,"));
    workspace.write("a/timings.csv", rows.join("\n"));

    let refused = workspace.run(2, "merge a --out merged");
    assert_has(&refused.err, "no shard has case 17");
    assert!(!workspace.exists("merged/timings.csv"));
}

#[cfg(unix)]
#[test]
fn programs_are_timed_by_the_file_and_a_wrong_one_gets_no_rank() {
    let workspace = Workspace::new();
    workspace.fetch("programs/right/levels.c", "right.c");
    workspace.fetch("programs/wrong/pocket.cpp", "my wrong.cpp");

    let programs = "--program right.c --program my~wrong.cpp";
    let run = format!("run --count 250 --size 2-30 {programs} --out out");
    let printed = workspace.run(1, &run);
    assert_has(&printed.out, "\n1     right.c ");
    assert_has(&printed.out, "\n-     my wrong.cpp ");

    // The columns are the case, the program, its status and the number of maps.
    let files: Vec<_> = workspace
        .rows("out")
        .into_iter()
        .filter(|row| row[9] == "file")
        .map(|row| [0, 7, 11, 14].map(|at| row[at].clone()).join(" "))
        .collect();
    let last_file = ["201 right.c ok 50", "201 my wrong.cpp wrong 50"];
    assert_eq!(files[4..], last_file);

    let replayed = workspace.shell(1, printed.run_replay());
    assert_has(&replayed.out, "unreached-minus-one");

    let page = workspace.read("out/report.html");
    assert_has(&page, "<h2>Programs</h2>");
    assert_eq!(workspace.list("tmp"), [""; 0]);
}

#[cfg(unix)]
#[test]
fn labelled_programs_are_compared_and_broken_down_by_family_and_size_also_when_merged() {
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "a=b");
    let run = "run --count 600 --size 2-20 --family maze,open \
        --program old=a=b --program a=b";

    let whole = workspace.run(0, &format!("{run} --out whole"));
    assert_has(&whole.out, "a=b / old: ");

    for shard in 1..=2 {
        workspace.run(0, &format!("{run} --shard {shard}/2 --out part{shard}"));
    }
    workspace.run(0, "merge part1 part2 --out merged");
    workspace.run(0, &format!("{run} --out whole --resume"));

    for folder in ["whole", "merged"] {
        let summary = workspace.read(&format!("{folder}/summary.csv"));
        assert_has(&summary, "all,all,old,file,6,");
        assert_has(&summary, "maze,all,old,file,");
        assert_has(&summary, "open,up to 100 cells,a=b,file,");
        assert_has(&summary, "all,up to 1000 cells,old,");

        let cells = workspace.column(&format!("{folder}/breakdown.csv"), "maps");
        let maps = cells.iter().map(|cell| cell.parse::<u32>().unwrap());
        assert_eq!(maps.sum::<u32>(), 2 * 600);
    }

    let page = workspace.read("whole/report.html");
    assert_has(&page, "Programs by family");
    assert_has(&page, "Programs by size");
    assert_has(&page, " UTC");
    assert_has(&page, "jailbreak run --count 600");

    workspace.run(0, "report whole");
    assert_eq!(workspace.read("whole/report.html"), page);
}

#[cfg(unix)]
const SILENT_ON_FIVE_CASES_SH: &str = "\
read n
[ $n = 5 ] || { echo $n; cat; } | jailbreak solve
";

#[cfg(unix)]
#[test]
fn a_program_that_fails_only_in_the_breakdown_fails_the_run() {
    let workspace = Workspace::new();
    workspace.script("picky", SILENT_ON_FIVE_CASES_SH);

    let run = "run --count 10 --size 5 --family maze,open --program mine=picky";
    let printed = workspace.shell(1, &format!("jailbreak {run}"));
    let failure = "mine on a file of 5 maps from maze: wrong: map 1 of the file";
    assert_has(&printed.out, failure);

    workspace.shell(1, printed.run_replay());
}
