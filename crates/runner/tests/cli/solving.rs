//! `solve`, `gen`, `validate` and `completions`.

use crate::workspace::{Workspace, assert_has, finish};

fn with_sample() -> Workspace {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "sample.in");
    workspace
}

#[test]
fn solve_prints_one_answer_a_line_and_marks_what_a_solver_declines() {
    let workspace = with_sample();
    assert_eq!(
        workspace.run(0, "solve sample.in sample.in").out,
        "4\n0\n9\n4\n0\n9\n"
    );
    let declined = workspace.run(2, "solve --solver exhaustive sample.in");
    assert_eq!(declined.out, "4\n0\n?\n");
    assert_has(&declined.err, "sample.in: case 3: the solver declines");
}

#[test]
fn threads_do_not_change_the_answers_or_their_order() {
    let workspace = Workspace::new();
    workspace.write("maps", workspace.run(0, "gen --count 3000 --size 2-40").out);
    let one = workspace
        .run(0, "solve --threads 1 --solver dijkstra maps")
        .out;
    assert_eq!(one.lines().count(), 3000);
    assert_eq!(workspace.run(0, "solve --threads 4 maps").out, one);
}

#[test]
fn threads_do_not_change_what_is_said_of_a_large_file_with_an_irregular_part() {
    let workspace = Workspace::new();
    let generated = workspace.run(0, "gen --count 100 --size 70-80").out;
    let (_, half) = generated.split_once('\n').unwrap();
    let wrong_answers = "0\n".repeat(200);
    for (count, middle, end, status) in [
        ("200\n", "", "", 0),
        ("201\n", "", "", 2),
        ("150\n", "", "", 2),
        ("200\n", "", wrong_answers.as_str(), 0),
        ("100\n", "100\n", "", 0),
        ("", "a note\n", "", 0),
        ("", "....\n", "", 2),
        ("", "3 4\n****\n*$$*\n****\n", "", 0),
        ("", "", "1 3\n$$$\n", 2),
        ("", "", "1 2\n$$", 0),
    ] {
        workspace.write("maps", [count, half, middle, half, end].concat());
        for name in ["maps", "-"] {
            let [one, three] = [1, 3].map(|threads| {
                let mut command = workspace.command(&format!("solve --threads {threads} {name}"));
                finish(
                    status,
                    command.stdin(std::fs::File::open(workspace.path("maps")).unwrap()),
                )
            });
            assert_eq!(
                (three.out, three.err),
                (one.out, one.err),
                "{count:?}, {middle:?}, {end:?}"
            );
        }
    }
}

#[test]
fn json_and_drawings_show_the_doors_counted_from_one() {
    let workspace = Workspace::new();
    workspace.write("map", "**#***\n*$.#$*\n******\n");
    assert_eq!(
        workspace.run(0, "solve --json map").out,
        "{\"case\":1,\"answer\":2,\"doors\":[[1,3],[2,4]]}\n"
    );
    let shown = workspace.run(0, "solve --show --svg map.svg map").out;
    assert_has(
        &shown,
        "Case 1: open 2 doors\n  * * O * * *\n  * A + O B *\n  * * * * * *\n  open (row,column): (1,3) (2,4)\n",
    );
    assert_has(&workspace.read("map.svg"), r#"d="M2 0h0M3 1h0""#);
    assert_has(&workspace.read("map.svg"), "door to open");
    assert_has(
        &workspace.run(2, "solve --svg map").err,
        "would overwrite map",
    );
}

#[test]
fn a_trapped_prisoner_gives_minus_one_and_a_warning() {
    let workspace = Workspace::new();
    workspace.write("maps", "1 2\n$$\n3 3\n$*.\n*$*\n.*.\n");
    let printed = workspace.run(0, "solve maps");
    assert_eq!(printed.out, "0\n-1\n");
    assert_eq!(
        printed.err,
        "warning: maps: case 2: the prisoner at row 2, column 2 cannot get out\n"
    );
}

#[test]
fn an_error_shows_its_line_and_the_answers_before_it_are_printed() {
    let workspace = Workspace::new();
    workspace.write("maps", "my maps\n1 2\n$$\n2 3\n$#$\n*가*\n");
    let printed = workspace.run(2, "solve maps");
    assert_eq!(printed.out, "0\n");
    assert_has(&printed.err, "note: maps:1: skipped \"my maps\"");
    assert_has(
        &printed.err,
        "error: maps:6:2: case 2: unknown character '가'",
    );
    assert_has(&printed.err, "6 | *가*");
    assert_has(&workspace.run(2, "solve absent").err, "cannot open absent");
    assert_has(
        &workspace.run(2, "solve").err,
        "standard input:1:1: case 1: the input is empty",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn huge_headers_fail_clearly_in_little_memory() {
    for (header, cause) in [
        ("99999999 99999999", "must each be 1 to 16384"),
        ("16000 16000", "row 1 of 16000 is missing"),
    ] {
        assert_has(
            &Workspace::new()
                .shell(
                    2,
                    &format!("ulimit -v 100000; echo {header} | jailbreak solve"),
                )
                .err,
            cause,
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_ends_quietly_and_a_full_disk_does_not() {
    let workspace = with_sample();
    let printed = workspace.shell(
        0,
        "jailbreak gen --count 100000000 --size 2 | jailbreak solve | head -n 1",
    );
    assert_eq!((&*printed.out, &*printed.err), ("0\n", ""));
    for command in ["solve sample.in", "gen", "validate sample.in"] {
        assert_has(
            &workspace
                .shell(2, &format!("jailbreak {command} > /dev/full"))
                .err,
            "No space left",
        );
    }
}

#[test]
fn gen_gives_legal_files_and_any_one_case_again() {
    let workspace = Workspace::new();
    let all = workspace.run(0, "gen --count 100 --seed 0x10").out;
    workspace.write("all.in", &all);
    assert_eq!(
        workspace.run(0, "validate all.in").out,
        "all.in: legal, 100 cases\n"
    );
    assert!(all.ends_with(&workspace.run(0, "gen --seed 16 --case 100").out[2..]));
    assert!(
        workspace
            .run(0, "gen --size 30x50")
            .out
            .starts_with("1\n30 50\n")
    );
    assert_has(&workspace.run(0, "gen --list").out, "staircase");
    assert_has(
        &workspace.run(2, "gen --family mase").err,
        "there is no family `mase`",
    );
}

#[test]
fn gen_and_run_take_a_floor_plan() {
    let workspace = Workspace::new();
    workspace.write(
        "office.map",
        include_str!("../../../gen/tests/gen/office.map"),
    );
    assert!(
        workspace
            .run(0, "gen --from office.map")
            .out
            .starts_with("1\n13 31\n")
    );
    assert_has(
        &workspace.run(2, "gen --from office.map --size 20").err,
        "does not fit in office.map, which is 13x31",
    );
    assert_has(
        &workspace
            .run(0, "run --from office.map --size 5-13 --count 200")
            .out,
        "Every answer is right on 200 maps",
    );
}

#[test]
fn validate_lists_violations_and_exits_one() {
    let workspace = with_sample();
    workspace.write("bad.in", "1\n2 2 \n$$\n..");
    assert_eq!(
        workspace.run(1, "validate bad.in sample.in").out,
        "bad.in:2:4: white space at the end of the line\nbad.in:4:3: case 1: the last line must end with LF\n\
         bad.in: not legal, 2 violations\nsample.in: legal, 3 cases\n"
    );
}

#[test]
fn completions_know_the_flags() {
    assert_has(
        &Workspace::new().run(0, "completions bash").out,
        "--time-limit",
    );
}
