//! Skipping an iteration of a loop in which an index is out of bounds.

use std::collections::{HashMap, HashSet};

use super::placement::Placement;
use crate::dialect::Dialect;
use crate::edit::{Edit, EditKind};
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Indexed, Node, Role};

pub(in crate::edits) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let moved = moved_names(source);
    let sizes = declared_sizes(source);
    let mut edits = Vec::new();
    for subscript in source.find_all(Role::Subscript) {
        let Some(statement) = subscript.statement().filter(|&each| can_be_skipped(each)) else {
            continue;
        };
        if subscript
            .parent()
            .is_some_and(|outer| outer.indexed().base == subscript.indexed().base)
        {
            continue;
        }
        let or = source.dialect().or_operator();
        let Checks { low, high } = checks(&subscript.indexed(), &moved, &sizes);
        for tests in [low.clone(), high.clone(), [low, high].concat()] {
            if !tests.is_empty() {
                edits.push(
                    Placement::Continue(statement).skip_if(EditKind::IndexCheck, &tests.join(or)),
                );
            }
        }
    }
    edits
}

fn can_be_skipped(statement: Node<'_>) -> bool {
    let starts_line = statement.dialect().has_braces() || rewrite::indentation(statement).is_some();
    starts_line && statement.is_child_of(Role::Block) && statement.is_inside(Role::Loop)
}

/// The conditions under which some index of an element is out of bounds.
#[derive(Default)]
struct Checks {
    low: Vec<String>,
    high: Vec<String>,
}

/// Only an index that was added to or subtracted from is checked.
fn checks(
    element: &Indexed<'_>,
    moved: &HashSet<&str>,
    sizes: &HashMap<&str, Vec<&str>>,
) -> Checks {
    let declared = element.base.last_child().unwrap_or(element.base).text();
    let mut array = element.base.text().to_owned();
    let mut checks = Checks::default();
    for (dimension, &node) in element.indices.iter().enumerate() {
        let index = node.text();
        let size = match (
            sizes.get(declared).and_then(|all| all.get(dimension)),
            node.dialect(),
        ) {
            (Some(&size), _) => size.to_owned(),
            (None, Dialect::C) => format!("(int){array}.size()"),
            (None, Dialect::Java) => format!("{array}.length"),
            (None, Dialect::Python) => format!("len({array})"),
        };
        if is_moved(node) || moved.contains(index) {
            checks.low.push(format!("{index} < 0"));
            checks.high.push(format!("{index} >= {size}"));
        }
        array = format!("{array}[{index}]");
    }
    checks
}

fn is_moved(value: Node<'_>) -> bool {
    matches!(value.operator(), Some("+" | "-"))
}

/// The variables that are set to a sum or a difference, alone or in a tuple.
fn moved_names(source: &ParsedSource) -> HashSet<&str> {
    let mut names = HashSet::new();
    for node in source.nodes() {
        let is_setting = matches!(node.role(), Role::Declarator | Role::Assignment);
        if let [target, .., value] = node.children()[..]
            && is_setting
            && (is_moved(value)
                || (value.is(Role::List) && value.children().into_iter().any(is_moved)))
        {
            names.extend(target.value_names());
        }
    }
    names
}

/// The text of each size of each array of C, the outermost first.
fn declared_sizes(source: &ParsedSource) -> HashMap<&str, Vec<&str>> {
    let mut sizes = HashMap::new();
    for name in source.find_all(Role::Name) {
        let dimensions = name
            .ancestors()
            .take_while(|outer| outer.is(Role::Dimension) && outer.start() == name.start());
        let own: Vec<&str> = dimensions
            .filter_map(|each| each.field("size"))
            .map(Node::text)
            .collect();
        if !own.is_empty() {
            sizes.insert(name.text(), own);
        }
    }
    sizes
}
