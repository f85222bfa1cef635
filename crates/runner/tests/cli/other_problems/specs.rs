//! `stress` with a written or an inferred spec, and `infer`. The problem is to
//! add up N numbers.

use serde_json::json;

use crate::workspace::{Workspace, assert_has, assert_lacks};

const SPEC: &str = "N\nA[N]\n\n1 <= N <= 3000\n1 <= A <= 1000\n";

const VALIDATOR: &str = "awk 'NR == 1 { n = $1; ok = NF == 1 && n >= 2 && n <= 50 }
    NR == 2 { ok = ok && NF == n; for (i = 1; i <= NF; i++) ok = ok && $i >= 1 && $i <= 500 }
    END { exit !(ok && NR == 2) }'";

/// A program that adds `addend` for each number `$i`.
fn adding(addend: &str) -> String {
    format!("awk 'NR == 2 {{ for (i = 1; i <= NF; i++) s += {addend}; print s }}'")
}

/// `wrong` fails on any number over 99, which no sample has.
fn summing() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("input.spec", SPEC);
    workspace.write("samples/1.in", "2\n1 9\n");
    workspace.write("samples/2.in", "5\n7 7 30 2 4\n");
    workspace.script("val", VALIDATOR);
    workspace.script("ref", &adding("$i"));
    workspace.script("right", &adding("$i"));
    workspace.script("wrong", &adding("$i % 100"));
    workspace
}

/// The counterexample for `stress` with these `words`, and why it is legal.
fn counterexample(workspace: &Workspace, words: &str) -> (String, String) {
    let failure = &workspace.stress_json(1, &format!("{words} --shrink-time 60"))["failure"];
    let input = workspace.read(failure["input"].as_str().unwrap());
    (input, failure["legality"].as_str().unwrap().into())
}

#[test]
fn a_spec_finds_a_failure_and_shrinks_it() {
    let found = counterexample(&summing(), "wrong --reference ref --spec input.spec");
    assert_eq!(found, ("1\n100\n".into(), "spec".into()));
}

#[test]
fn a_folder_may_hold_the_spec_however_it_was_saved() {
    let workspace = summing();
    workspace.write(
        "p/input.spec",
        format!("\u{feff}{}", SPEC.replace('\n', "\r\n")),
    );
    workspace.script("p/reference.sh", &adding("$i"));
    assert_eq!(
        counterexample(&workspace, "wrong --problem p").0,
        "1\n100\n"
    );
}

#[test]
fn the_shortest_search_reaches_the_maximum_size() {
    let result = summing().stress_json(0, "right --reference ref --spec input.spec --time 0.001");
    assert_eq!(result["coverage"]["ranges"][0]["most"], "3000");
    assert_eq!(result["speed_tested"], true);
}

#[test]
fn inputs_beyond_the_reference_are_checked_only_for_crashes() {
    let workspace = summing();
    workspace.script(
        "ref",
        &format!(
            "read n; [ $n -lt 900 ] || exit 1; (echo; cat) | {}",
            adding("$i")
        ),
    );
    let words = "--reference ref --spec input.spec --time 0.001 --shrink-time 0.001";
    let passed = workspace.run(0, &format!("stress right {words}"));
    assert_has(
        &passed.out,
        "with N up to 3000, checked only for crashes and time",
    );

    workspace.script(
        "crash",
        &format!(
            "read n; [ $n -lt 3000 ] || exit 1; (echo; cat) | {}",
            adding("$i")
        ),
    );
    let result = workspace.stress_json(1, &format!("crash {words} --out out"));
    assert_eq!(result["failure"]["expected"], json!(null));
    assert!(!workspace.exists("out/counterexample.ans"));
    workspace.shell(1, result["failure"]["replay"].as_str().unwrap());
    let unchecked = workspace.run(
        2,
        "stress right --reference ref --input out/counterexample.in",
    );
    assert_has(&unchecked.err, "an answer was not checked");
}

#[test]
fn a_reference_that_answers_nothing_gives_no_pass() {
    let workspace = summing();
    workspace.script("ref", "while :; do :; done");
    let words = "stress wrong --reference ref --spec input.spec --time 0.001 --reference-time 0.05";
    assert_has(&workspace.run(2, words).err, "no answer was checked");
    workspace.script("ref", "exit 1");
    assert_has(&workspace.run(2, words).err, "the reference ref fails");
}

