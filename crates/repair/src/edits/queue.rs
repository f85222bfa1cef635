//! Making a search push on both ends of its queue.

use std::ops::Range;

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

type Change = (Range<usize>, String);

/// Tests near `push` that could decide the end: comparisons with a character.
fn conditions(push: Node<'_>) -> Vec<String> {
    let Some(scope) = push.enclosing(Role::Loop) else {
        return Vec::new();
    };
    let mut conditions = Vec::new();
    for [left, operator, right] in scope
        .all(Role::Binary)
        .into_iter()
        .flat_map(Node::operations)
    {
        if ["==", "!="].contains(&operator.text()) && right.is(Role::Text) {
            conditions.push(format!("{} == {}", left.text(), right.text()));
        }
    }
    conditions.dedup();
    conditions
}

/// Ways to send some or all of what `method` pushes to the front. `back` is its
/// name once the queue is a deque.
fn to_front(source: &ParsedSource, method: Node<'_>, back: &str) -> Vec<Change> {
    let Some(statement) = method
        .statement()
        .filter(|_| method.enclosing(Role::Loop).is_some())
    else {
        return Vec::new();
    };
    let front = if back.starts_with("emplace") {
        "emplace_front"
    } else {
        source.language.push_front
    };
    let with = |name: &str| {
        [
            &source.text[statement.start()..method.start()],
            name,
            &source.text[method.end()..statement.end()],
        ]
        .concat()
    };
    let either = |condition: String| {
        (
            statement.range(),
            (source.language.either)(&condition, &with(back), &with(front)),
        )
    };
    [(method.range(), front.into())]
        .into_iter()
        .chain(conditions(method).into_iter().map(either))
        .collect()
}

/// Turns a queue into a deque by the change `retyped` and the new names of its
/// `methods`, and uses the front in one place.
pub(crate) fn conversions(
    source: &ParsedSource,
    retyped: &Change,
    methods: &[(Node<'_>, String)],
) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (push, back) in methods
        .iter()
        .filter(|(_, name)| source.language.push_back.contains(&&name[..]))
    {
        let others = methods
            .iter()
            .filter(|(method, name)| method != push && method.text() != name);
        let mut changes: Vec<Change> = others
            .map(|(method, name)| (method.range(), name.clone()))
            .collect();
        changes.push(retyped.clone());
        let converted =
            |front| Edit::of_several(EditKind::Queue, changes.iter().cloned().chain([front]));
        edits.extend(to_front(source, *push, back).into_iter().map(converted));
    }
    edits
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let (language, mut edits) = (source.language, Vec::new());
    let methods: Vec<Node<'_>> = source
        .all(Role::Call)
        .into_iter()
        .filter_map(Node::callee)
        .map(|(method, _)| method)
        .collect();
    let is_back = |method: &&Node<'_>| language.push_back.contains(&method.text());
    for back in methods.iter().filter(is_back) {
        edits.extend(
            to_front(source, *back, back.text())
                .into_iter()
                .map(|(range, text)| Edit::new(EditKind::Queue, range, text)),
        );
        let is_its_front = |front: &&Node<'_>| {
            ["front", "First", "left"]
                .iter()
                .any(|end| front.text().ends_with(end))
                && front.enclosing(Role::Loop) == back.enclosing(Role::Loop)
        };
        let swapped = |front: &Node<'_>| {
            Edit::of_several(
                EditKind::Queue,
                [
                    (front.range(), back.text().into()),
                    (back.range(), front.text().into()),
                ],
            )
        };
        edits.extend(methods.iter().filter(is_its_front).map(swapped));
    }
    edits
}
