//! Specs from examples, with and without a validator.

use jailbreak_spec::{Inferred, NoSpec, Scale, Spec, Validator, infer};

use crate::{example, generated, parsed};

struct Judging<F>(F);

impl<F: Fn(&[u8]) -> bool> Validator for Judging<F> {
    fn accepts(&mut self, input: &[u8]) -> bool {
        self.0(input)
    }

    fn must_stop(&self) -> bool {
        false
    }
}

fn from_examples(examples: &[&str]) -> Result<Spec, NoSpec> {
    let examples: Vec<&[u8]> = examples.iter().map(|text| text.as_bytes()).collect();
    infer(&examples, None).map(|inferred| inferred.spec)
}

fn probed(examples: &[&str], is_legal: impl Fn(&[u8]) -> bool) -> Inferred {
    let examples: Vec<&[u8]> = examples.iter().map(|text| text.as_bytes()).collect();
    infer(&examples, Some(&mut Judging(is_legal))).unwrap()
}

#[test]
fn the_usual_layouts_are_found() {
    let cases: [(&[&str], &str); 10] = [
        (
            &["5\n1 2 a\n2 1 3\n1 1 z\n2 2 2\n1 2 q\n"],
            "N\nrepeat N: one of:\n    1 A S\n    2 B C\n",
        ),
        (&["5\n1 2\n1 3\n2 4\n2 5\n"], "N\nrepeat N-1: A B\n"),
        (&["2 9\n5 6\n", "4 7\n1 2 3 4\n"], "N A\nB[N]\n"),
        (&["3\n1 2\n2 3\n", "2\n1 2\n"], "N\nrepeat N-1: A B\n"),
        (&["2 3\n.#.\n...\n", "1 2\n##\n"], "N M\nrepeat N: S\n"),
        (
            &["2\n1\n7 8\n3\n1 2 3 4 5 6\n"],
            "T\nrepeat T:\n    N\n    A[2*N]\n",
        ),
        (&["2\n5 6\n1\n4\n0\n"], "repeat until 0:\n    N\n    A[N]\n"),
        (
            &["3\n1 5\n0\n4 1 2 3 4\n", "1\n5 9 9 9 9 9\n"],
            "N\nrepeat N: M A[M]\n",
        ),
        (
            &["3\npush 5\npop\npush 7\n"],
            "N\nrepeat N: one of:\n    \"pop\"\n    \"push\" A\n",
        ),
        (
            &["1 2\n3 4\n5 6\n7 8\n9 1\n2 3\n", "7 7\n"],
            "repeat until EOF: A B\n",
        ),
    ];
    for (examples, layout) in cases {
        let text = from_examples(examples).unwrap().to_string();
        assert!(
            text.starts_with(&format!("{layout}\n")),
            "{examples:?} gives\n{text}"
        );
    }
}

