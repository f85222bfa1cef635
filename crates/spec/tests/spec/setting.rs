//! What a setter's commands need of a spec: themes, boundaries, subtasks and a
//! full list of violations.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use jailbreak_spec::{Scale, Spec, Style, Theme, TreeShape};

use crate::{example, examples, numbers, parsed, text_of};

fn lines_of(spec: &Spec, theme: Theme) -> Vec<Vec<i64>> {
    numbers(&text_of(&spec.generate(1, theme).unwrap()))
}

fn violations(spec: &Spec, text: &str) -> Vec<String> {
    let mut all = Vec::new();
    spec.list_violations(text.as_bytes(), |each| all.push(each.to_string()));
    all
}

#[test]
fn every_example_has_an_input_in_every_style() {
    for spec in examples().iter().map(|text| parsed(text)) {
        for &style in Style::ALL {
            for scale in [Scale::Minimum, Scale::Medium] {
                let input = spec.generate(0, Theme::new(scale, style));
                assert!(input.is_some(), "{style} {scale:?}\n{spec}");
            }
        }
    }
}

#[test]
fn a_style_decides_the_values_of_a_list() {
    let spec = parsed("N\nA[N]\n\n2 <= N <= 50\n3 <= A <= 1e9\n");
    let list = |scale, style| lines_of(&spec, Theme::new(scale, style)).remove(1);
    assert_eq!(list(Scale::Minimum, Style::Least), [3, 3]);
    assert_eq!(
        list(Scale::AllMaximum, Style::Greatest),
        [1_000_000_000; 50]
    );
    assert!(list(Scale::AllMaximum, Style::Descending).is_sorted_by(|a, b| a > b));
}

#[test]
fn crossed_columns_run_against_each_other() {
    let spec = parsed("N\nrepeat N: X Y\n\n2 <= N <= 50\n1 <= X, Y <= 1e9\n");
    let rows = &lines_of(&spec, Theme::new(Scale::AllMaximum, Style::Crossed))[1..];
    assert!(rows.is_sorted_by(|a, b| a[0] < b[0] && a[1] > b[1]));
}

#[test]
fn a_theme_can_choose_the_shape_and_the_one_large_size() {
    let tree = parsed("N\nrepeat N-1: U V\n\n2 <= N <= 40\ntree(N, U, V)\n");
    let ends = lines_of(
        &tree,
        Theme::from(Scale::AllMaximum).shaped(TreeShape::Star),
    )[1..]
        .concat();
    let degrees = (1..=40).map(|vertex| ends.iter().filter(|&&end| end == vertex).count());
    assert_eq!(degrees.max(), Some(39));

    let grid = parsed("H W\nrepeat H: A[W]\n\n1 <= H, W <= 30\n0 <= A <= 1\n");
    assert_eq!(grid.size_names(), ["H", "W"]);
    let wide = Theme {
        only_size: Some(1),
        ..Scale::OneMaximum.into()
    };
    assert_eq!(lines_of(&grid, wide)[0], [1, 30]);
}

/// How many edges Dijkstra's algorithm scans from vertex 1, if it does not skip stale
/// entries. Each of `edges` is a start, an end and a weight.
fn edges_scanned(edges: &[Vec<i64>]) -> usize {
    let mut distances = HashMap::from([(1, 0)]);
    let mut queue = BinaryHeap::from([Reverse((0, 1))]);
    let mut scanned = 0;
    while let Some(Reverse((distance, vertex))) = queue.pop() {
        for edge in edges.iter().filter(|edge| edge[0] == vertex) {
            scanned += 1;
            let best = distances.entry(edge[1]).or_insert(i64::MAX);
            if distance + edge[2] < *best {
                *best = distance + edge[2];
                queue.push(Reverse((*best, edge[1])));
            }
        }
    }
    scanned
}

#[test]
fn a_fan_makes_a_careless_search_for_shortest_paths_quadratic() {
    let layout = "N M\nrepeat M: U V W\n\n2 <= N <= 400\n1 <= W <= 1e9\n";
    for constraints in [
        "N-1 <= M <= 400\n1 <= U < V <= N\ndistinct(U, V)\nconnected(N, U, V)\n",
        "1 <= M <= 400\n1 <= U, V <= N\n",
    ] {
        let spec = parsed(&format!("{layout}{constraints}"));
        assert!(spec.has_weighted_graph());
        let uniform = Theme::new(Scale::AllMaximum, Style::Uniform);
        assert!(edges_scanned(&lines_of(&spec, uniform)[1..]) < 2 * 400);
        assert!(edges_scanned(&lines_of(&spec, Theme::FAN)[1..]) > 20 * 400);
    }
    let unweighted = parsed("N\nrepeat N-1: U V\n\n2 <= N <= 40\ntree(N, U, V)\n");
    assert!(!unweighted.has_weighted_graph());
}

