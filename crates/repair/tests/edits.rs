//! The edits that need no knowledge of the problem. The programs are only
//! fragments, since nothing runs.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use jailbreak_repair::{
    Edit, EditKind, Hints, NoHints, ParsedSource, Patch, Schema, propose_edits, propose_treatments,
};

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

/// Like a problem's own, they offer a large value in place of any other.
struct LargeValues;

impl Hints for LargeValues {
    fn other_values(&self, _: i64) -> Vec<i64> {
        vec![1_000_000_000]
    }
}

#[test]
fn raising_a_number_of_rounds_is_never_called_raising_an_infinity() {
    for (body, is_infinity) in [("f();", false), ("f(k);", true)] {
        let program = format!("void g() {{ for (int k = 0; k < 100; k++) {body} }}");
        let source = ParsedSource::parse("cpp", program.as_bytes()).unwrap();
        let edits = propose_edits(&source, &LargeValues);
        let has_kind = |kind| edits.iter().any(|edit| edit.kind == kind);
        assert_eq!(has_kind(EditKind::Sentinel), is_infinity);
        assert_eq!(has_kind(EditKind::Rounds), !is_infinity);
    }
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
        "if (h) «w--¦w -= 2»;",
        "w = «a[0] - h¦h - a[0]»;",
        "int low = «1e8¦1000000000»; f(low);",
        "int best = «0¦-1000000000»; for (;;) best = max(best, h);",
        "int total«¦ = 0», n; cin >> n; total += n;",
        "long long s = «¦(long long)»h * w;",
        "h %= 998244353; w «+= h¦= (w + h) % 998244353»;",
        "h = «(h - w)¦((h - w) % M + M)» % M;",
        "h = h * w«¦ % M» * w % M;",
        "for (;;) { int y = h + 1; «¦if (y < 0 || y >= 9) continue; »a[y] = 1; }",
        "if (h) { w = 1; f(); } else { w = 2;«¦ f();» }",
        "rep(i, 0, «h¦h + 1») a[i] = 0;",
        "for (int k = 0; k < «10¦20»; k++) f();",
        "for (int k = 0; k < «10¦1000000»; k++) f();",
        "if (0 <= «h && h¦w && w» < 9) f();",
        "w = 2 * «h == 1¦(h == 1)»;",
        "if («*i != *v.begin()¦i != v.begin()») f();",
        "h += «m.count(w)¦m[w]»;",
        "int t = 0; t++; if («a[h]¦t» % 3) f();",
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
        "if «d.get(k)¦d.get(k) is not None»: f()\n",
        "for k in c: best = min(best, «d[y][x]¦d[r][k]» + d[r][k])\n",
        "for k in c:\n    «¦if d[k] == 0: continue\n    »best = min(best, d[k] - 2 if e else d[k])\n",
        "print(«int(a / b)¦(a // b)»)\n",
        "h, w = 1, 2\nif 0 <= x < «h¦w»: q.pop()\n",
        "d = «[[0] * w] * h¦[[0] * w for _ in range(h)]»\n",
        "import sys\n«¦sys.setrecursionlimit(10**6)\n»def f(): f()\nf()\n",
        "best = 99\n\
         for case in cases:\n    «¦best = 99\n    »best = min(best, case)\n",
    ] {
        assert_corrected("python", program);
    }
}

/// The result of the first treatment of this `kind`.
fn treated(language: &str, program: &str, kind: EditKind) -> String {
    let source = ParsedSource::parse(language, program.as_bytes()).unwrap();
    let treatments = propose_treatments(&source, &NoHints);
    let edit = treatments.iter().find(|edit| edit.kind == kind).unwrap();
    String::from_utf8(source.apply(edit)).unwrap()
}

#[test]
fn wider_integers_keep_main_the_formats_and_the_calls_of_max_valid() {
    let narrow = "#define vi vector<int>\n\
                  int main(int argc, char **argv) { int n; long int k; char c; vi v; \
                  scanf(\"%c%d%ld\", &c, &n, &k); printf(\"%3d%%\", max(0, v[n])); }";
    let wide = "#define vi vector<long long>\n\
                int main(int argc, char **argv) { long long n; long int k; char c; vi v; \
                scanf(\"%c%lld%ld\", &c, &n, &k); printf(\"%3lld%%\", max<long long>(0, v[n])); }";
    assert_eq!(treated("cpp", narrow, EditKind::Width), wide);
}

#[test]
fn in_java_only_what_reaches_no_index_is_widened() {
    let narrow = "class M { void f() { int n = g(); int m = n; int[] a = new int[m]; \
                  int sum = a[0]; System.out.println(sum); } }";
    let wide = "class M { void f() { int n = g(); int m = n; long[] a = new long[m]; \
                long sum = a[0]; System.out.println(sum); } }";
    assert_eq!(treated("java", narrow, EditKind::Width), wide);
}

#[test]
fn a_treatment_tells_sizes_and_moduli_from_infinities() {
    let program = "const int N = 1e3 + 5, M = 1e6 + 3; int a[N]; int main() { int best = 5000; return best % M + a[0]; }";
    let sizes = program.replace("1e3 + 5", "2010");
    assert_eq!(treated("cpp", program, EditKind::Size), sizes);
    let infinities = program.replace("5000", "1000000000");
    assert_eq!(treated("cpp", program, EditKind::Sentinel), infinities);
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
fn a_search_is_made_to_skip_a_vertex_that_it_has_expanded() {
    assert_corrected(
        "cpp",
        "int best[9]; void f() { while (q.size()) { auto [d, v] = q.top(); q.pop(); \
         «¦if (d > best[v]) continue; »for (auto e : g[v]) best[e.to] = d + e.cost; } }",
    );
    assert_corrected(
        "java",
        "class A { boolean[][] seen; void f() { while (true) { P p = q.poll(); \
         «¦if (seen[p.y][p.x]) continue; »seen[p.y][p.x] = true; for (;;) q.add(p); } } }",
    );
}

#[test]
fn a_swap_is_told_from_a_change() {
    let source = ParsedSource::parse("python", b"x = y = 0\nf(x, y)\n").unwrap();
    let edits = propose_edits(&source, &NoHints);
    for (call, is_swap) in [("f(y, x)\n", true), ("f(y, y)\n", false)] {
        let mut edits = edits.iter();
        let edit = edits.find(|edit| source.apply(edit).ends_with(call.as_bytes()));
        assert_eq!(source.corrections(edit.unwrap())[0].is_swap, is_swap);
    }
}

#[test]
fn a_list_that_is_searched_becomes_a_set() {
    assert_corrected(
        "python",
        "seen = «[]¦set()»\nfor x in a:\n    if x not in seen:\n        seen.«append¦add»(x)\n",
    );
}

#[test]
fn a_radix_grows_wherever_it_is_used() {
    assert_corrected(
        "cpp",
        "void f(int y, int x) { int k = y * «100¦200» + x; g(k / «100¦200», k % «100¦200»); }",
    );
    assert_corrected(
        "python",
        "BASE = «100¦1000»\nk = y * BASE + x\nprint(k // BASE, k % BASE)\n",
    );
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
