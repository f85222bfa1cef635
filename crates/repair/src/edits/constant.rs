//! Replacing a number.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::edit::{Edit, EditKind, Replacement};
use crate::hints::Hints;
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// A number in this range is taken to be off by one. Any other may be a size or
/// an infinity.
const SMALL: Range<i64> = -20..20;

/// The bytes with which `memset` usually fills an array with infinities.
const INFINITE_BYTES: [i64; 2] = [0x3f, 0x7f];

/// A byte for `memset` that gives an infinity of which several can be added up
/// in 32 bits.
const SAFE_INFINITE_BYTE: i64 = 0x0f;

/// A table of directions has at least up, down, left and right.
const FEWEST_DIRECTIONS: usize = 4;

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

    fn is_infinite_byte(self) -> bool {
        let is_hexadecimal = self.node.text().starts_with("0x");
        is_hexadecimal && INFINITE_BYTES.contains(&self.value)
    }
}

/// A value to try in place of a number.
struct Alternative {
    kind: EditKind,
    value: i64,
    text: String,
}

impl Alternative {
    fn decimal(kind: EditKind, value: i64) -> Self {
        let text = value.to_string();
        Self { kind, value, text }
    }

    fn byte(kind: EditKind, value: i64) -> Self {
        let text = format!("{value:#04x}");
        Self { kind, value, text }
    }
}

pub(super) fn edits(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let literals = source.find_all(Role::Number).into_iter();
    let numbers: Vec<_> = literals.filter_map(Number::from_literal).collect();

    let mut in_one_place = Vec::new();
    // For each old and new value, the edit that changes every occurrence.
    let mut everywhere: BTreeMap<(i64, i64), Edit> = BTreeMap::new();
    for &number in &numbers {
        if let Some(table) = direction_table(number, &numbers) {
            in_one_place.extend(direction_edits(number, &table));
            continue;
        }
        for Alternative { kind, value, text } in alternatives(number, hints) {
            let edit = Edit::replace(kind, number.range(), &text);
            if number.value >= SMALL.end {
                let replacement = Replacement::new(number.range(), text);
                everywhere
                    .entry((number.value, value))
                    .and_modify(|all| all.replacements.push(replacement))
                    .or_insert_with(|| edit.clone());
            }
            in_one_place.push(edit);
        }
    }
    // One build tries a size in all its places. The caller can then drop the
    // changes that are not needed.
    everywhere.into_values().chain(in_one_place).collect()
}

fn alternatives(number: Number<'_>, hints: &dyn Hints) -> Vec<Alternative> {
    let Number { node, value } = number;
    if value < SMALL.end && node.is_child_of(Role::Dimension) {
        return vec![Alternative::decimal(EditKind::Size, value + 1)];
    }
    if SMALL.contains(&value) {
        return neighbours(value)
            .into_iter()
            .map(|near| Alternative::decimal(EditKind::Constant, near))
            .collect();
    }
    if number.is_infinite_byte() {
        return vec![Alternative::byte(EditKind::Sentinel, SAFE_INFINITE_BYTE)];
    }
    let hinted = hints.alternatives(value).into_iter();
    hinted
        .map(|(kind, new)| Alternative::decimal(kind, new))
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
fn direction_table(number: Number<'_>, numbers: &[Number<'_>]) -> Option<Vec<i64>> {
    let around = number.node.ancestors();
    let table = around.take_while(|outer| outer.is(Role::List)).last()?;
    let entries: Vec<i64> = numbers
        .iter()
        .filter(|each| table.range().contains(&each.node.start()))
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
