//! Adding a small number to a bound, a size, an index or an argument, or taking
//! one away.

use crate::edit::{Edit, EditKind, Replacement};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in source.nodes() {
        edits.extend(drop_offset(node));
        edits.extend(add_offsets(source, node));
    }
    edits
}

/// Turns `x + 1` into `x`.
fn drop_offset(node: Node<'_>) -> Option<Edit> {
    let [operation] = node.operations()[..] else {
        return None;
    };
    let is_additive = matches!(operation.operator.text(), "+" | "-");
    if !is_additive || !operation.right.is_integer() {
        return None;
    }
    let offset = operation.left.end()..operation.right.end();
    Some(Edit::delete(EditKind::Offset, offset))
}

/// Turns `x` into `x + 1` and the like.
fn add_offsets(source: &ParsedSource, node: Node<'_>) -> Vec<Edit> {
    if !is_plain_value(node) {
        return Vec::new();
    }
    let Some(kind) = kind_at(node) else {
        return Vec::new();
    };
    let offsets = offsets(node, kind);

    let mut edits = Vec::new();
    for offset in offsets {
        edits.push(Edit::from_replacements(kind, [with_offset(node, offset)]));
    }
    // A row and a column often need the same offset.
    if let Some(next) = next_alike(source, node, kind) {
        let likeliest = offsets[0];
        let both = [with_offset(node, likeliest), with_offset(next, likeliest)];
        edits.push(Edit::from_replacements(kind, both));
    }
    edits
}

/// Whether `node` is a name, or an element that is one side of an assignment.
fn is_plain_value(node: Node<'_>) -> bool {
    match node.role() {
        Role::Name => true,
        Role::Subscript => node.parent().is_some_and(sets_variable),
        _ => false,
    }
}

fn sets_variable(node: Node<'_>) -> bool {
    matches!(node.role(), Role::Assignment | Role::Declarator)
}

/// What an offset on `node` would correct, if one could go there.
fn kind_at(node: Node<'_>) -> Option<EditKind> {
    let parent = node.parent()?;
    let is_first = parent.start() == node.start();
    let value = parent.field("value").or_else(|| parent.field("right"));
    let is_value = value == Some(node);

    match parent.role() {
        Role::Dimension => {
            let is_size = parent.field("size").is_none_or(|size| size == node);
            // The size of a global array is a constant, which has edits of its own.
            (is_size && node.is_inside(Role::Function)).then_some(EditKind::Size)
        }
        Role::Binary => match parent.operator()? {
            "<" | "<=" | ">" | ">=" | "==" if !is_first => Some(EditKind::Bound),
            "*" if is_value && parent.first_child()?.is(Role::List) => Some(EditKind::Size),
            "*" if is_value => Some(EditKind::Offset),
            _ => None,
        },
        Role::Arguments if are_of_range(parent) => Some(EditKind::Bound),
        Role::Arguments | Role::List if !is_pattern(parent) => Some(EditKind::Offset),
        Role::Subscript if !is_first => Some(EditKind::Offset),
        Role::Assignment | Role::Declarator if is_value => Some(EditKind::Offset),
        Role::Other if is_bound_of_loop_macro(node) => Some(EditKind::Bound),
        _ => None,
    }
}

/// Whether `name` is the `a` or the `b` of `rep(i, a, b)`.
fn is_bound_of_loop_macro(name: Node<'_>) -> bool {
    let mut around = name
        .ancestors()
        .skip_while(|outer| outer.kind() == "comma_expression");
    let is_in_header = around
        .next()
        .is_some_and(|header| header.is(Role::Parentheses));
    is_in_header
        && around
            .next()
            .is_some_and(|outer| outer.is_loop_macro() && outer.first_name() != Some(name))
}

fn are_of_range(arguments: Node<'_>) -> bool {
    arguments.parent().and_then(Node::called_name) == Some("range")
}

/// Whether `list` is assigned to, as in Python's `h, w = size`.
fn is_pattern(list: Node<'_>) -> bool {
    list.kind().contains("pattern")
}

/// The offsets to try on `node`, the likeliest first.
fn offsets(node: Node<'_>, kind: EditKind) -> &'static [&'static str] {
    match kind {
        EditKind::Size => &["+ 2", "+ 1"],
        EditKind::Bound => match node.parent_operator() {
            // Adding 1 would be the same as changing the operator's strictness.
            Some("<" | ">=") => &["+ 2", "- 1"],
            _ => &["+ 1", "+ 2", "- 1"],
        },
        _ => &["+ 1", "- 1"],
    }
}

fn with_offset(node: Node<'_>, offset: &str) -> Replacement {
    let sum = format!("{} {offset}", node.text());
    if node.parent_operator() == Some("*") {
        Replacement::new(node.range(), format!("({sum})"))
    } else {
        Replacement::new(node.range(), sum)
    }
}

/// The next name in the statement that can take the same `kind` of offset as
/// `node`, if it is on the same line.
fn next_alike<'a>(source: &ParsedSource, node: Node<'a>, kind: EditKind) -> Option<Node<'a>> {
    let line = source.line_at(node.start());
    let names = node.statement()?.find_all(Role::Name);
    names
        .into_iter()
        .filter(|name| name.start() > node.start() && source.line_at(name.start()) == line)
        .find(|&name| kind_at(name) == Some(kind))
}
