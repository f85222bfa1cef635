//! The mistakes that are planted in a right program.

use jailbreak_repair::{ParsedSource, propose_mutations};

const PROGRAM: &str = "\
using ll = long long;
const int SPARE = 5000;
int seen[200005];
int unused(int x) { return x + 1; }
int main() {
    ll total = 0, best = 1e18;
    for (int i = 0; i < 9; i++) {
        total = 0;
        if (seen[i] > best) {
            total += i;
        }
    }
}
";

/// The line before and after each mutation, in their order.
fn changes() -> Vec<[String; 2]> {
    let source = ParsedSource::parse("cpp", PROGRAM.as_bytes()).unwrap();
    let edits = propose_mutations(&source);
    edits.iter().map(|edit| source.changed_line(edit)).collect()
}

#[test]
fn the_first_mutations_have_narrow_types_short_arrays_shifted_bounds_and_lost_resets() {
    let first = &changes()[..25];
    for expected in [
        ["using ll = long long;", "using ll = int;"],
        ["ll total = 0, best = 1e18;", "int total = 0, best = 1e18;"],
        [
            "ll total = 0, best = 1e18;",
            "ll total = 0, best = 1000000000;",
        ],
        ["int seen[200005];", "int seen[100002];"],
        ["if (seen[i] > best) {", "if (seen[i] >= best) {"],
        ["total = 0;", ""],
    ] {
        assert!(
            first.iter().any(|change| *change == expected),
            "{expected:?} in {first:#?}"
        );
    }
}

#[test]
fn code_that_nothing_uses_is_left_alone() {
    for [before, after] in changes() {
        assert!(
            !before.contains("SPARE") && !before.contains("unused"),
            "{after}"
        );
    }
}
