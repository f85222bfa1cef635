//! `run`, its folder, its shards and `merge`.

use crate::workspace::{Workspace, assert_has};

const SMALL: &str = "run --count 700 --size 2-30";

#[test]
fn a_run_writes_its_four_files_in_a_new_folder() {
    let workspace = Workspace::new();
    assert_has(
        &workspace.run(0, SMALL).out,
        "Every answer is right on 700 maps.",
    );
    assert_has(&workspace.run(0, SMALL).out, "jailbreak-run-2");
    let timings = workspace.read("jailbreak-run-1/timings.csv");
    assert!(timings.starts_with(
        "case,source,family,seed,height,width,doors,solver,repeat,unit,answer,nanoseconds,status,"
    ));
    let cases: Vec<String> = (1..=700)
        .flat_map(|case| [case; 3])
        .map(|case| case.to_string())
        .collect();
    assert_eq!(
        workspace.column("jailbreak-run-1/timings.csv", "case"),
        cases
    );
    assert_has(&timings, "exhaustive+planted+dijkstra+escape");
    assert_has(
        &workspace.read("jailbreak-run-1/run.json"),
        r#""state": "finished""#,
    );
    assert_has(
        &workspace.read("jailbreak-run-1/report.html"),
        "Every answer is right",
    );
    assert_has(
        &workspace.read("jailbreak-run-1/summary.csv"),
        "maze,up to 1000 cells,bitboard,map,",
    );
}

#[test]
fn threads_change_nothing_but_the_times_and_a_case_replays_alone() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{SMALL} --threads 1 --out one"));
    workspace.run(0, &format!("{SMALL} --threads 3 --out three"));
    workspace.run(0, "run --size 2-30 --case 700 --out last");
    assert_eq!(workspace.rows("one"), workspace.rows("three"));
    assert_eq!(workspace.rows("last")[1..], workspace.rows("one")[2098..]);
}

#[test]
fn sizes_share_the_cases_and_repeats_multiply_the_rows() {
    let workspace = Workspace::new();
    workspace.run(
        0,
        "run --count 5 --size 4,9x3 --repeat 2 --solvers bitboard --out sizes",
    );
    assert_eq!(
        workspace.column("sizes/timings.csv", "height").concat(),
        "4444449999"
    );
    assert_eq!(
        workspace.column("sizes/timings.csv", "repeat").concat(),
        "1212121212"
    );
}

#[test]
#[cfg_attr(windows, ignore = "a file name cannot contain `<`")]
fn input_files_are_numbered_through_and_their_names_stay_text() {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "=1+1,<b>.in");
    workspace.write("trapped.txt", "$*.\n*$*\n.*.\n");
    workspace.run(
        0,
        "run --input =1+1,<b>.in trapped.txt --solvers bfs01,exhaustive --out out",
    );
    assert_eq!(
        workspace.column("out/timings.csv", "answer"),
        ["4", "4", "0", "0", "9", "", "-1", "-1"]
    );
    assert_eq!(workspace.column("out/timings.csv", "status")[5], "declined");
    assert_eq!(
        workspace.column("out/timings.csv", "source")[0],
        "'=1+1,<b>.in"
    );
    let page = workspace.read("out/report.html");
    assert!(
        page.contains("=1+1,&lt;b&gt;.in")
            && !page.contains("<b>")
            && page.contains("door to open")
    );
    workspace.write("trapped.txt", "$$");
    let resumed =
        "run --input =1+1,<b>.in trapped.txt --solvers bfs01,exhaustive --out out --resume";
    assert_has(&workspace.run(2, resumed).err, "trapped.txt has changed");
    assert_has(
        &workspace.run(2, "run --input trapped.txt --case 2").err,
        "there is no case 2",
    );
}

#[test]
fn a_folder_that_holds_something_needs_force_and_keeps_what_is_not_ours() {
    let workspace = Workspace::new();
    workspace.write("out/notes.txt", "mine");
    workspace.write("out/failures/mine.in", "mine");
    assert_has(
        &workspace.run(2, "run --count 5 --out out").err,
        "out is not empty",
    );
    assert_eq!(workspace.list("out"), ["failures", "notes.txt"]);
    workspace.fetch("sample.in", "out/failures/case-9.in");
    workspace.run(0, "run --count 5 --out out --force");
    assert_eq!(
        (
            workspace.read("out/notes.txt"),
            workspace.list("out/failures")
        ),
        ("mine".into(), vec!["case-9.in".into(), "mine.in".into()])
    );
    workspace.run(
        0,
        "run --input out/failures/case-9.in --case 1 --out out --force",
    );
    assert_has(
        &workspace
            .run(2, "run --input out/slowest/case-1.in --out out --force")
            .err,
        "is an input",
    );
}

