//! `solve`, `gen`, `validate` and `completions`.

use std::fs::File;

use crate::workspace::{Printed, Workspace, assert_has, assert_starts_with, finish};

fn with_sample() -> Workspace {
    let workspace = Workspace::new();
    workspace.fetch("sample.in", "sample.in");
    workspace
}

#[test]
fn solve_prints_one_answer_a_line_and_marks_what_a_solver_declines() {
    let workspace = with_sample();

    let solved = workspace.run(0, "solve sample.in sample.in");
    assert_eq!(solved.out, "4\n0\n9\n4\n0\n9\n");

    let declined = workspace.run(2, "solve --solver exhaustive sample.in");
    assert_eq!(declined.out, "4\n0\n?\n");
    assert_has(&declined.err, "sample.in: case 3: the solver declines");
}

#[test]
fn threads_do_not_change_the_answers_or_their_order() {
    let workspace = Workspace::new();
    let generated = workspace.run(0, "gen --count 3000 --size 2-40");
    workspace.write("maps", generated.out);

    let one = workspace.run(0, "solve --threads 1 --solver dijkstra maps");
    assert_eq!(one.out.lines().count(), 3000);

    let four = workspace.run(0, "solve --threads 4 maps");
    assert_eq!(four.out, one.out);
}

/// Runs `solve` with the file `maps` as its standard input.
#[track_caller]
fn solve_with_stdin(workspace: &Workspace, status: i32, threads: u32, name: &str) -> Printed {
    let mut solve = workspace.command(&format!("solve --threads {threads} {name}"));
    solve.stdin(File::open(workspace.path("maps")).unwrap());
    finish(status, &mut solve)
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
            let one = solve_with_stdin(&workspace, status, 1, name);
            let three = solve_with_stdin(&workspace, status, 3, name);
            assert_eq!(three.out, one.out, "{count:?}, {middle:?}, {end:?}");
            assert_eq!(three.err, one.err, "{count:?}, {middle:?}, {end:?}");
        }
    }
}

const SHOWN_DOORS: &str = "\
Case 1: open 2 doors
  * * O * * *
  * A + O B *
  * * * * * *
  open (row,column): (1,3) (2,4)
";

#[test]
fn json_and_drawings_show_the_doors_counted_from_one() {
    let workspace = Workspace::new();
    workspace.write("map", "**#***\n*$.#$*\n******\n");

    let json = workspace.run(0, "solve --json map").out;
    assert_eq!(json, "{\"case\":1,\"answer\":2,\"doors\":[[1,3],[2,4]]}\n");

    let shown = workspace.run(0, "solve --show --svg map.svg map");
    assert_has(&shown.out, SHOWN_DOORS);
    let drawing = workspace.read("map.svg");
    assert_has(&drawing, r#"d="M2 0h0M3 1h0""#);
    assert_has(&drawing, "door to open");

    let refused = workspace.run(2, "solve --svg map");
    assert_has(&refused.err, "would overwrite map");
}

#[test]
fn a_trapped_prisoner_gives_minus_one_and_a_warning() {
    let workspace = Workspace::new();
    workspace.write("maps", "1 2\n$$\n3 3\n$*.\n*$*\n.*.\n");

    let printed = workspace.run(0, "solve maps");
    assert_eq!(printed.out, "0\n-1\n");
    let warning = "warning: maps: case 2: the prisoner at row 2, column 2 cannot get out\n";
    assert_eq!(printed.err, warning);
}

#[test]
fn an_error_shows_its_line_and_the_answers_before_it_are_printed() {
    let workspace = Workspace::new();
    workspace.write("maps", "my maps\n1 2\n$$\n2 3\n$#$\n*가*\n");

    let Printed { out, err } = workspace.run(2, "solve maps");
    assert_eq!(out, "0\n");
    assert_has(&err, "note: maps:1: skipped \"my maps\"");
    assert_has(&err, "error: maps:6:2: case 2: unknown character '가'");
    assert_has(&err, "6 | *가*");
}

#[test]
fn input_that_is_absent_or_empty_is_an_error() {
    let workspace = Workspace::new();

    let absent = workspace.run(2, "solve absent");
    assert_has(&absent.err, "cannot open absent");

    let empty = workspace.run(2, "solve");
    assert_has(&empty.err, "standard input:1:1: case 1: the input is empty");
}

#[cfg(target_os = "linux")]
#[test]
fn huge_headers_fail_clearly_in_little_memory() {
    let workspace = Workspace::new();
    for (header, cause) in [
        ("99999999 99999999", "must each be 1 to 16384"),
        ("16000 16000", "row 1 of 16000 is missing"),
    ] {
        let line = format!("ulimit -v 100000; echo {header} | jailbreak solve");
        let printed = workspace.shell(2, &line);
        assert_has(&printed.err, cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_ends_quietly() {
    let workspace = Workspace::new();
    let line = "jailbreak gen --count 100000000 --size 2 | jailbreak solve | head -n 1";

    let printed = workspace.shell(0, line);
    assert_eq!(printed.out, "0\n");
    assert_eq!(printed.err, "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let workspace = with_sample();
    for command in ["solve sample.in", "gen", "validate sample.in"] {
        let line = format!("jailbreak {command} > /dev/full");
        let printed = workspace.shell(2, &line);
        assert_has(&printed.err, "No space left");
    }
}

#[test]
fn gen_gives_legal_files_and_any_one_case_again() {
    let workspace = Workspace::new();
    let all = workspace.run(0, "gen --count 100 --seed 0x10").out;
    workspace.write("all.in", &all);

    let validated = workspace.run(0, "validate all.in");
    assert_eq!(validated.out, "all.in: legal, 100 cases\n");

    let last = workspace.run(0, "gen --seed 16 --case 100").out;
    let map = last.strip_prefix("1\n").unwrap();
    assert!(all.ends_with(map));
}

#[test]
fn gen_takes_a_height_and_a_width() {
    let generated = Workspace::new().run(0, "gen --size 30x50");
    assert_starts_with(&generated.out, "1\n30 50\n");
}

#[test]
fn gen_lists_its_families_and_refuses_any_other() {
    let workspace = Workspace::new();

    let listed = workspace.run(0, "gen --list");
    assert_has(&listed.out, "staircase");

    let refused = workspace.run(2, "gen --family mase");
    assert_has(&refused.err, "there is no family `mase`");
}

#[test]
fn gen_and_run_take_a_floor_plan() {
    let workspace = Workspace::new();
    let plan = include_str!("../../../gen/tests/gen/office.map");
    workspace.write("office.map", plan);

    let generated = workspace.run(0, "gen --from office.map");
    assert_starts_with(&generated.out, "1\n13 31\n");

    let refused = workspace.run(2, "gen --from office.map --size 20");
    assert_has(&refused.err, "does not fit in office.map, which is 13x31");

    let run = workspace.run(0, "run --from office.map --size 5-13 --count 200");
    assert_has(&run.out, "Every answer is right on 200 maps");
}

const VIOLATIONS: &str = "\
bad.in:2:4: white space at the end of the line
bad.in:4:3: case 1: the last line must end with LF
bad.in: not legal, 2 violations
sample.in: legal, 3 cases
";

#[test]
fn validate_lists_violations_and_exits_one() {
    let workspace = with_sample();
    workspace.write("bad.in", "1\n2 2 \n$$\n..");

    let validated = workspace.run(1, "validate bad.in sample.in");
    assert_eq!(validated.out, VIOLATIONS);
}

#[test]
fn completions_know_the_flags() {
    let completions = Workspace::new().run(0, "completions bash");
    assert_has(&completions.out, "--time-limit");
}