#[test]
fn every_example_has_a_legal_fan() {
    for spec in examples().iter().map(|text| parsed(text)) {
        let input = spec.generate_up_to(1, Theme::FAN, 2000).unwrap();
        assert_eq!(violations(&spec, &text_of(&input)), [""; 0]);
    }
}

#[test]
fn sizes_that_share_a_bound_divide_it_in_different_ways_at_the_maximum() {
    for text in [
        "H W\nrepeat H: A[W]\n\n1 <= H, W\nH*W <= 900\n0 <= A <= 1\n",
        "T\nrepeat T: N A[N]\n\n1 <= T, N <= 900\nsum(N) <= 900\n0 <= A <= 1\n",
    ] {
        let spec = parsed(text);
        let theme = Theme::new(Scale::AllMaximum, Style::Uniform);
        let inputs = (0..30).map(|seed| spec.generate(seed, theme).unwrap());
        let firsts: Vec<i64> = inputs
            .inspect(|input| assert!(input.values() > 450))
            .map(|input| numbers(&text_of(&input))[0][0])
            .collect();
        assert!(firsts.contains(&1) && firsts.contains(&900), "{firsts:?}");
        assert!(
            firsts.iter().any(|first| (5..200).contains(first)),
            "{firsts:?}"
        );
    }
}

#[test]
fn reshaping_changes_sizes_and_whole_columns_and_stays_legal() {
    let spec = parsed("H W\nrepeat H: A[W]\n\n1 <= H, W\nH*W <= 3000\n1 <= A <= 99\n");
    let start = spec
        .generate(0, Theme::new(Scale::AllMaximum, Style::Uniform))
        .unwrap();
    let first_line = numbers(&text_of(&start)).remove(0);
    let all: Vec<String> = (0..200)
        .filter_map(|seed| Some(text_of(&spec.reshape(&start, seed)?)))
        .collect();
    assert!(all.iter().all(|text| spec.read(text.as_bytes()).is_ok()));
    assert!(
        all.iter()
            .any(|text| numbers(text)[0][1] > 4 * first_line[1])
    );
    assert!(all.iter().any(|text| {
        numbers(text)[1..]
            .iter()
            .all(|row| row.len() > 9 && row.is_sorted())
    }));
}

#[test]
fn boundaries_are_the_ends_of_ranges_and_the_tight_relations() {
    let spec = parsed("N K\nA[N]\n\n1 <= K < N <= 100\n-5 < A <= 5\nsum(A) <= 20\n");
    let boundaries = spec.boundaries();
    let all: Vec<String> = boundaries.iter().map(ToString::to_string).collect();
    assert_eq!(
        all,
        [
            "N = 2",
            "N = 100",
            "K = 1",
            "K = N-1",
            "A = -5+1",
            "A = 5",
            "sum(A) = 20"
        ]
    );
    let input = spec.read(b"4 3\n5 5 5 5\n").unwrap();
    let reached = boundaries.iter().filter(|each| each.is_reached_by(&input));
    let reached: Vec<String> = reached.map(ToString::to_string).collect();
    assert_eq!(reached, ["K = N-1", "A = 5", "sum(A) = 20"]);
}

#[test]
fn a_subtask_can_only_narrow_a_spec() {
    let spec = parsed("S X\n\nS in [a-c]\nlen(S) <= 9\n0.0 <= X <= 1.0\n");
    let narrow = spec.narrowed("S in [ab]\nlen(S) <= 2").unwrap();
    assert!(narrow.read(b"ab 0.5\n").is_ok());
    assert!(narrow.read(b"ac 0.5\n").is_err() && narrow.read(b"aba 0.5\n").is_err());
    for (constraints, cause) in [
        ("S in [a-d]", "more than the problem does"),
        ("X <= 0.25", "number of decimals"),
        ("len(S) <= 99", "only up to 9"),
        ("Y <= 3", "Y"),
        ("len(S) >= 10", "cannot"),
    ] {
        let error = spec.narrowed(constraints).unwrap_err();
        assert!(error.message.contains(cause), "{constraints}: {error}");
    }
}

#[test]
fn every_violation_is_listed_in_order_of_line() {
    let spec = parsed(&example("abc362d"));
    assert_eq!(
        violations(&spec, "3 2\n1 -2 3 \n2 2 0\n1 4 0"),
        [
            "line 2: there must be one space between values, and none around them",
            "line 1: `connected(N, U, V)` does not hold for N = 3",
            "line 2: `0 <= A, B <= 1e9` does not hold for A = -2",
            "line 3: `1 <= U < V <= N` does not hold for U = 2, V = 2",
            "line 4: `1 <= U < V <= N` does not hold for N = 3, V = 4",
            "line 4: `connected(N, U, V)` does not hold for N = 3, V = 4",
            "line 4: the last line must end with LF",
        ]
    );
}
