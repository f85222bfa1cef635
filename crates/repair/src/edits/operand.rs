//! Replacing a value with any variable that is used near it, or an element with another
//! of the same array. Few of these edits are right, so they are a last resort.

use std::collections::BTreeMap;

use super::variable::array_dimensions;
use crate::edit::{Edit, EditKind};
use crate::scope::{Variables, is_declaration};
use crate::source::ParsedSource;
use crate::syntax::{Indexed, Node, Role};

/// How many of the nearest variables are tried in each place.
const NEAREST: usize = 4;

/// They are looked for among so many names on each side.
const WINDOW: usize = 20;

pub(super) fn edits(source: &ParsedSource, variables: &Variables<'_>) -> Vec<Edit> {
    let arrays = array_dimensions(source);
    let mut scalars = source.find_all(Role::Name);
    scalars.retain(|&name| is_scalar(name, variables, &arrays));

    let mut edits = other_elements(source);
    for node in source.nodes() {
        let is_value = node.is(Role::Subscript) || is_scalar(node, variables, &arrays);
        if is_value && is_operand(node) {
            let others = nearest(&scalars, node).into_iter();
            edits.extend(others.map(|other| Edit::replace(EditKind::Operand, node.range(), other)));
        }
    }
    edits
}

fn other_elements(source: &ParsedSource) -> Vec<Edit> {
    let mut by_array: BTreeMap<(&str, usize), Vec<Node<'_>>> = BTreeMap::new();
    for element in source.find_all(Role::Subscript) {
        let Indexed { base, indices } = element.indexed();
        // One index alone is replaced as any other value is.
        if indices.len() > 1 {
            by_array
                .entry((base.text(), indices.len()))
                .or_default()
                .push(element);
        }
    }
    let mut edits = Vec::new();
    for elements in by_array.values() {
        for &element in elements {
            let others = nearest(elements, element).into_iter();
            edits.extend(
                others.map(|other| Edit::replace(EditKind::Operand, element.range(), other)),
            );
        }
    }
    edits
}

fn is_scalar(name: Node<'_>, variables: &Variables<'_>, arrays: &BTreeMap<&str, usize>) -> bool {
    name.is(Role::Name)
        && variables.contains(name.text())
        && !arrays.contains_key(name.text())
        && (is_operand(name) || name.is_child_of(Role::Assignment) || is_declaration(name))
}

/// Whether `node` is computed with, or is an index or an argument.
fn is_operand(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| match parent.role() {
        Role::Binary => !matches!(parent.operator(), Some("<<" | ">>")),
        Role::Arguments => true,
        Role::Subscript | Role::Assignment => parent.start() != node.start(),
        _ => false,
    })
}

/// The distinct texts of those `values` that occur nearest to `node`.
fn nearest<'a>(values: &[Node<'a>], node: Node<'_>) -> Vec<&'a str> {
    let middle = values.partition_point(|value| value.start() < node.start());
    let mut around =
        values[middle.saturating_sub(WINDOW)..values.len().min(middle + WINDOW)].to_vec();
    around.sort_by_key(|value| value.start().abs_diff(node.start()));

    let mut texts = Vec::new();
    for text in around.into_iter().map(Node::text) {
        if text != node.text() && !texts.contains(&text) {
            texts.push(text);
        }
    }
    texts.truncate(NEAREST);
    texts
}
