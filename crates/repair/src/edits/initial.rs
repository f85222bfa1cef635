//! Giving a variable a first value, or another one.

use std::collections::{HashMap, HashSet};

use crate::constants::literal;
use crate::dialect::Dialect;
use crate::edit::{Edit, EditKind, Replacement};
use crate::hints::{Hints, LONG_INFINITY};
use crate::source::ParsedSource;
use crate::syntax::{Node, Operation, Role};

/// The words of a type that has no first value unless it is given one.
const PLAIN_TYPES: [&str; 10] = [
    "int", "long", "short", "char", "bool", "float", "double", "unsigned", "ll", "LL",
];

pub(super) fn edits(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let starts = [
        hints.infinity(),
        -hints.infinity(),
        LONG_INFINITY,
        -LONG_INFINITY,
        0,
    ];
    let extremes = extremes(source);
    let mut edits = Vec::new();
    for (name, value) in source.nodes().into_iter().filter_map(setting) {
        if extremes.contains(name) && !value.mentions(name) {
            edits.extend(starts.map(|start| {
                let text = literal(source.dialect(), start);
                Edit::replace(EditKind::StartingValue, value.range(), text)
            }));
        }
    }
    edits
}

/// Sets to zero each local variable of C or C++ that may be read before it is
/// written.
pub(super) fn zero_all(source: &ParsedSource) -> Edit {
    let mut uses: HashMap<&str, Vec<Node<'_>>> = HashMap::new();
    for name in source.find_all(Role::Name) {
        uses.entry(name.text()).or_default().push(name);
    }
    let mut declarations = source.find_all(Role::Declaration);
    declarations.retain(|&each| is_plain_local(each));

    let mut replacements = Vec::new();
    for declarator in declarations.into_iter().flat_map(Node::declarators) {
        let zero = match declarator.role() {
            Role::Name => " = 0",
            Role::Dimension => " = {}",
            _ => continue,
        };
        let Some(name) = declarator.first_name() else {
            continue;
        };
        let mut later = uses[name.text()]
            .iter()
            .filter(|each| each.start() > name.start());
        if later.next().is_some_and(|&first| !is_surely_written(first)) {
            let end = declarator.end();
            replacements.push(Replacement::new(end..end, zero));
        }
    }
    Edit::from_replacements(EditKind::Initializer, replacements)
}

fn is_plain_local(declaration: Node<'_>) -> bool {
    let declared_type = declaration.field("type").map_or("", Node::text);
    declaration.dialect() == Dialect::C
        && declaration.is_inside(Role::Function)
        && declared_type
            .split(' ')
            .all(|word| PLAIN_TYPES.contains(&word) || word.ends_with("_t"))
}

/// Whether this use of a variable reads input into it, or starts a loop with it.
fn is_surely_written(name: Node<'_>) -> bool {
    let mut around = name.ancestors();
    around
        .find(|outer| !outer.is(Role::Subscript))
        .is_some_and(|user| {
            user.operator() == Some(">>")
                || user.kind() == "pointer_expression"
                || (user.is(Role::Assignment) && user.is_child_of(Role::Loop))
        })
}

/// The variables that keep a minimum or a maximum.
fn extremes(source: &ParsedSource) -> HashSet<&str> {
    let assignments = source.find_all(Role::Assignment).into_iter();
    let updates = assignments.filter(|&each| keeps_extreme(each));
    let mut names: HashSet<&str> = updates
        .filter_map(Node::operation)
        .map(|each| each.left.text())
        .collect();
    for call in source.find_all(Role::Call) {
        if matches!(call.called_name(), Some("chmin" | "chmax")) {
            names.extend(call.arguments().and_then(|all| Some(all.first()?.text())));
        }
    }
    names
}

/// Whether it has the form `x = min(x, ..)`, or is `x = ..` under a comparison
/// with `x`.
fn keeps_extreme(assignment: Node<'_>) -> bool {
    let Some(Operation { left, right, .. }) = assignment.operation() else {
        return false;
    };
    if matches!(right.called_name(), Some("min" | "max")) {
        return right.mentions(left.text());
    }
    let condition = assignment
        .enclosing(Role::If)
        .and_then(|test| test.field("condition"));
    condition.is_some_and(|condition| {
        condition.mentions(left.text()) && condition.text().contains(['<', '>'])
    })
}

/// The variable that `node` sets whatever the input is, and its value.
fn setting(node: Node<'_>) -> Option<(&str, Node<'_>)> {
    let (name, value) = match node.role() {
        Role::Declarator => (node.first_child()?, node.field("value")?),
        Role::Assignment if node.operator() == Some("=") && !keeps_extreme(node) => {
            (node.field("left")?, node.field("right")?)
        }
        _ => return None,
    };
    Some((name.text(), value))
}
