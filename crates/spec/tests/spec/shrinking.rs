//! Each way of shrinking, on a failure that needs it.

use std::sync::Arc;

use jailbreak_spec::Scale;

use crate::{example, generated, numbers, parsed, shrunk};

/// Shrinks the first large input of the example `name` that `fails`.
fn smallest(name: &str, fails: impl Fn(&str) -> bool) -> String {
    let spec = Arc::new(parsed(&example(name)));
    let mut texts = generated(&spec, Scale::Medium, 100).into_iter();
    let failing = texts.find(|text| text.len() > 500 && fails(text)).unwrap();
    shrunk(&spec, &failing, fails)
}

#[test]
fn rows_far_apart_are_kept_and_all_else_goes() {
    let mut values: Vec<String> = (1..=5000).map(|value| (value * 1000).to_string()).collect();
    values[700] = "777".into();
    values[4100] = "555".into();
    let text = format!("5000\n{}\n", values.join(" "));
    let spec = Arc::new(parsed(&example("abc368c")));
    let fails = |text: &str| {
        [777, 555]
            .iter()
            .all(|value| numbers(text)[1].contains(value))
    };
    assert_eq!(numbers(&shrunk(&spec, &text, fails))[0], [2]);
}

#[test]
fn an_overflow_shrinks_by_raising_the_values_that_remain() {
    let text = format!("9000\n{}\n", vec!["1000000"; 9000].join(" "));
    let spec = Arc::new(parsed(&example("abc368c")));
    let result = shrunk(&spec, &text, |text| {
        numbers(text)[1].iter().sum::<i64>() > i32::MAX.into()
    });
    assert_eq!(numbers(&result)[0], [3]);
}

#[test]
fn a_tree_is_contracted_around_a_vertex_of_high_degree() {
    let result = smallest("tree", |text| {
        let ends: Vec<i64> = numbers(text)[1..]
            .iter()
            .flat_map(|edge| [edge[0], edge[1]])
            .collect();
        ends.iter()
            .any(|end| ends.iter().filter(|other| *other == end).count() >= 4)
    });
    assert_eq!(numbers(&result)[0], [5]);
}

#[test]
fn a_graph_keeps_one_cycle_and_stays_connected() {
    let result = smallest("abc362d", |text| numbers(text)[0][1] >= numbers(text)[0][0]);
    assert!(result.starts_with("3 3\n0 0 0\n"), "{result}");
}

#[test]
fn a_grid_loses_rows_and_columns() {
    assert_eq!(smallest("grid", |text| text.contains("#.#")), "1 3\n#.#\n");
}

#[test]
fn one_case_is_kept_of_many() {
    let result = smallest("multitest", |text| {
        numbers(text)
            .iter()
            .skip(2)
            .step_by(3)
            .any(|p| !p.is_sorted())
    });
    assert_eq!(result, "1\n2\n2 1\n0 0\n");
}

#[test]
fn a_removal_keeps_its_insertion() {
    assert_eq!(
        smallest("bag", |text| text.contains("\n2 ")),
        "2\n1 1\n2 1\n"
    );
}
