//! What holds for any spec. Each is a random mix of layouts and constraints.

use std::sync::Arc;

use jailbreak_spec::{Scale, Spec, infer};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::{shrunk, text_of};

/// Some lines of a layout, the constraints that they need, and some that they
/// may have. The first line of every layout is `N M`.
type Part = (&'static str, &'static str, &'static [&'static str]);

const PARTS: [Part; 9] = [
    (
        "repeat N: one of:\n    1 I\n    2 L R",
        "1 <= I, L, R <= N",
        &["L <= R"],
    ),
    (
        "A[N]",
        "-50 <= A <= 1e9",
        &[
            "distinct(A)",
            "sorted(-A)",
            "A != 0",
            "A % 3 = 1",
            "sum(A) <= 1e9",
        ],
    ),
    ("P[N]", "permutation(P)", &[]),
    (
        "repeat M: U V",
        "1 <= U, V <= N",
        &[
            "U < V",
            "distinct(U, V)",
            "simple(U, V)",
            "connected(N, U, V)",
        ],
    ),
    ("repeat N-1: F G", "tree(N, F, G)", &["F < G"]),
    (
        "repeat N: S",
        "S in [.#a-c]\nlen(S) = M",
        &["count(S, \"#\") = 1", "distinct(S)"],
    ),
    (
        "repeat M: K B[K]",
        "0 <= K <= 4\n0.00 <= B <= 2.50",
        &["sorted(B)", "K <= N"],
    ),
    (
        "repeat M: one of:\n    1 X\n    \"take\" Y\n    3",
        "1 <= X, Y <= 9",
        &["matched(X, Y)"],
    ),
    (
        "W C[]",
        "W in {yes no}\n1 <= len(C) <= 5\nC in {2 3 5}",
        &[],
    ),
];

const SIZES: [&str; 4] = ["N*M <= 300", "M <= N", "N % 2 = 0", "N + M >= 6"];

fn any_part(part: Part) -> impl Strategy<Value = (&'static str, Vec<&'static str>)> {
    let (layout, needed, optional) = part;
    subsequence(optional, 0..=optional.len().min(2))
        .prop_map(move |chosen| (layout, [&[needed], &chosen[..]].concat()))
}

fn any_text() -> impl Strategy<Value = String> {
    let parts = subsequence(&PARTS[..], 1..=3)
        .prop_flat_map(|parts| parts.into_iter().map(any_part).collect::<Vec<_>>());
    (parts, subsequence(&SIZES[..], 0..=2), any::<bool>()).prop_map(|(parts, sizes, has_cases)| {
        let (layouts, constraints): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let mut layout = format!("N M\n{}", layouts.join("\n"));
        if has_cases {
            layout = format!(
                "T\nrepeat T:\n    {}\n\n1 <= T <= 20",
                layout.replace('\n', "\n    ")
            );
        }
        let constraints = [constraints.concat(), sizes].concat().join("\n");
        format!("{layout}\n\n2 <= N <= 300\n1 <= M <= 400\n{constraints}\n")
    })
}

pub fn any_spec() -> impl Strategy<Value = Arc<Spec>> {
    any_text().prop_map(|text| Arc::new(crate::parsed(&text)))
}

pub fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_generated_input_validates(
        spec in any_spec(),
        seed: u64,
        scale in select(&[Scale::Tiny, Scale::Small, Scale::Medium][..]),
    ) {
        let input = spec.generate(seed, scale).unwrap();
        prop_assert_eq!(spec.generate(seed, scale), Some(input.clone()));
        prop_assert_eq!(spec.read(&input.to_bytes()), Ok(input));
    }

    #[test]
    fn printing_and_parsing_give_the_same_spec(spec in any_spec(), seed: u64) {
        let again = Spec::parse(&spec.to_string()).unwrap();
        prop_assert_eq!(again.to_string(), spec.to_string());
        prop_assert_eq!(again.generate(seed, Scale::Small), spec.generate(seed, Scale::Small));
    }
}

proptest! {
    #![proptest_config(config(60))]

    /// [`shrunk`] checks each proposal.
    #[test]
    fn shrinking_stays_legal_and_never_grows(spec in any_spec(), seed: u64) {
        let original = text_of(&spec.generate(seed, Scale::Small).unwrap());
        let mut proposals = 0;
        let result = shrunk(&spec, &original, |_| {
            proposals += 1;
            proposals % 3 == 0
        });
        prop_assert!(result.len() <= original.len());
    }

    #[test]
    fn a_spec_inferred_from_inputs_accepts_them(spec in any_spec(), seed: u32) {
        let seeds = u64::from(seed)..u64::from(seed) + 5;
        let texts: Vec<Vec<u8>> = seeds.map(|seed| spec.generate(seed, Scale::Tiny).unwrap().to_bytes()).collect();
        let inferred = infer(&texts.iter().map(Vec::as_slice).collect::<Vec<_>>(), None);
        prop_assume!(inferred.is_ok());
        let inferred = inferred.unwrap().spec;
        for text in &texts {
            prop_assert_eq!(inferred.read(text).err(), None, "{}", inferred);
        }
    }
}
