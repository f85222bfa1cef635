//! `stress` with a reference and a generator.

use serde_json::json;

use super::{PARTS, doubling, write_test};
use crate::workspace::{assert_has, assert_lacks};

const JAILBREAK_WORDS: [&str; 6] = ["map", "cell", "prison", "door", "escape", "Jailbreak"];

#[test]
fn a_pass_counts_each_distinct_input_once() {
    let workspace = doubling();
    workspace.script("gen", "echo $(($1 % 3))");
    let result = workspace.stress_json(0, &format!("right {PARTS}"));
    assert!((1..=3).contains(&result["tests"].as_u64().unwrap()));
    assert_eq!(result["reference"], "ref");
}

#[test]
fn a_failure_is_saved_replayed_and_remembered() {
    let workspace = doubling();
    let result = workspace.stress_json(1, &format!("wrong {PARTS} --shrink-time 0.001"));
    let failure = &result["failure"];
    assert_eq!(failure["legality"], "generator");
    assert_eq!(failure["detail"], "expected 42, got 1");
    assert_eq!(workspace.read(failure["input"].as_str().unwrap()), "21\n");

    let replayed = workspace.shell(1, failure["replay"].as_str().unwrap());
    assert_has(&replayed.out, "expected 42, got 1");

    let again = workspace.run(1, &format!("stress wrong {PARTS}"));
    assert_has(&again.err, "an earlier counterexample still fails");

    workspace.script("gen", "echo $((3 * $1 + 1))");
    workspace.run(0, &format!("stress wrong {PARTS}"));
}

#[test]
fn where_no_spec_fits_the_smallest_failing_input_is_reported_beside_the_first() {
    let workspace = doubling();
    workspace.script(
        "gen",
        "echo $(($1 < 100 ? 3000 * $1 : $1 % 4 * 3)); echo '#  #'",
    );
    let flags = "--shrink-time 60 --threads 2 --out out";
    workspace.run(1, &format!("stress wrong {PARTS} {flags}"));
    assert_eq!(workspace.read("out/unshrunk.in"), "3000\n#  #\n");
    assert_eq!(
        workspace.read("out/counterexample.in").len(),
        "3\n#  #\n".len()
    );
}

#[test]
fn the_samples_come_first_however_they_were_saved() {
    let workspace = doubling();
    workspace.write("samples/1.in", b"\xff\xfe9\x009\x009\0\r\0\n\0");
    workspace.write("samples/1.out", "\u{feff}1998");
    let result = workspace.stress_json(1, &format!("wrong {PARTS} --samples samples"));
    assert_eq!(result["failure"]["origin"], "the sample samples/1.in");
    assert_eq!(result["failure"]["legality"], "given");
    workspace.run(0, &format!("stress right {PARTS} --samples samples"));
}

#[test]
fn a_validator_accepts_with_0_or_42_and_vouches_for_the_input() {
    let workspace = doubling();
    for status in [0, 42] {
        workspace.script("val", &format!("exit {status}"));
        let words = format!("wrong {PARTS} --validator val --shrink-time 0.001");
        assert_eq!(
            workspace.stress_json(1, &words)["failure"]["legality"],
            "validator"
        );
    }
}

#[test]
fn a_checker_or_a_tolerance_accepts_other_outputs() {
    let workspace = doubling();
    workspace.script("near", "read n; echo $((2 * n)).0004");
    let strict = workspace.run(1, &format!("stress near {PARTS} --shrink-time 0.001"));
    assert_has(&strict.out, "--tolerance");
    workspace.run(0, &format!("stress near {PARTS} --tolerance 1e-3"));
    workspace.run(
        1,
        "stress near --reference ref --generator gen --tolerance 1e-9 --shrink-time 0.001",
    );

    let check =
        r#"[ "$(cut -d. -f1 "$2")" = "$(cat "$3")" ] || { echo "not $(cat "$1") twice"; exit 1; }"#;
    workspace.script("check", check);
    workspace.run(0, &format!("stress near {PARTS} --checker check"));
    let rejected = workspace.run(
        1,
        &format!("stress wrong {PARTS} --checker check --shrink-time 0.001"),
    );
    assert_has(&rejected.out, "the checker rejects it: not 21 twice");
}

#[test]
fn a_difference_deep_in_a_long_output_is_shown_in_its_place() {
    let workspace = doubling();
    workspace.script("ref", "seq 400000");
    workspace.script("wrong", "seq 400000 | sed s/^300000$/x/");
    workspace.write("1.in", "1\n");
    let words = "wrong --reference ref --input 1.in --time-limit 30";
    let result = workspace.stress_json(1, words);
    let difference = json!({"line": 300_000, "token": 1, "expected": "300000", "actual": "x"});
    assert_eq!(result["failure"]["difference"], difference);
    assert_has(
        &workspace.run(1, &format!("stress {words}")).out,
        "300000 | x",
    );
}

#[test]
fn nothing_speaks_of_jailbreak() {
    let workspace = doubling();
    write_test(&workspace, "samples/1", 1);
    for (status, program) in [(0, "right"), (1, "wrong")] {
        for form in ["--fix", "--json"] {
            let words =
                format!("stress {program} {PARTS} --samples samples --shrink-time 0.001 {form}");
            let printed = workspace.run(status, &words);
            for word in JAILBREAK_WORDS {
                assert_lacks(&(printed.out.clone() + &printed.err), word);
            }
        }
    }
}

#[test]
fn only_a_program_for_another_problem_is_pointed_to_the_reference_flag() {
    let workspace = doubling();
    let words = "stress a.c --no-sanitizers --shrink-time 0.001";
    workspace.write("a.c", "int main(void) { return 0; }");
    assert_has(&workspace.run(1, words).err, "--reference");
    workspace.write("a.c", "int main(void) { return '$' == 0; }");
    assert_lacks(&workspace.run(1, words).err, "--reference");
}

#[test]
fn a_problem_needs_inputs_and_answers() {
    let workspace = doubling();
    assert_has(
        &workspace.run(2, "stress right --reference ref").err,
        "give --samples",
    );
    assert_has(
        &workspace.run(2, "stress right --generator gen").err,
        "with --reference",
    );
    workspace.run(2, &format!("stress right {PARTS} --size 5"));
}
