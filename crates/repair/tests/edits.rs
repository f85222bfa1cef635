//! The edits that need no knowledge of the problem. The programs are only
//! fragments, since nothing runs.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use jailbreak_repair::{Edit, Hints, ParsedSource, Patch, Schema, propose_edits};

struct NoHints;

impl Hints for NoHints {}

/// The result of each edit of `program`.
fn edited_versions(language: &str, program: &str) -> Vec<String> {
    let source = ParsedSource::parse(language, program.as_bytes()).unwrap();
    propose_edits(&source, &NoHints)
        .iter()
        .map(|edit| String::from_utf8(source.apply(edit)).unwrap())
        .collect()
}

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
    let versions = edited_versions(language, &wrong);
    assert!(versions.contains(&right), "{marked}");
}

#[test]
fn slips_in_c_and_cpp_are_corrected() {
    for body in [
        "for (int i = 0; i < h; i++) \
         «¦if (a[i] != INF) »h = min(h, a[i] + b[i] + c[i]);",
        "for (int i = 0; i < «h¦w»; i++) a[i] = 0;",
        "for (int i = 0; i < «w¦w + 2»; i++) a[i] = 0;\n\
         for (int i = 0; i < «w¦w + 2»; i++) b[i] = 0;",
        "rep(i, 0, «h¦w») rep (j, 0, i) a[i] = 0;",
        "if (h) { w = 1; }« else ¦\n»if (w) h = 1;",
        "int most = h «+¦*» w;",
        "int d[«50¦100»][«50¦100»];",
        "h = row.«find¦rfind»('$');",
        "int dx[] = {1, «1¦-1», 0, 0};",
        "while (h--) {\n  «¦v.clear();\n  »v.push_back(h);\n}",
        "«freopen(\"in.txt\", \"r\", stdin);\n¦»h = 1;",
        "«for (;;) puts(\"a\");\n¦»printf(\"%d\", h);\n«cout << w;\n¦»h = 1;",
        "«queue¦deque»<int> q; \
         while (h) { q.«pop¦pop_front»(); q.«push¦push_front»(h); }",
        "priority_queue<int«¦, vector<int>, greater<int>»> q;",
    ] {
        let program = format!(
            "#define rep(i, a, b) for (int i = a; i < b; i++)\n\
             const int INF = 1e9;\n\
             int h, w, a[9], b[9], c[9];\n\
             vector<int> v;\n\
             int main() {{\n{body}\nreturn INF;\n}}\n"
        );
        assert_corrected("cpp", &program);
    }
}

#[test]
fn slips_in_java_are_corrected() {
    for body in [
        "while (h > 0) q.«addLast¦addFirst»(h);",
        "int[][] d = new int[«h¦h + 2»][«w¦w + 2»];",
        "for (int k : cells) «¦if (a.containsKey(k)) »\
         h = Math.min(h, a.get(k) + b.get(k) + c.get(k));",
        "if (h < 0 «&&¦||» w < 0) return;",
        "Scanner in = new Scanner(«new File(\"a.txt\")¦System.in»);",
    ] {
        let program = format!(
            "class Main {{ static int h, w; static void f() {{\n\
             {body}\n}} }}\n"
        );
        assert_corrected("java", &program);
    }
}

#[test]
fn slips_in_python_are_corrected() {
    for program in [
        "\u{feff}for i in cells:\n    s = i\n«    ¦»print(s)\n",
        "x = heapq.heappop(q)\n«q.append((1, x))¦heapq.heappush(q, (1, x))»\n",
        "if a: f()\n«elif¦if» b: g()\n",
        "h, w = 1, 2\nif 0 <= x < «h¦w»: q.pop()\n",
        "d = «[[0] * w] * h¦[[0] * w for _ in range(h)]»\n",
        "import sys\n«¦sys.setrecursionlimit(10**6)\n»def f(): f()\nf()\n",
        "best = 99\n\
         for case in cases:\n    «¦best = 99\n    »best = min(best, case)\n",
    ] {
        assert_corrected("python", program);
    }
}

#[test]
fn a_plain_sum_is_not_guarded_without_a_hint() {
    let program = "for i in cells:\n    s = a[i] + b[i] + c[i]\n";
    let versions = edited_versions("python", program);
    assert!(!versions.is_empty());
    assert!(!versions.iter().any(|text| text.contains("continue")));
}

#[test]
fn no_edit_uses_a_variable_that_is_out_of_scope() {
    let program = "void f(int x1) { { int x2 = x1; g(x1); } h(x1); }";
    let versions = edited_versions("c", program);
    assert!(versions.iter().any(|text| text.contains("g(x2)")));
    assert!(!versions.iter().any(|text| text.contains("h(x2)")));
}

#[test]
fn a_damaged_program_still_gives_edits_schemas_and_patches() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = manifest.join("../../data/programs/right");
    for (language, name) in [
        ("c", "levels.c"),
        ("java", "Escape.java"),
        ("python", "zero_one.py"),
    ] {
        let program = fs::read(folder.join(name)).unwrap();
        for quarter in 0..=4 {
            let damaged = damage(&program, program.len() * quarter / 4);
            let source = ParsedSource::parse(language, &damaged).unwrap();
            let edits = propose_edits(&source, &NoHints);

            assert_choices_are_distinct(&source, &edits);
            for edit in edits.iter().step_by(10) {
                assert!(!Patch::new("a", &source, edit).lines.is_empty());
            }
        }
    }
}

/// Replaces a third of what follows `start` with characters of several bytes,
/// an open quote and a byte that is not UTF-8.
fn damage(program: &[u8], start: usize) -> Vec<u8> {
    let (before, rest) = program.split_at(start);
    let after = &rest[rest.len() / 3..];
    [before, "é\"한".as_bytes(), b"\xff", after].concat()
}

#[track_caller]
fn assert_choices_are_distinct(source: &ParsedSource, edits: &[Edit]) {
    let shared: Vec<&Edit> = edits
        .iter()
        .filter(|edit| Schema::can_hold(source, edit))
        .collect();
    let choices = Schema::new(source, &shared).choices;
    let distinct: HashSet<usize> = choices.into_iter().collect();
    assert_eq!(distinct.len(), shared.len());
}