#[test]
fn an_input_on_which_the_reference_hangs_is_left_out() {
    let workspace = summing();
    workspace.write("input.spec", "N\n\n1 <= N <= 3\n");
    workspace.script("ref", "read n; while [ $n = 2 ]; do :; done; echo $n");
    let words = "stress ref --reference ref --spec input.spec --time 1 --reference-time 0.05";
    assert_has(&workspace.run(0, words).err, "may be illegal");
}

#[test]
fn speed_is_not_called_tested_below_the_maximum() {
    let words = "right --reference ref --spec input.spec --validator val --time 0.001";
    assert_eq!(summing().stress_json(0, words)["speed_tested"], false);
}

#[test]
fn a_validator_filters_the_inputs_of_a_spec_and_each_step_of_shrinking() {
    let workspace = summing();
    let found = counterexample(
        &workspace,
        "wrong --reference ref --spec input.spec --validator val",
    );
    assert_eq!(
        (found.0.len(), found.1.as_str()),
        ("2\n1 100\n".len(), "validator")
    );

    workspace.script("narrow", &adding("$i % 501"));
    workspace.run(
        0,
        "stress narrow --reference ref --spec input.spec --validator val --time 0.3",
    );
    workspace.script("val", "exit 1");
    let words = "stress right --reference ref --spec input.spec --validator val --time 0.001";
    assert_has(&workspace.run(2, words).err, "the validator rejects them");
}

#[test]
fn samples_alone_are_not_exceeded_and_their_inputs_are_unverified() {
    let workspace = summing();
    let passed = workspace.run(
        0,
        "stress wrong --reference ref --samples samples --time 0.3",
    );
    assert_has(&passed.out, "A <= 30");
    assert_has(&passed.out, "jailbreak infer");

    workspace.script("wrong", &adding("($i == 30 && NF < 5 ? 0 : $i)"));
    assert_eq!(
        counterexample(&workspace, "wrong --reference ref --samples samples").1,
        "inferred"
    );
    assert_has(
        &workspace
            .run(1, "stress wrong --reference ref --samples samples")
            .out,
        "unverified",
    );
}

#[test]
fn a_validator_is_probed_once_for_the_true_bounds() {
    let workspace = summing();
    let words = "infer samples --validator val";
    workspace.script(
        "val",
        &format!("echo >> {}; {VALIDATOR}", workspace.path("calls").display()),
    );
    assert_has(
        &workspace.run(0, words).out,
        "N\nA[N]\n\n2 <= N <= 50\n1 <= A <= 500\n",
    );
    workspace.write("calls", "");
    workspace.run(0, words);
    assert_eq!(
        workspace.read("calls").len(),
        2,
        "only the samples are validated"
    );

    let found = counterexample(
        &workspace,
        "wrong --reference ref --samples samples --validator val",
    );
    assert_eq!(found.1, "validator");
}

#[test]
fn what_infer_prints_is_a_spec() {
    let workspace = summing();
    workspace.write("own.spec", workspace.run(0, "infer samples").out);
    let printed = workspace.run(
        0,
        "stress right --reference ref --spec own.spec --samples samples --time 0.001",
    );
    assert_lacks(&printed.err, "warning");
}

#[test]
fn a_large_given_file_is_shrunk_with_no_spec() {
    let workspace = summing();
    workspace.write("big.in", format!("20001\n{}700\n", "5 ".repeat(20_000)));
    let (input, legality) = counterexample(
        &workspace,
        "wrong --reference ref --samples samples --input big.in",
    );
    assert!(input.len() <= "2\n1 100\n".len(), "{input}");
    assert_eq!(legality, "inferred");
}

#[test]
fn where_inference_fails_it_says_so_and_uses_the_tests() {
    let workspace = summing();
    workspace.write("maze/1.in", "1\n#  #\n");
    assert_has(&workspace.run(2, "infer maze").err, "spaces matter");
    let printed = workspace.run(0, "stress right --reference ref --samples maze");
    assert_has(&printed.err, "no spec could be inferred");
    assert_has(&printed.out, "passed 1 test");
}