#[test]
fn shards_merge_to_the_rows_of_one_run() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{SMALL} --out whole"));
    // There are seven groups of cases, so the last shard is empty.
    for shard in 1..=8 {
        workspace.run(0, &format!("{SMALL} --shard {shard}/8 --out s{shard}"));
    }
    assert_has(
        &workspace
            .run(0, "merge s8 s1 s2 s3 s4 s5 s6 s7 --out merged")
            .out,
        "Every answer is right on 700 maps.",
    );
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
    workspace.write(
        "b/run.json",
        workspace.read("b/run.json").replace("finished", "running"),
    );
    let refusal = workspace
        .run(2, "merge stray a again b nowhere --out merged")
        .err;
    for problem in [
        "stray is from another run: seed is",
        "shard 1/4 is duplicated: it is in a and in again",
        "shard 2/4 in b is unfinished",
        "shard 4/4 is missing",
        "nowhere: this is not a saved run",
    ] {
        assert_has(&refusal, problem);
    }
    assert!(!workspace.path("merged").exists());
}

#[test]
fn merge_refuses_a_shard_that_has_lost_rows_and_leaves_nothing() {
    let workspace = Workspace::new();
    workspace.run(0, &format!("{SMALL} --out a --shard 1/1"));
    assert_has(
        &workspace.run(2, "merge a --out a --force").err,
        "is an input",
    );
    let timings = workspace.read("a/timings.csv");
    workspace.write(
        "a/timings.csv",
        timings
            .lines()
            .filter(|line| !line.starts_with("17,"))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    assert_has(
        &workspace.run(2, "merge a --out merged").err,
        "no shard has case 17",
    );
    assert!(!workspace.path("merged/timings.csv").exists());
}

#[cfg(unix)]
#[test]
fn programs_are_timed_by_the_file_and_a_wrong_one_gets_no_rank() {
    let workspace = Workspace::new();
    workspace.fetch("programs/right/levels.c", "right.c");
    workspace.fetch("programs/wrong/pocket.cpp", "my wrong.cpp");
    let printed = workspace
        .run(
            1,
            "run --count 250 --size 2-30 --program right.c --program my~wrong.cpp --out out",
        )
        .out;
    assert_has(&printed, "\n1     right.c ");
    assert_has(&printed, "\n-     my wrong.cpp ");
    let files: Vec<_> = workspace
        .rows("out")
        .into_iter()
        .filter(|row| row[9] == "file")
        .map(|row| [0, 7, 11, 14].map(|at| row[at].clone()).join(" "))
        .collect();
    assert_eq!(
        files[4..],
        ["201 right.c ok 50", "201 my wrong.cpp wrong 50"]
    );
    let replay = printed
        .lines()
        .find_map(|line| line.strip_prefix("  replay: "))
        .unwrap();
    assert_has(&workspace.shell(1, replay).out, "unreached-minus-one");
    assert_has(
        &workspace.read("out/report.html"),
        "Programs: time per file",
    );
    assert_eq!(workspace.list("tmp"), [""; 0]);
}

#[cfg(unix)]
#[test]
fn labelled_programs_are_compared_and_broken_down_by_family_and_size_also_when_merged() {
    let workspace = Workspace::new();
    workspace.compile("programs/right/levels.c", "a=b");
    let flags = "--count 600 --size 2-20 --family maze,open --program old=a=b --program a=b";
    assert_has(
        &workspace.run(0, &format!("run {flags} --out whole")).out,
        "a=b / old: ",
    );
    for shard in 1..=2 {
        workspace.run(
            0,
            &format!("run {flags} --shard {shard}/2 --out part{shard}"),
        );
    }
    workspace.run(0, "merge part1 part2 --out merged");
    workspace.run(0, &format!("run {flags} --out whole --resume"));
    for folder in ["whole", "merged"] {
        let summary = workspace.read(&format!("{folder}/summary.csv"));
        for row in [
            "all,all,old,file,6,",
            "maze,all,old,file,",
            "open,up to 100 cells,a=b,file,",
            "all,up to 1000 cells,old,",
        ] {
            assert_has(&summary, row);
        }
        let maps = workspace.column(&format!("{folder}/breakdown.csv"), "maps");
        assert_eq!(
            maps.iter()
                .map(|maps| maps.parse::<u32>().unwrap())
                .sum::<u32>(),
            2 * 600
        );
    }
    let page = workspace.read("whole/report.html");
    assert!(
        [
            "Programs by family",
            "Programs by size",
            " UTC",
            "jailbreak run --count 600"
        ]
        .iter()
        .all(|part| page.contains(part))
    );
    workspace.run(0, "report whole");
    assert_eq!(workspace.read("whole/report.html"), page);
}

#[cfg(unix)]
#[test]
fn a_program_that_fails_only_in_the_breakdown_fails_the_run() {
    let workspace = Workspace::new();
    workspace.write(
        "script",
        "#!/bin/sh\nread n; [ $n = 5 ] || { echo $n; cat; } | jailbreak solve\n",
    );
    let flags = "--count 10 --size 5 --family maze,open --program mine=picky";
    let printed = workspace
        .shell(
            1,
            &format!("cp script picky; chmod +x picky; jailbreak run {flags}"),
        )
        .out;
    assert_has(
        &printed,
        "mine on a file of 5 maps from maze: wrong: map 1 of the file",
    );
    workspace.shell(
        1,
        printed
            .lines()
            .find_map(|line| line.strip_prefix("  replay: "))
            .unwrap(),
    );
}
