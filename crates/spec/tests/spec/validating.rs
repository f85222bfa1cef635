//! Each kind of constraint is broken once, in an input that is otherwise legal.

use crate::{example, parsed};

const GRAPH: &str = "3 3\n0 0 0\n1 2 5\n2 3 5\n1 3 5\n";

/// An example spec, a legal input, a part of that, what replaces the part, and
/// the violation.
const VIOLATIONS: &[(&str, &str, &str, &str, &str)] = &[
    (
        "abc362d",
        GRAPH,
        "2 3 5",
        "3 2 5",
        "line 4: `1 <= U < V <= N` does not hold for U = 3, V = 2",
    ),
    (
        "abc362d",
        GRAPH,
        "1 3 5",
        "1 2 5",
        "line 5: `distinct(U, V)`",
    ),
    (
        "abc362d",
        GRAPH,
        "3 3\n0",
        "4 3\n0 0",
        "line 1: `connected(N, U, V)`",
    ),
    (
        "abc362d",
        GRAPH,
        "0 0 0",
        "0 0",
        "line 2: expected A, a whole number, but found the end",
    ),
    (
        "abc362d",
        GRAPH,
        "0 0 0",
        "0 0 0 0",
        "line 2: expected the end of the line",
    ),
    ("abc362d", GRAPH, "0 0 0", "0 00 0", "line 2: expected A"),
    (
        "abc362d",
        GRAPH,
        "1 3 5\n",
        "1 3 5\n7",
        "line 6: expected the end of the input",
    ),
    (
        "abc370d",
        "1000 400 1\n1 1\n",
        "400",
        "401",
        "line 1: `H*W <= 4e5`",
    ),
    (
        "tree",
        "3\n1 2 1\n2 3 1\n",
        "2 3",
        "2 1",
        "line 1: `tree(N, U, V)`",
    ),
    (
        "grid",
        "2 2\n..\n#.\n",
        "#.",
        "#x",
        "line 3: `x` is not in the alphabet of S",
    ),
    ("grid", "2 2\n..\n#.\n", "#.", "#", "line 3: `len(S) = W`"),
    (
        "jailbreak",
        "1\n2 2\n$.\n#$\n",
        "#$",
        "#.",
        "`count(S, \"$\") = 2`",
    ),
    (
        "multitest",
        "1\n2\n2 1\n3 4\n",
        "2 1",
        "2 2",
        "line 3: `permutation(P)`",
    ),
    (
        "multitest",
        "1\n2\n2 1\n3 4\n",
        "3 4",
        "4 3",
        "line 4: `sorted(A)`",
    ),
    (
        "queries",
        "1 1\n5\nsum 1 1\n",
        "sum",
        "add",
        "line 3: expected one of {set sum}",
    ),
    (
        "reals",
        "3\n0 1\n0.5 1\n1 1\n",
        "0.5",
        "0.5001",
        "line 3: expected X, a number with at most 3",
    ),
    (
        "sentinel",
        "2 1\n5 5\n0 0\n",
        "0 0\n",
        "",
        "line 3: expected the line `0 0`",
    ),
    (
        "sentinel",
        "2 1\n5 5\n0 0\n",
        "2 1\n5",
        "3 1\n5 5",
        "line 1: `N % 2 = 0`",
    ),
    (
        "bag",
        "2\n1 7\n2 7\n",
        "2 7",
        "2 8",
        "line 3: `matched(X, Y)`",
    ),
];

#[test]
fn a_violation_gives_its_line_and_its_constraint() {
    for (name, legal, old, new, expected) in VIOLATIONS {
        let spec = parsed(&example(name));
        spec.read(legal.as_bytes()).unwrap();
        let violation = spec.read(legal.replace(old, new).as_bytes()).unwrap_err();
        assert!(
            violation.to_string().contains(expected),
            "{name}: {violation}"
        );
    }
}

#[test]
fn a_sum_is_over_the_whole_file() {
    let spec = parsed("T\nrepeat T: N\n\n1 <= T, N <= 9\nsum(N) <= 10");
    spec.read(b"2\n5\n5\n").unwrap();
    spec.read(b"2\n5\n6\n").unwrap_err();
}

#[test]
fn a_short_file_that_claims_a_huge_list_is_refused() {
    let spec = parsed("N\nrepeat N: A[0]\n\n1 <= N <= 1e18\n1 <= A <= 9");
    spec.read(b"100000000\n").unwrap_err();
    spec.read(b"1000000000000000000\n").unwrap_err();

    let spec = parsed("N\nrepeat until EOF: repeat N: A\n\n0 <= N, A <= 9");
    spec.read(b"0\n1\n").unwrap_err();
}
