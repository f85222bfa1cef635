//! Replacing a number or a character.

use std::collections::{BTreeMap, BTreeSet};

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

/// Three of these still fit in 32 bits.
const INFINITY: i64 = 1_000_000;

/// The numbers, each with its minus sign if it has one.
fn numbers(source: &ParsedSource) -> Vec<(Node<'_>, i64)> {
    let signed = source.all(Role::Number).into_iter().map(|number| {
        number
            .parent()
            .filter(|outer| outer.value().is_some() && outer.is(Role::Unary))
            .unwrap_or(number)
    });
    signed
        .filter_map(|number| Some((number, number.value()?)))
        .collect()
}

/// The text of a macro runs on to the end of its line.
fn digits(number: Node<'_>) -> std::ops::Range<usize> {
    number.start()..number.start() + number.text().trim_end().len()
}

fn alternatives(number: Node<'_>, value: i64) -> Vec<(EditKind, i64)> {
    let near = |steps: &[i64]| {
        steps
            .iter()
            .map(|step| (EditKind::Constant, value + step))
            .collect()
    };
    match value {
        _ if number.is_in(Role::Dimension) && value < 20 => vec![(EditKind::Size, value + 1)],
        -1 => near(&[1, 2]),
        0 => near(&[1, -1]),
        1 => near(&[-1, 1, -2]),
        -20..20 => near(&[-1, 1]),
        // A byte for `memset`.
        0x3f | 0x7f if number.text().starts_with("0x") => vec![(EditKind::Sentinel, 0x0f)],
        95..=110 => {
            vec![
                (EditKind::Size, value + 1),
                (EditKind::Size, value.max(100) + 3),
                (EditKind::Sentinel, INFINITY),
            ]
        }
        20..INFINITY => vec![
            (EditKind::Size, (2 * value).max(20_000)),
            (EditKind::Sentinel, INFINITY),
            (EditKind::Size, 10 * INFINITY),
        ],
        _ => vec![(EditKind::Sentinel, INFINITY)],
    }
}

/// The other single characters that the source has in the same kind of quotes.
pub(super) fn other_characters(text: Node<'_>) -> BTreeSet<&str> {
    let is_alike = |other: &&str| {
        other.len() == 3
            && other[..1] == text.text()[..1]
            && *other != text.text()
            && other.as_bytes()[1].is_ascii_punctuation()
    };
    text.source
        .all(Role::Text)
        .into_iter()
        .map(Node::text)
        .filter(is_alike)
        .filter(|_| text.text().len() == 3)
        .collect()
}

/// The table of directions that `number` is in, if it is in one.
fn directions(number: Node<'_>) -> Option<Vec<i64>> {
    let table = number
        .ancestors()
        .take_while(|outer| outer.is(Role::List))
        .last()?;
    let values: Vec<i64> = numbers(number.source)
        .into_iter()
        .filter(|(each, _)| table.range().contains(&each.start()))
        .map(|(_, value)| value)
        .collect();
    (values.len() >= 4 && values.iter().all(|value| value.abs() <= 1)).then_some(values)
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let (mut edits, mut everywhere) = (
        Vec::new(),
        BTreeMap::<(i64, i64), (EditKind, Vec<_>)>::new(),
    );
    for (number, value) in numbers(source) {
        if let Some(table) = directions(number) {
            // Steps in opposite directions cancel out.
            let balanced = value - table.iter().sum::<i64>();
            edits.extend(
                (balanced.abs() <= 1)
                    .then(|| Edit::new(EditKind::Table, number.range(), balanced.to_string())),
            );
            let next = number
                .parent()
                .into_iter()
                .flat_map(Node::children)
                .find(|next| next.start() > number.start());
            edits.extend(next.map(|next| {
                Edit::of_several(
                    EditKind::Variable,
                    [
                        (number.range(), next.text().into()),
                        (next.range(), number.text().into()),
                    ],
                )
            }));
            continue;
        }
        for (kind, new) in alternatives(number, value) {
            let text = if new == 0x0f && value > 20 {
                "0x0f".into()
            } else {
                new.to_string()
            };
            edits.push(Edit::new(kind, digits(number), &text));
            if value >= 20 {
                everywhere
                    .entry((value, new))
                    .or_insert((kind, Vec::new()))
                    .1
                    .push((digits(number), text));
            }
        }
    }
    for text in source.all(Role::Text) {
        edits.extend(
            other_characters(text)
                .into_iter()
                .map(|other| Edit::new(EditKind::Constant, text.range(), other)),
        );
    }
    // One build tries a size in all its places. The caller can then drop the
    // changes that are not needed.
    everywhere
        .into_values()
        .map(|(kind, changes)| Edit::of_several(kind, changes))
        .chain(edits)
        .collect()
}