#[test]
fn a_mistake_in_the_spec_is_never_blamed_on_the_program() {
    let workspace = summing();
    let words = "stress right --reference ref --spec input.spec --samples samples --time 0.001";
    workspace.write("input.spec", "N\nA[N]\n\n1 <= N <= 9\n1 <= B <= 9\n");
    assert_has(
        &workspace.run(2, words).err,
        "input.spec:5:6: the layout above has no B\n  1 <= B <= 9\n       ^",
    );
    workspace.write("input.spec", "N\nrepeat N: A\n\n1 <= N, A <= 99\n");
    assert_has(
        &workspace.run(2, words).err,
        "input.spec does not fit the sample samples/1.in: line 2",
    );
    workspace.write("input.spec", "N\nA[N]\n\n1 <= N, A <= 9\n");
    assert_has(
        &workspace.run(0, words).err,
        "too narrow for the sample samples/2.in",
    );
}

/// Writes a package with only samples, whose second accepted solution is
/// `right`.
fn write_package(workspace: &Workspace, right: &str) {
    workspace.write("pkg/problem.yaml", "name: Sum");
    workspace.write("pkg/input.spec", SPEC);
    workspace.write("pkg/data/sample/1.in", "2\n1 9\n");
    workspace.write("pkg/data/sample/1.ans", "10\n");
    workspace.script("pkg/submissions/accepted/a.sh", &adding("$i"));
    workspace.script("pkg/submissions/accepted/b.sh", right);
}

#[test]
fn a_crash_that_an_accepted_solution_shares_is_not_blamed() {
    let workspace = summing();
    let fragile = format!(
        "read n; [ $n != 1 ] || exit 1; (echo; cat) | {}",
        adding("$i")
    );
    workspace.script("fragile", &fragile);
    write_package(&workspace, &fragile);
    let words = "stress fragile --problem pkg";
    assert_has(&workspace.run(2, words).err, "b.sh also crashes");

    write_package(&workspace, &adding("$i"));
    workspace.run(1, words);
}

#[test]
fn a_guessed_limit_that_an_accepted_solution_exceeds_is_not_held_against_a_program() {
    let workspace = summing();
    let slow = format!(
        "read n; while [ $n = 1 ]; do :; done; (echo; cat) | {}",
        adding("$i")
    );
    workspace.script("slow", &slow);
    write_package(&workspace, &slow);
    let printed = workspace.run(
        2,
        "stress slow --problem pkg --reference-time 4 --threads 1",
    );
    assert_has(
        &printed.err,
        "even the accepted pkg/submissions/accepted/b.sh",
    );
}

#[test]
fn judge_skips_a_test_that_the_spec_rejects() {
    let workspace = summing();
    workspace.write("samples/3.in", "1\n5000\n");
    let printed = workspace.run(2, "judge samples right --reference ref --spec input.spec");
    assert_has(&printed.err, "input.spec rejects it: line 2");
}

/// Bellman and Ford's algorithm with a queue. It gives up after `MOST` steps.
const QUEUE_C: &str = r#"#include <stdio.h>
long long u[300], v[300], w[300], best[301], queue[1000000];
int main(void) {
    int n, m, end = 1;
    scanf("%d%d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%lld%lld%lld", u + i, v + i, w + i);
    best[queue[0] = 1] = 1;
    for (int next = 0; next < end; next++)
        for (int i = 0; i < m; i++) {
            if (u[i] != queue[next] || (best[v[i]] && best[v[i]] <= best[u[i]] + w[i])) continue;
            best[queue[end++] = v[i]] = best[u[i]] + w[i];
            if (end > MOST) return 1;
        }
    printf("%lld\n", best[n]);
}
"#;

#[test]
fn the_shortest_search_of_a_weighted_graph_has_a_fan() {
    let workspace = Workspace::new();
    workspace.write("ref.c", QUEUE_C.replace("MOST", "999999"));
    workspace.write("a.c", QUEUE_C.replace("MOST", "2000"));
    let spec = "N M\nrepeat M: U V W\n\n1 <= N, M <= 300\n1 <= U, V <= N\n1 <= W <= 1e9\n";
    workspace.write("in.spec", spec);

    let words = "a.c --reference ref.c --spec in.spec --time 0.001 --shrink-time 0.001";
    assert_eq!(workspace.stress_json(1, words)["verdict"], "crash");
}
