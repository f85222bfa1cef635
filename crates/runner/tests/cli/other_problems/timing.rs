//! `run` on another problem, which is to print the first of some numbers.

use crate::workspace::{Workspace, assert_has, assert_starts_with};

const SPEC: &str = "N\nA[N]\n\n1 <= N <= 255\n1 <= A <= 1000\n";

const RIGHT: &str = "read n; read first rest; echo $first";

const RUN: &str = "run --spec input.spec --reference ref --style uniform,ties --count 16";

fn first_number() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("input.spec", SPEC);
    workspace.script("ref", RIGHT);
    workspace.script("right", RIGHT);
    workspace
}

#[test]
fn each_family_climbs_to_the_greatest_size_and_shards_resume_and_merge() {
    let workspace = first_number();
    let run = format!("{RUN} --program right");
    let printed = workspace.run(0, &format!("{run} --out whole"));
    assert_starts_with(&printed.out, "Every answer is right on 16 inputs.");

    let sizes = ["2", "4", "8", "16", "32", "64", "128", "256"];
    assert_eq!(
        workspace.column("whole/timings.csv", "cells"),
        sizes.repeat(2)
    );
    let families = workspace.column("whole/timings.csv", "family");
    assert_eq!(families, [["uniform"; 8], ["ties"; 8]].concat());
    assert_has(
        &workspace.read("whole/summary.csv"),
        "ties,up to 1000 values,right,file,2,",
    );

    for shard in 1..=2 {
        workspace.run(0, &format!("{run} --shard {shard}/2 --out part{shard}"));
    }
    workspace.shell(
        0,
        "head -4 part1/timings.csv > cut && mv cut part1/timings.csv",
    );
    let resume = format!("{run} --shard 1/2 --out part1 --resume");
    workspace.run(0, &resume);
    workspace.run(0, "merge part2 part1 --out merged");
    assert_eq!(workspace.rows("merged"), workspace.rows("whole"));

    workspace.edit("input.spec", "1000", "999");
    assert_has(&workspace.run(2, &resume).err, "input.spec has changed");
}

#[test]
fn a_wrong_answer_fails_the_run_and_its_command_finds_it_again() {
    let workspace = first_number();
    workspace.script(
        "wrong",
        "read n; read first rest; echo $((n > 99 ? 0 : first))",
    );

    let run = "run --spec input.spec --count 8 --program right --program wrong";
    let printed = workspace.shell(1, &format!("jailbreak {run}"));
    assert_has(&printed.err, "the answers of right are taken to be right");
    assert_has(&printed.err, "it takes 48 to have them all");
    assert_has(&printed.out, "wrong on case 7, 128 values, uniform: wrong");
    assert_has(
        &workspace.shell(1, printed.run_replay()).out,
        "wrong answer",
    );

    let alone = workspace.run(2, "run --spec input.spec --program wrong");
    assert_has(&alone.err, "name a right solution with --reference");
}

#[test]
fn a_program_that_fails_only_a_sample_fails_the_run() {
    let workspace = first_number();
    workspace.write("samples/1.in", "2\n7 1\n");
    workspace.script(
        "wrong",
        "read n; read first rest; echo $((n == 2 ? 0 : first))",
    );

    let printed = workspace.run(1, &format!("{RUN} --samples samples --program wrong"));
    assert_has(&printed.out, "wrong failed: 1 failure on 17 inputs.");
    assert_has(&printed.out, "wrong on case 1, 3 values, sample");
}

#[test]
fn an_answer_that_the_reference_cannot_give_is_no_pass() {
    let workspace = first_number();
    workspace.script(
        "ref",
        "read n; [ $n -lt 200 ] || exit 3; read first rest; echo $first",
    );

    let printed = workspace.run(2, &format!("{RUN} --program right"));
    assert_starts_with(&printed.out, "The answers to ");
    assert_has(&printed.err, "the reference could not answer");
    assert_has(&printed.err, "exit status 3");
    assert_has(&printed.out, "  unchecked ");

    workspace.run(0, &format!("{RUN} --program right --max-values 100"));
}

#[test]
fn a_program_that_is_too_slow_is_not_run_on_such_sizes_again() {
    let workspace = first_number();
    workspace.script("slow", &format!("{RIGHT}; while [ $n -gt 99 ]; do :; done"));

    workspace.run(
        1,
        &format!("{RUN} --program slow --time-limit 0.3 --threads 1 --out out"),
    );
    let statuses = workspace.column("out/timings.csv", "status");
    assert_eq!(statuses[5..8], ["ok", "time-limit", "declined"]);
    assert_eq!(statuses[13..], ["ok", "declined", "declined"]);
}

#[test]
fn with_no_spec_each_generator_is_a_family_and_sizes_are_in_bytes() {
    let workspace = first_number();
    workspace.script("gen", "echo 1; echo $(($1 * 50))");

    workspace.run(
        0,
        "run --generator gen --reference ref --program right --count 2 --out out",
    );
    assert_eq!(workspace.column("out/timings.csv", "family"), ["gen"; 2]);
    assert_eq!(workspace.column("out/timings.csv", "cells"), ["5", "6"]);
    assert_has(&workspace.read("out/summary.csv"), "up to 100 bytes");
}
