//! Generated inputs reach the bounds, and have the shapes that find mistakes.

use jailbreak_spec::Scale;

use crate::{example, examples, generated, numbers, parsed};

#[test]
fn a_size_may_be_pinned_where_only_large_inputs_have_room_for_it() {
    let spec = parsed("N M\nA[M]\n\n1 <= N <= 1e5\nM = 5e4\n1 <= A <= N\ndistinct(A)");
    assert!(spec.generate(0, Scale::AllMaximum).is_some());
}

#[test]
fn every_example_gives_legal_inputs_up_to_its_maximum() {
    for text in examples() {
        let spec = parsed(&text);
        for scale in [Scale::Tiny, Scale::Medium, Scale::AllMaximum] {
            let input = spec.generate(1, scale).unwrap();
            assert_eq!(spec.read(&input.to_bytes()), Ok(input));
        }
    }
}

#[test]
fn the_sizes_are_at_their_maximum_together() {
    let largest = &generated(&parsed(&example("abc364d")), Scale::AllMaximum, 1)[0];
    assert!(largest.starts_with("100000 100000\n"));
}

#[test]
fn a_bound_on_a_sum_is_reached_by_one_case_and_by_many() {
    let spec =
        parsed("T\nrepeat T:\n  N\n  A[N]\n\n1 <= T <= 100\n1 <= N\nsum(N) <= 500\n0 <= A <= 1");
    let mut counts = Vec::new();
    for text in generated(&spec, Scale::OneMaximum, 60) {
        let lines = numbers(&text);
        if lines
            .iter()
            .skip(1)
            .step_by(2)
            .map(|line| line[0])
            .sum::<i64>()
            == 500
        {
            counts.push(lines[0][0]);
        }
    }
    assert!(counts.contains(&1) && counts.contains(&100), "{counts:?}");
}

#[test]
fn arrays_are_constant_sorted_and_at_their_bounds() {
    let spec = parsed("A[30]\n\n-1e9 <= A <= 1e9");
    let arrays: Vec<Vec<i64>> = generated(&spec, Scale::Small, 300)
        .iter()
        .map(|text| numbers(text).remove(0))
        .collect();
    assert!(arrays.contains(&vec![1_000_000_000; 30]));
    assert!(
        arrays
            .iter()
            .any(|a| a.contains(&-1_000_000_000) && a.contains(&0))
    );
    assert!(arrays.iter().any(|a| a.is_sorted_by(|x, y| x < y)));
    assert!(arrays.iter().any(|a| a.is_sorted_by(|x, y| x > y)));
}

#[test]
fn trees_are_paths_and_stars() {
    let spec = parsed("N\nrepeat N-1: U V\n\nN = 30\ntree(N, U, V)");
    let mut degrees = Vec::new();
    for text in generated(&spec, Scale::Small, 60) {
        let ends = numbers(&text)[1..].concat();
        let each = (1..=30).map(|vertex| ends.iter().filter(|&&end| end == vertex).count());
        degrees.push(each.max().unwrap());
    }
    assert!(degrees.contains(&2) && degrees.contains(&29), "{degrees:?}");
}

#[test]
fn a_simple_graph_is_sometimes_complete() {
    let spec = parsed("N M\nrepeat M: U V\n\nN = 40\n1 <= M <= 1e4\n1 <= U, V <= N\nsimple(U, V)");
    let texts = generated(&spec, Scale::AllMaximum, 6);
    assert!(texts.iter().any(|text| text.starts_with("40 780\n")));
}

#[test]
fn grids_are_nearly_empty_and_nearly_full() {
    let spec = parsed("repeat 20: S\n\nS in [.#]\nlen(S) = 20");
    let walls: Vec<usize> = generated(&spec, Scale::Small, 200)
        .iter()
        .map(|text| text.matches('#').count())
        .collect();
    assert!(walls.iter().any(|count| (1..20).contains(count)));
    assert!(walls.iter().any(|count| (380..400).contains(count)));
}

#[test]
fn distinct_values_fill_their_whole_range() {
    let spec = parsed("N\nA[N]\n\n1 <= N <= 5000\n1 <= A <= 5000\ndistinct(A)");
    for text in generated(&spec, Scale::AllMaximum, 8) {
        assert!(text.starts_with("5000\n"));
    }
}

#[test]
fn a_mutant_is_legal_and_differs() {
    for text in examples() {
        let spec = parsed(&text);
        let parent = spec.generate(0, Scale::Small).unwrap();
        for seed in 0..30 {
            let mutant = spec.mutate(&parent, seed).unwrap();
            assert_ne!(mutant, parent);
            spec.read(&mutant.to_bytes()).unwrap();
        }
    }
}
