//! What the parser accepts, and what it says of the rest.

use jailbreak_spec::{MOST_SPEC_BYTES, Scale, Spec};

use crate::{generated, parsed};

#[test]
fn constraints_may_be_pasted_from_a_statement() {
    let plain = generated(
        &parsed("N\nA[N]\n\n1 <= N <= 200000\n-1000000000 <= A <= 1e9"),
        Scale::Large,
        3,
    );
    for constraints in [
        "1 ≤ N ≤ 2×10^5\n−10^9 ≤ A_i ≤ 10^9",
        "1≤N≤2*10^5\n-10⁹ ≤ Aᵢ ≤ 10⁹ (1 ≤ i ≤ N)",
        "$1 \\leq N \\leq 2 \\times 10^5$\n$-10^{9} \\le A_i \\le 10^{9}$",
        "1 <= N <= 200,000, -1e9 <= A[i] <= 1 000 000 000.",
        "• 1 ≦ N ≦ 2·10^5\n• |A_i| ≤ 10**9",
    ] {
        let spec = parsed(&format!("N\nA[N]\n\n{constraints}"));
        assert!(generated(&spec, Scale::Large, 3) == plain, "{constraints}");
    }
}

#[test]
fn line_endings_tabs_and_comments_change_nothing() {
    let plain = parsed("T\nrepeat T:\n    S\n\n1 <= T, len(S) <= 9\nS in [.#]\n");
    let saved = parsed(
        "# A grid\r\n\r\nT \r\nrepeat T: # each\r\n\tS\r\n1 <= T, len(S) <= 9\r\nS in [.#] # cells",
    );
    assert_eq!(saved.to_string(), plain.to_string());
}

#[test]
fn an_error_gives_its_place_and_what_is_wrong() {
    let cases = [
        ("", "1:1: expected the layout"),
        (
            "N\nA[N\n\n1 <= N <= 9",
            "2:4: expected `]`, but found the end of the line",
        ),
        ("N\n\n1 ≤ N ≤", "3:8: expected a number or a name"),
        ("N\nA[M]\n\n1 <= N <= 9", "2:3: the layout above has no M"),
        (
            "N\n\n1 <= n <= 9",
            "3:6: the layout above has no n; did you mean N?",
        ),
        (
            "N\nP[N-1]\n\n2 <= N <= 9\n1 <= P_i < i (2 <= i <= N)",
            "5:14: a constraint holds for a whole list",
        ),
        (
            "N\nrepeat N: S\n\n1 <= N <= 9\nS in {. #}\nlen(S) = N",
            "6:5: S is not a string",
        ),
        ("C\n\nC in {a-z}", "3:7: braces list whole words"),
        (
            "A[3]\n\n1 <= A <= 9\nA_1 = 1",
            "4:1: the layout above has no A_1; to constrain one",
        ),
        ("N K\n\n1 <= N <= 9", "1:3: K has no bounds"),
        ("N\n\n1 <= N", "1:1: N has no upper bound"),
        ("S\n\nS in [a-z]", "1:1: len(S) has no upper bound"),
        ("N N\n\n1 <= N <= 9", "1:3: the layout already has N"),
        ("N\nA_1 ... A_N", "2:5: write a row of values as in `A[N]`"),
        (
            "N\nrepeat N:\n\n1 <= N <= 9",
            "2:10: expected indented lines",
        ),
        (
            "N\n\n1 <= N <= 9\nprime(N)",
            "4:1: there is no function prime",
        ),
        ("N\n\n1 <= N <= 1e30", "1:1: N does not fit in 64 bits"),
        (
            "N\n\n5 <= N <= 9\nN < 3",
            "4:1: the constraints cannot all hold",
        ),
        (
            "A B\n\n1 <= A < B <= 9\nB < A",
            "the constraints cannot all hold",
        ),
        (
            "A[5]\n\n1 <= A <= 4\ndistinct(A)",
            "4:1: the constraints cannot all hold",
        ),
        (
            "N\n\n1 <= N <= 9\nN % 10 = 0",
            "4:1: the constraints cannot all hold",
        ),
        (
            "A[1e12]\n\n1 <= A <= 9",
            "even the smallest input is too large",
        ),
    ];
    for (text, expected) in cases {
        let error = Spec::parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{text:?} gives {error}");
    }
}

#[test]
fn a_spec_past_a_limit_is_refused() {
    for (text, expected) in [
        ("N\n".repeat(MOST_SPEC_BYTES), "at most 64 kB"),
        (
            format!("N\n\n{}N <= 9", "(".repeat(10_000)),
            "at most 64 numbers and names",
        ),
        (
            format!("N\n{}A", "repeat N: ".repeat(20)),
            "nest at most 8 deep",
        ),
        (
            format!("N\n\n{}", "1 <= N <= 9\n".repeat(501)),
            "at most 500 constraints",
        ),
    ] {
        let error = Spec::parse(&text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
