//! Adding a small number to a bound, a size, an index or an argument, or taking
//! one away.

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

/// What an offset on `node` would correct, if one could go there.
fn kind_at(node: Node<'_>) -> Option<EditKind> {
    let parent = node.parent()?;
    let is_value = parent.field("value").or_else(|| parent.field("right")) == Some(node);
    let call = parent.parent().and_then(Node::called);
    match parent.role() {
        Role::Dimension => parent
            .field("size")
            .is_none_or(|size| size == node)
            .then_some(EditKind::Size),
        Role::Binary if matches!(parent.operator()?, "<" | "<=" | ">" | ">=" | "==") => {
            (parent.start() != node.start()).then_some(EditKind::Bound)
        }
        Role::Binary if parent.operator()? == "*" && is_value => Some(EditKind::Size),
        Role::Arguments if call == Some("range") => Some(EditKind::Bound),
        Role::Subscript => (parent.start() != node.start()).then_some(EditKind::Offset),
        Role::Arguments | Role::List if !parent.kind().contains("pattern") => {
            Some(EditKind::Offset)
        }
        Role::Assignment | Role::Declarator if is_value => Some(EditKind::Offset),
        _ => None,
    }
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let mut edits = Vec::new();
    let plus = |node: Node<'_>, offset: &str| {
        let is_factor = node.parent().and_then(Node::operator) == Some("*");
        (
            node.range(),
            if is_factor {
                format!("({} {offset})", node.text())
            } else {
                format!("{} {offset}", node.text())
            },
        )
    };
    for node in source.root().descendants() {
        if let [[left, operator, right]] = node.operations()[..]
            && matches!(operator.text(), "+" | "-")
            && right.value().is_some()
        {
            edits.push(Edit::new(EditKind::Offset, left.end()..right.end(), ""));
        }
        let is_plain = node.is(Role::Name)
            || (node.is(Role::Subscript)
                && (node.is_in(Role::Assignment) || node.is_in(Role::Declarator)));
        let Some(kind) = kind_at(node).filter(|_| is_plain) else {
            continue;
        };
        let offsets: &[&str] = match kind {
            EditKind::Size => &["+ 2", "+ 1"],
            // The others are the same as a change of the operator.
            EditKind::Bound
                if matches!(node.parent().and_then(Node::operator), Some("<" | ">=")) =>
            {
                &["+ 2", "- 1"]
            }
            EditKind::Bound => &["+ 1", "+ 2", "- 1"],
            _ => &["+ 1", "- 1"],
        };
        edits.extend(
            offsets
                .iter()
                .map(|offset| Edit::of_several(kind, [plus(node, offset)])),
        );
        // A row and a column often need the same offset.
        let statement = node.statement().map(Node::descendants).unwrap_or_default();
        let next = statement.into_iter().find(|next| {
            next.start() > node.start() && next.is(Role::Name) && kind_at(*next) == Some(kind)
        });
        if let Some(next) =
            next.filter(|next| source.line_at(next.start()) == source.line_at(node.start()))
        {
            edits.push(Edit::of_several(
                kind,
                [plus(node, offsets[0]), plus(next, offsets[0])],
            ));
        }
    }
    edits
}
