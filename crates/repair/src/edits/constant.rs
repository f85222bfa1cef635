//! Replacing a small number with one of its neighbours, or balancing a table of
//! directions.

use std::ops::Range;

use crate::constants::{Constant, LEAST_LARGE};
use crate::edit::{Edit, EditKind};
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// A table of directions has at least up, down, left and right.
const FEWEST_DIRECTIONS: usize = 4;

/// A list of more bytes than this is data, and not a table of directions.
const LONGEST_TABLE: usize = 1000;

/// A whole number in the source, with its minus sign if it has one.
#[derive(Clone, Copy)]
struct Number<'a> {
    node: Node<'a>,
    value: i64,
}

impl<'a> Number<'a> {
    fn from_literal(literal: Node<'a>) -> Option<Self> {
        let signed = literal
            .parent()
            .filter(|outer| outer.is(Role::Unary) && outer.is_integer());
        let node = signed.unwrap_or(literal);
        let value = node.integer()?;
        Some(Self { node, value })
    }

    /// Its bytes, without the white space that may end the body of a macro.
    fn range(self) -> Range<usize> {
        let start = self.node.start();
        start..start + self.node.text().trim_end().len()
    }
}

pub(super) fn edits(source: &ParsedSource, large: &[Constant<'_>]) -> Vec<Edit> {
    let literals = source.find_all(Role::Number).into_iter();
    let mut edits = Vec::new();
    for number in literals.filter_map(Number::from_literal) {
        let start = number.node.start();
        let is_in_large = large.iter().any(|each| each.range().contains(&start));
        if is_in_large || number.value.saturating_abs() >= LEAST_LARGE {
            continue;
        }
        match direction_table(number) {
            Some(table) => edits.extend(direction_edits(number, &table)),
            None => edits.extend(off_by_one(number)),
        }
    }
    edits
}

fn off_by_one(number: Number<'_>) -> Vec<Edit> {
    let (kind, values) = if number.node.is_child_of(Role::Dimension) {
        (EditKind::Size, vec![number.value + 1])
    } else {
        (EditKind::Constant, neighbours(number.value))
    };
    let texts = values.into_iter().map(|value| value.to_string());
    texts
        .map(|text| Edit::replace(kind, number.range(), text))
        .collect()
}

/// The values for which a small number may be a slip.
fn neighbours(value: i64) -> Vec<i64> {
    match value {
        -1 => vec![0, 1],
        0 => vec![1, -1],
        1 => vec![0, 2, -1],
        _ => vec![value - 1, value + 1],
    }
}

/// The entries of the table of directions that `number` is in, if it is in one.
fn direction_table(number: Number<'_>) -> Option<Vec<i64>> {
    let around = number.node.ancestors();
    let table = around.take_while(|outer| outer.is(Role::List)).last()?;
    if table.range().len() > LONGEST_TABLE {
        return None;
    }
    let literals = table.find_all(Role::Number).into_iter();
    let entries: Vec<i64> = literals
        .filter_map(Number::from_literal)
        .map(|each| each.value)
        .collect();
    let are_steps = entries.iter().copied().all(is_step);
    (are_steps && entries.len() >= FEWEST_DIRECTIONS).then_some(entries)
}

fn is_step(value: i64) -> bool {
    value.abs() <= 1
}

/// Changes `entry` so that its `table` is balanced, or swaps it with the next.
fn direction_edits(entry: Number<'_>, table: &[i64]) -> Vec<Edit> {
    let Number { node, value } = entry;
    let mut edits = Vec::new();

    // Steps in opposite directions cancel out, so the table should sum to 0.
    let balanced = value - table.iter().sum::<i64>();
    if is_step(balanced) {
        let text = balanced.to_string();
        edits.push(Edit::replace(EditKind::Table, node.range(), text));
    }
    if let Some(next) = node.sibling_from(node.end()) {
        edits.push(rewrite::swap(EditKind::Variable, node, next));
    }
    edits
}