#[test]
fn with_no_validator_it_stays_within_the_true_spec() {
    for name in [
        "abc361c",
        "abc362d",
        "abc364d",
        "abc370d",
        "bag",
        "grid",
        "jailbreak",
        "multitest",
        "queries",
        "sentinel",
        "tree",
    ] {
        let truth = parsed(&example(name));
        let examples = generated(&truth, Scale::Small, 6);
        let spec = from_examples(&examples.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
        for input in (0..60).filter_map(|seed| spec.generate(seed, Scale::Medium)) {
            assert_eq!(
                truth.read(&input.to_bytes()).err(),
                None,
                "{name} gives\n{spec}"
            );
        }
    }
}

#[test]
fn digits_with_a_stated_length_are_a_string() {
    let text = from_examples(&["4\n1011\n", "2\n10\n"])
        .unwrap()
        .to_string();
    assert!(
        text.contains("len(S) = N") && text.contains("S in [01]"),
        "{text}"
    );
}

#[test]
fn what_no_spec_could_keep_legal_is_refused() {
    assert_eq!(from_examples(&[]).err(), Some(NoSpec::NoExample));
    assert_eq!(
        from_examples(&["1\n#  #\n", "1\n#   .\n"]).err(),
        Some(NoSpec::FreeText)
    );
    let unexplained = ["9\n1 2 3\n", "9\n1 2 3 4 5\n"];
    assert_eq!(from_examples(&unexplained).err(), Some(NoSpec::NoLayout));
}

#[test]
fn probing_finds_the_true_bounds_and_drops_coincidences() {
    let cases = [
        (
            "N A\nB[N]\n\n2 <= N <= 3000\n1 <= A < N\n-777 <= B <= 1e9\n",
            "4 2\n2 4 6 8\n",
        ),
        (
            "N\nS\n\n1 <= N <= 500\nlen(S) = N\nS in [a-z]\n",
            "4\nabca\n",
        ),
        (
            "N\nA[N]\n\n2 <= N <= 100\n0 <= A <= 1e18\nN % 2 = 0\nsorted(A)\n",
            "4\n1 3 5 6\n",
        ),
        (
            "N M\nrepeat N: A[M]\n\n1 <= N <= 20\n1 <= M <= 30\n0 <= A <= 9\n",
            "2 2\n1 2\n3 4\n",
        ),
        (
            "A B N\nrepeat N: C D\n\n1 <= A, B <= 4000\n1 <= N <= 50\n1 <= C <= A\n1 <= D <= B\nA*B <= 4000\n",
            "3 4 2\n1 2\n3 1\n",
        ),
        (
            "T\nrepeat T:\n    N\n    A[N]\n\n1 <= T <= 100\n1 <= N <= 2000\n1 <= A <= 50\nsum(N) <= 2000\n",
            "2\n1\n7\n3\n1 2 3\n",
        ),
    ];
    for (text, sample) in cases {
        let truth = parsed(text);
        let inferred = probed(&[sample], |input| truth.read(input).is_ok());
        assert_eq!(inferred.spec.to_string(), text);
    }
}

#[test]
fn probing_grows_a_tree() {
    let truth = parsed("N\nrepeat N-1: U V\n\n2 <= N <= 2000\ntree(N, U, V)");
    let text = probed(&["4\n1 2\n1 3\n3 4\n"], |input| truth.read(input).is_ok())
        .spec
        .to_string();
    assert!(
        text.contains("2 <= N <= 2000\n1 <= A, B <= N\ntree(N, A, B)"),
        "{text}"
    );
}

#[test]
fn probing_passes_rules_that_the_language_lacks() {
    let is_balanced = |input: &[u8]| {
        let mut depth = 0;
        let never_negative = input.trim_ascii().iter().all(|letter| {
            depth += if *letter == b'(' { 1 } else { -1 };
            depth >= 0 && b"()".contains(letter)
        });
        never_negative && depth == 0 && (3..=5001).contains(&input.len())
    };
    let text = probed(&["(()())\n", "()\n"], is_balanced).spec.to_string();
    assert!(text.contains("2 <= len(S) <= 5000\n"), "{text}");

    let adjacent = parsed("N\nrepeat N: X Y\n\n1 <= N <= 9\n1 <= X, Y <= 700\nabs(X-Y) = 1");
    let sample = "3\n1 2\n4 3\n3 4\n";
    let text = probed(&[sample], |input| adjacent.read(input).is_ok())
        .spec
        .to_string();
    assert!(
        text.contains("A <= 700\n") && text.contains("B <= 700\n"),
        "{text}"
    );
}

#[test]
fn probing_moves_a_total_with_its_terms() {
    let truth = parsed("N S\nA[N]\n\n1 <= N <= 2000\n1 <= S <= 1e5\n1 <= A <= 300\nsum(A) = S");
    let text = probed(&["3 12\n2 7 3\n"], |input| truth.read(input).is_ok())
        .spec
        .to_string();
    assert!(text.contains("1 <= B <= 300\n"), "{text}");
}

#[test]
fn a_validator_is_not_trusted_for_what_it_does_not_check() {
    let samples = ["1 5\n", "3 2\n"];
    let blind = probed(&samples, |_| true);
    assert!(!blind.is_probed);
    assert!(blind.spec.to_string().contains("1 <= A <= 3"));

    let lax = parsed("A B\n\n1 <= A <= 50\n-91e17 <= B <= 91e17");
    let text = probed(&samples, |input| lax.read(input).is_ok())
        .spec
        .to_string();
    assert!(
        text.contains("1 <= A <= 50\n") && text.contains("<= B <= 5"),
        "{text}"
    );
}
