//! `gen`, `validate` and `hunt`.

use super::{arrays, contents, summing};
use crate::workspace::{assert_has, assert_lacks};

#[test]
fn gen_prints_the_input_that_it_would_write_with_its_answer() {
    let workspace = summing();
    let generate = "gen --spec input.spec --seed 4 --count 30";
    workspace.run(
        0,
        &format!("{generate} --reference ref --threads 1 --out one"),
    );
    workspace.run(
        0,
        &format!("{generate} --reference ref --threads 3 --out three"),
    );
    assert_eq!(contents(&workspace, "one"), contents(&workspace, "three"));

    let printed = workspace.run(0, &format!("{generate} --case 12")).out;
    assert_eq!(printed, workspace.read("one/12.in"));
    let array = &arrays(&workspace, "one")[11];
    assert_eq!(array.len(), 300);
    assert_eq!(
        workspace.read("one/12.ans"),
        format!("{}\n", array.iter().sum::<u64>())
    );
    workspace.run(0, "validate one --spec input.spec");
}

#[test]
fn gen_keeps_to_a_scale_a_style_and_a_validator() {
    let workspace = summing();
    let printed = workspace.run(
        0,
        "gen --spec input.spec --scale min --style greatest --count 2",
    );
    assert_eq!(printed.out, "1\n1000000000\n\n1\n1000000000\n");

    workspace.script("even", "read n; exit $((n % 2))");
    workspace.run(
        0,
        "gen --spec input.spec --validator even --reference ref --count 9 --out even-ones",
    );
    assert!(
        arrays(&workspace, "even-ones")
            .iter()
            .all(|array| array.len() % 2 == 0)
    );
}

#[test]
fn gen_writes_nothing_if_it_cannot_give_every_input_and_answer() {
    let workspace = summing();
    workspace.script("picky", "read n; [ $n -lt 300 ] && echo 1");
    workspace.script("never", "exit 1");
    for (flags, cause) in [
        (
            "--spec input.spec",
            "name a right solution with --reference",
        ),
        (
            "--spec input.spec --reference picky",
            "the reference picky fails",
        ),
        (
            "--spec input.spec --reference ref --validator never",
            "no legal input",
        ),
        (
            "--samples samples --reference ref",
            "nothing says which inputs are legal",
        ),
        ("--spec input.spec --size 5", "cannot be used with"),
    ] {
        let printed = workspace.run(2, &format!("gen {flags} --count 12 --out tests"));
        assert_has(&printed.err, cause);
        assert!(!workspace.exists("tests"), "{flags}");
    }
}

#[test]
fn validate_lists_every_violation_with_its_line() {
    let workspace = summing();
    workspace.write("bad.in", "3\r\n0 5 1000000001\r\n");
    workspace.script("val", "echo too odd >&2; exit 1");
    assert_eq!(
        workspace
            .run(1, "validate bad.in --spec input.spec --validator val")
            .out,
        "bad.in:1: a line must end with LF, not with CR LF (here and on 1 more)\n\
         bad.in:2: `1 <= A <= 1e9` does not hold for A = 0\n\
         bad.in:2: `1 <= A <= 1e9` does not hold for A = 1000000001\n\
         bad.in: val rejects it: too odd\n\
         bad.in: not legal, 4 violations\n"
    );
    let piped = workspace.shell(
        0,
        "jailbreak gen --spec input.spec | jailbreak validate --spec input.spec",
    );
    assert_has(&piped.out, ": legal");
}

#[test]
fn validate_holds_a_test_to_its_group() {
    let workspace = summing();
    workspace.write("tests/small/1.in", "1\n10\n");
    workspace.write("tests/large/1.in", "1\n10\n");
    let printed = workspace.run(1, "validate tests --spec input.spec --groups groups.toml");
    assert_has(&printed.out, "small/1.in:2: `A <= 9` does not hold");
    assert_lacks(&printed.out, "large/1.in:2");
}

#[test]
fn hunt_finds_the_style_on_which_a_program_hangs() {
    let workspace = summing();
    workspace.script(
        "slow",
        "awk 'NR == 2 { for (i = 2; i <= NF; i++) if ($i >= $(i - 1)) exit; while (NF > 99) {} }'",
    );
    let printed = workspace.run(
        1,
        "hunt slow --spec input.spec --time 600 --time-limit 0.2 --out hunted",
    );
    assert_has(&printed.out, "N = 300");
    let [slowest] = &arrays(&workspace, "hunted")[..] else {
        panic!("{:?}", workspace.list("hunted"));
    };
    assert!(slowest.is_sorted_by(|a, b| a > b));
    assert!(!workspace.exists("hunted/slowest.ans"));
}
