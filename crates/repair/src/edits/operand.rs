//! Replacing a value with any variable that is used near it. Few of these edits
//! are right, so they are a last resort.

use std::collections::BTreeMap;

use super::variable::array_dimensions;
use crate::edit::{Edit, EditKind};
use crate::scope::{Variables, is_declaration};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// How many of the nearest variables are tried in each place.
const NEAREST: usize = 4;

/// They are looked for among so many names on each side.
const WINDOW: usize = 20;

pub(super) fn edits(source: &ParsedSource, variables: &Variables<'_>) -> Vec<Edit> {
    let arrays = array_dimensions(source);
    let mut scalars = source.find_all(Role::Name);
    scalars.retain(|&name| is_scalar(name, variables, &arrays));

    let mut edits = Vec::new();
    for node in source.nodes() {
        let is_value = node.is(Role::Subscript) || is_scalar(node, variables, &arrays);
        if is_value && is_operand(node) {
            let others = nearest(&scalars, node).into_iter();
            edits.extend(others.map(|other| Edit::replace(EditKind::Operand, node.range(), other)));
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

/// The distinct names among `scalars` that occur nearest to `node`.
fn nearest<'a>(scalars: &[Node<'a>], node: Node<'_>) -> Vec<&'a str> {
    let middle = scalars.partition_point(|name| name.start() < node.start());
    let mut around =
        scalars[middle.saturating_sub(WINDOW)..scalars.len().min(middle + WINDOW)].to_vec();
    around.sort_by_key(|name| name.start().abs_diff(node.start()));

    let mut names = Vec::new();
    for name in around.into_iter().map(Node::text) {
        if name != node.text() && !names.contains(&name) {
            names.push(name);
        }
    }
    names.truncate(NEAREST);
    names
}
