//! What the Jailbreak problem's hints add. The programs are only fragments,
//! since nothing runs.

use jailbreak_builtin::hints::{JailbreakHints, line_of_sum};
use jailbreak_repair::{ParsedSource, propose_edits};

/// Checks that some edit turns the wrong version of `marked` into the right
/// one. Each `«wrong¦right»` in it marks a place where they differ.
#[track_caller]
fn assert_corrected(language: &str, marked: &str) {
    let mut wrong = String::new();
    let mut right = String::new();
    for part in marked.split(['«', '»']) {
        let (before, after) = part.split_once('¦').unwrap_or((part, part));
        wrong += before;
        right += after;
    }
    let source = ParsedSource::parse(language, wrong.as_bytes()).unwrap();
    let is_corrected = propose_edits(&source, &JailbreakHints)
        .iter()
        .any(|edit| source.apply(edit) == right.as_bytes());
    assert!(is_corrected, "{marked}");
}

#[track_caller]
fn assert_corrected_in_main(body: &str) {
    let program = format!(
        "#define rep(i, a, b) for (int i = a; i < b; i++)\n\
         #define REP(i, n) rep(i, 0, n)\n\
         int h, w, a[9], b[9], c[9];\n\
         int main() {{\n{body}\n}}\n"
    );
    assert_corrected("cpp", &program);
}

/// The line of the sum in a Python loop, whose `body` starts on line 2.
fn line_in_loop(body: &str) -> Option<usize> {
    let program = format!("for k in cells:\n{body}");
    let source = ParsedSource::parse("python", program.as_bytes()).unwrap();
    line_of_sum(&source)
}

#[test]
fn a_sum_of_three_distances_is_guarded_in_a_loop() {
    assert_corrected_in_main(
        "for (int i = 0; i < h; i++) {\n  \
           «¦if (a[i] == -1) continue;\n  »int s = a[i] + b[i] + c[i];\n\
         }",
    );
    assert_corrected(
        "python",
        "for i in cells:\r\n\
         \t«¦if a[i] == -1: continue\r\n\t»s = a[i] + b[i] + c[i]\r\n",
    );
}

#[test]
fn a_sum_of_three_distances_is_guarded_in_a_loop_macro() {
    assert_corrected_in_main(
        "for (int j = 0; j < 1; j++) {}\n\
         REP(j, h) {\n  \
           «¦if (a[j] == -1) continue;\n  »int s = a[j] + b[j] + c[j];\n\
         }",
    );
}

#[test]
fn a_sum_of_three_distances_is_guarded_in_a_comprehension() {
    for generator in [
        "a + b + c for a, b, c in cells«¦ if a != -1»",
        "a + b + c for a, b, c in cells«¦ if a != 0»",
        "a + b + c for a, b, c in cells«¦ if a <= 100000»",
        "a[y, x] + b[y, x] + c[y, x] for y, x in cells«¦ if (y, x) in a»",
        "a.get(k, 0) + b.get(k, 0) + c.get(k, 0) for k in cells«¦ if k in a»",
    ] {
        assert_corrected("python", &format!("print(min({generator}))\n"));
    }
}

#[test]
fn an_array_grows_to_suit_the_largest_map() {
    assert_corrected_in_main("int d[«101¦104»][«101¦104»];");
    assert_corrected_in_main("int queue[«1000¦20000»];");
}

#[test]
fn an_infinity_shrinks_so_that_three_can_be_added() {
    assert_corrected_in_main("h = «INT_MAX¦1000000»;");
    assert_corrected_in_main("h = «1e9¦1000000»;");
}

#[test]
fn a_map_is_reset_to_floor() {
    assert_corrected_in_main(
        "char g[9][9];\n\
         while (h--) { «¦__builtin_memset(g, '.', sizeof(g)); »read(g); }",
    );
}

#[test]
fn other_sums_are_not_taken_for_the_sum_of_distances() {
    for body in [
        "  rows = ['.'] + [s.strip()] + ['.']\n",
        "  rows = top + middle + bottom\n",
        "  n = x + dx[k] + base\n",
    ] {
        assert_eq!(line_in_loop(body), None, "{body}");
    }
}

#[test]
fn the_sum_of_distances_is_found_by_its_shared_index() {
    let body = "  n = x + dx[k] + base\n  for j in k: f(a[j] + b[j] + c[j])\n";
    assert_eq!(line_in_loop(body), Some(3));
}

#[test]
fn the_sum_of_distances_is_found_by_the_minimum_that_its_loop_keeps() {
    let body = "  s = a + b + c\n  if s < best: best = s\n";
    assert_eq!(line_in_loop(body), Some(2));
}

#[test]
fn with_one_table_of_totals_the_line_is_that_of_the_minimum_that_is_printed() {
    let program = "\
def solve():
    for k in cells:
        total[k] += distance[k]
        nearest = min(nearest, distance[k])
    for k in cells:
        if total[k] < best:
            best = total[k]
    return best
answer = solve()
print(answer)
";
    let source = ParsedSource::parse("python", program.as_bytes()).unwrap();
    assert_eq!(line_of_sum(&source), Some(7));
}
