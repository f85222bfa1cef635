//! For each slip, some edit gives back the right text. The programs are only
//! fragments, since nothing runs.

use jailbreak_repair::{Edit, ParsedSource, Patch, Schema};

/// In `source`, `«wrong¦right»` marks the slip.
#[track_caller]
fn assert_undone(language: &str, source: &str) {
    let version = |side: usize| -> String {
        let parts = source.split(['«', '»']).enumerate();
        parts
            .map(|(index, part)| {
                if index % 2 == 1 {
                    part.split('¦').nth(side).unwrap()
                } else {
                    part
                }
            })
            .collect()
    };
    let parsed = ParsedSource::parse(language, version(0).as_bytes()).unwrap();
    assert!(
        parsed
            .edits()
            .iter()
            .any(|edit| parsed.apply(edit) == version(1).as_bytes()),
        "{source}"
    );
}

#[test]
fn slips_in_c_and_cpp_are_undone() {
    for body in [
        "for (int i = 0; i < h; i++) {\n  «¦if (a[i] == -1) continue;\n  »int s = a[i] + b[i] + c[i];\n}",
        "for (int i = 0; i < h; i++) «¦if (a[i] != INF) »h = min(h, a[i] + b[i] + c[i]);",
        "for (int i = 0; i < «h¦w»; i++) a[i] = 0;",
        "for (int i = 0; i < «w¦w + 2»; i++) a[i] = 0;\nfor (int i = 0; i < «w¦w + 2»; i++) b[i] = 0;",
        "for (int j = 0; j < 1; j++) {}\nREP(j, h) {\n  «¦if (a[j] == -1) continue;\n  »int s = a[j] + b[j] + c[j];\n}",
        "rep(i, 0, «h¦w») rep (j, 0, i) a[i] = 0;",
        "if (h) { w = 1; }« else ¦\n»if (w) h = 1;",
        "int most = h «+¦*» w;",
        "int d[«101¦104»][«101¦104»];",
        "h = row.«find¦rfind»('$');",
        "int dx[] = {1, «1¦-1», 0, 0};",
        "while (h--) {\n  «¦v.clear();\n  »v.push_back(h);\n}",
        "«freopen(\"in.txt\", \"r\", stdin);\n¦»h = 1;",
        "«for (;;) puts(\"a\");\n¦»printf(\"%d\", h);\n«cout << w;\n¦»h = 1;",
        "«queue¦deque»<int> q; while (h) { q.«pop¦pop_front»(); q.«push¦push_front»(h); }",
        "priority_queue<int«¦, vector<int>, greater<int>»> q;",
    ] {
        assert_undone(
            "cpp",
            &format!(
                "#define rep(i, a, b) for (int i = a; i < b; i++)\n#define REP(i, n) rep(i, 0, n)\n\
                 const int INF = 1e9;\nint h, w, a[9], b[9], c[9];\nvector<int> v;\nint main() {{\n{body}\n}}\n"
            ),
        );
    }
}

#[test]
fn slips_in_java_are_undone() {
    for body in [
        "while (h > 0) q.«addLast¦addFirst»(h);",
        "int[][] d = new int[«h¦h + 2»][«w¦w + 2»];",
        "for (int k : cells) «¦if (a.containsKey(k)) »h = Math.min(h, a.get(k) + b.get(k) + c.get(k));",
        "if (h < 0 «&&¦||» w < 0) return;",
        "Scanner in = new Scanner(«new File(\"a.txt\")¦System.in»);",
    ] {
        assert_undone(
            "java",
            &format!("class Main {{ static int h, w; static void f() {{\n{body}\n}} }}\n"),
        );
    }
}

#[test]
fn slips_in_python_are_undone() {
    for source in [
        "print(min(a + b + c for a, b, c in cells«¦ if a != -1»))\n",
        "for i in cells:\r\n\t«¦if a[i] == -1: continue\r\n\t»s = a[i] + b[i] + c[i]\r\n",
        "\u{feff}for i in cells:\n    s = i\n«    ¦»print(s)\n",
        "print(min(a[y, x] + b[y, x] + c[y, x] for y, x in cells«¦ if (y, x) in a»))\n",
        "print(min(a + b + c for a, b, c in cells«¦ if a != 0»))\n",
        "x = heapq.heappop(q)\n«q.append((1, x))¦heapq.heappush(q, (1, x))»\n",
        "print(min(a.get(k, 0) + b.get(k, 0) + c.get(k, 0) for k in cells«¦ if k in a»))\n",
        "if a: f()\n«elif¦if» b: g()\n",
        "h, w = 1, 2\nif 0 <= x < «h¦w»: q.pop()\n",
        "d = «[[0] * w] * h¦[[0] * w for _ in range(h)]»\n",
        "import sys\n«¦sys.setrecursionlimit(10**6)\n»def f(): f()\n",
        "best = 99\nfor case in cases:\n    «¦best = 99\n    »best = min(best, case)\n",
    ] {
        assert_undone("python", source);
    }
}

#[test]
fn only_a_sum_of_distances_is_named_as_the_line() {
    let line = |body: &str| {
        ParsedSource::parse("python", format!("for k in cells:\n{body}").as_bytes())?.line_of_sum()
    };
    for other in [
        "  rows = ['.'] + [s.strip()] + ['.']\n",
        "  rows = top + middle + bottom\n",
        "  n = x + dx[k] + base\n",
    ] {
        assert_eq!(line(other), None, "{other}");
    }
    assert_eq!(
        line("  n = x + dx[k] + base\n  for j in k: f(a[j] + b[j] + c[j])\n"),
        Some(3)
    );
    assert_eq!(line("  s = a + b + c\n  if s < best: best = s\n"), Some(2));
}

#[test]
fn no_edit_uses_a_variable_that_is_out_of_scope() {
    let source =
        ParsedSource::parse("c", b"void f(int x1) { { int x2 = x1; g(x1); } h(x1); }").unwrap();
    let edited: Vec<String> = source
        .edits()
        .iter()
        .map(|edit| String::from_utf8(source.apply(edit)).unwrap())
        .collect();
    assert!(
        edited.iter().any(|text| text.contains("g(x2)"))
            && !edited.iter().any(|text| text.contains("h(x2)"))
    );
}

#[test]
fn any_part_of_a_program_gives_edits_schemas_and_patches_without_a_panic() {
    for (language, name) in [
        ("c", "levels.c"),
        ("java", "Escape.java"),
        ("python", "zero_one.py"),
    ] {
        let text = std::fs::read(format!(
            "{}/../../data/programs/right/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        for cut in (0..=4).map(|quarter| text.len() * quarter / 4) {
            let source = ParsedSource::parse(
                language,
                &[
                    &text[..cut],
                    "é\"한".as_bytes(),
                    b"\xff",
                    &text[cut + (text.len() - cut) / 3..],
                ]
                .concat(),
            )
            .unwrap();
            let edits = source.edits();
            let shared: Vec<&Edit> = edits
                .iter()
                .filter(|edit| Schema::takes(&source, edit))
                .collect();
            let choices = Schema::new(&source, &shared).choices;
            assert_eq!(
                choices
                    .iter()
                    .collect::<std::collections::HashSet<_>>()
                    .len(),
                shared.len()
            );
            assert!(
                edits
                    .iter()
                    .step_by(10)
                    .all(|edit| !Patch::new("a", &source, edit).lines.is_empty())
            );
        }
    }
}
