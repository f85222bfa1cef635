//! Setting a variable back at the start of a loop or a function that it
//! outlives.

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

/// Each variable's name where it is declared, with its value, or its size if it
/// is a C array.
fn variables(source: &ParsedSource) -> Vec<(Node<'_>, Option<Node<'_>>)> {
    fn declared(declarator: Node<'_>) -> Option<(Node<'_>, Option<Node<'_>>)> {
        let name = *declarator
            .all(Role::Name)
            .first()
            .filter(|_| declarator.kind() != "function_declarator")?;
        let size = name.parent().filter(|parent| parent.is(Role::Dimension));
        Some((name, size.or_else(|| declarator.field("value"))))
    }
    if source.language.has_braces {
        let declarations = source
            .all(Role::Declaration)
            .into_iter()
            .filter(|node| !node.text().contains("const ") && !node.is_in(Role::Loop));
        let declarators = declarations.flat_map(|node| {
            node.children()
                .into_iter()
                .filter(move |part| Some(*part) != node.field("type"))
        });
        return declarators.filter_map(declared).collect();
    }
    let assignments = source
        .all(Role::Assignment)
        .into_iter()
        .flat_map(Node::operations);
    assignments
        .filter(|[name, operator, _]| name.is(Role::Name) && operator.text() == "=")
        .map(|[name, _, value]| (name, Some(value)))
        .collect()
}

/// Whether `name` is assigned to, has a method called on it or is passed on,
/// after its declaration.
fn changes(source: &ParsedSource, name: Node<'_>) -> bool {
    let is_change = |node: Node<'_>| {
        let whole = node
            .ancestors()
            .take_while(|outer| outer.is(Role::Subscript) && outer.start() == node.start())
            .last()
            .unwrap_or(node);
        whole.parent().is_some_and(|parent| {
            (parent.is(Role::Assignment) && parent.start() == node.start())
                || (parent.is(Role::Arguments) && parent.is_in(Role::Call))
                || [
                    "update_expression",
                    "field_expression",
                    "attribute",
                    "method_invocation",
                ]
                .contains(&parent.kind())
                || parent.operator() == Some(">>")
        })
    };
    source
        .all(Role::Name)
        .into_iter()
        .any(|node| node != name && node.text() == name.text() && is_change(node))
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (name, value) in variables(source)
        .into_iter()
        .filter(|&(name, _)| changes(source, name))
    {
        let (Some(declaration), mut places) = (name.statement(), Vec::new()) else {
            continue;
        };
        let (scope, is_global) = (
            declaration.parent().unwrap_or(declaration),
            name.enclosing(Role::Function).is_none(),
        );
        for place in scope
            .descendants()
            .into_iter()
            .filter(|place| is_global || place.start() > name.start())
        {
            // A function that is called from an outermost loop may use a global
            // that the loop does not mention.
            let is_outermost =
                place.is(Role::Loop) && place.enclosing(Role::Loop) == name.enclosing(Role::Loop);
            let calls = || {
                place
                    .all(Role::Call)
                    .iter()
                    .any(|call| call.callee().is_some_and(|(_, object)| object.is_none()))
            };
            if (is_outermost && is_global && calls())
                || ((is_outermost || place.is(Role::Function)) && place.mentions(name.text()))
            {
                places.extend(place.first_in_body());
            }
        }
        // The loop over the cases is usually near the end.
        for place in places.into_iter().rev() {
            edits.extend(
                (source.language.resets)(name.text(), value)
                    .iter()
                    .map(|reset| source.insert_before(EditKind::Reset, place, reset)),
            );
        }
    }
    // A statement just before a loop may belong in it.
    for block in source.all(Role::Block) {
        let statements = block.children();
        for (index, place) in statements
            .iter()
            .enumerate()
            .filter(|(_, node)| node.is(Role::Loop) && node.enclosing(Role::Loop).is_none())
        {
            let before = statements[..index]
                .iter()
                .rev()
                .take(4)
                .filter(|node| node.is(Role::Statement) || node.is(Role::Loop));
            let moved = |statement: &Node<'_>| {
                let first = place.first_in_body()?;
                let (old, new) = (source.indentation(*statement)?, source.indentation(first)?);
                let text = statement
                    .text()
                    .replace(&format!("\n{old}"), &format!("\n{new}"));
                Some(source.insert_before(EditKind::Reset, first, &text))
            };
            edits.extend(before.filter_map(moved));
        }
    }
    edits
}
