//! Replacing a variable with one that it is easily mistaken for, such as the
//! height with the width.

use std::collections::{BTreeMap, BTreeSet};

use crate::scope::{Variables, is_declaration};
use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

/// Whether one letter more, or one other letter, turns one name into the other.
fn is_similar(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() {
        (a.as_bytes(), b.as_bytes())
    } else {
        (b.as_bytes(), a.as_bytes())
    };
    let same = short.iter().zip(long).take_while(|(a, b)| a == b).count();
    match long.len() - short.len() {
        0 => short.len() > 1 && same < short.len() && short[same + 1..] == long[same + 1..],
        1 => short[same..] == long[same + 1..],
        _ => false,
    }
}

/// Lists of things that play the same part: arguments, indices, elements,
/// terms, and names that are declared together.
fn groups(source: &ParsedSource) -> Vec<Vec<Node<'_>>> {
    let mut groups = Vec::new();
    for node in source.root().descendants() {
        groups.push(match node.role() {
            Role::Arguments | Role::List => node.children(),
            Role::Subscript
                if node
                    .parent()
                    .is_none_or(|outer| outer.indexed().0 != node.indexed().0) =>
            {
                node.indexed().1
            }
            Role::Declaration => node
                .children()
                .into_iter()
                .filter(|part| Some(*part) != node.field("type"))
                .collect(),
            Role::Binary if matches!(node.operator(), Some(">>" | "+")) => {
                let (left, right) = (node.field("left"), node.field("right"));
                left.map(|left| left.field("right").unwrap_or(left))
                    .into_iter()
                    .chain(right)
                    .collect()
            }
            _ if node.kind().ends_with("parameters") || node.kind() == "parameter_list" => {
                node.children()
            }
            _ => continue,
        });
    }
    groups
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let variables = Variables::of(source);
    // The members of a pair are declared in the library.
    let is_variable =
        |name: Node<'_>| variables.has(name.text()) || ["first", "second"].contains(&name.text());
    let names: Vec<Node<'_>> = source
        .all(Role::Name)
        .into_iter()
        .filter(|&name| is_variable(name))
        .collect();
    let (groups, mut alike) = (groups(source), BTreeMap::<&str, BTreeSet<&str>>::new());
    let distinct: BTreeSet<&str> = names.iter().map(|name| name.text()).collect();
    let mut pairs: Vec<(&str, &str)> = distinct
        .iter()
        .flat_map(|&a| distinct.iter().map(move |&b| (a, b)))
        .filter(|(a, b)| is_similar(a, b))
        .collect();
    for group in &groups {
        let leading: Vec<&str> = group
            .iter()
            .filter_map(|part| {
                part.all(Role::Name)
                    .into_iter()
                    .find(|&name| is_variable(name))
            })
            .map(Node::text)
            .collect();
        pairs.extend(leading.windows(2).map(|pair| (pair[0], pair[1])));
    }
    // The height and the width may each be read in a statement of its own.
    for block in source.all(Role::Block) {
        let set: Vec<(&str, &str)> = block
            .children()
            .iter()
            .filter(|node| !node.is(Role::Loop))
            .filter_map(|node| {
                let name = *node.all(Role::Name).first()?;
                Some((name.text(), source.text[name.end()..node.end()].trim()))
            })
            .collect();
        pairs.extend(
            set.windows(2)
                .filter(|pair| pair[0].1 == pair[1].1)
                .map(|pair| (pair[0].0, pair[1].0)),
        );
    }
    // The most subscripts that a name is used with.
    let mut depths = BTreeMap::<&str, usize>::new();
    for (array, indices) in source.all(Role::Subscript).into_iter().map(Node::indexed) {
        let depth = depths.entry(array.text()).or_default();
        *depth = indices.len().max(*depth);
    }
    let are_compatible =
        |a: &str, b: &str| depths.get(a) == depths.get(b) && variables.are_compatible(a, b);
    pairs.retain(|(a, b)| a != b && are_compatible(a, b));
    for (a, b) in pairs.into_iter().chain([("first", "second")]) {
        alike.entry(a).or_default().insert(b);
        alike.entry(b).or_default().insert(a);
    }

    let mut edits = Vec::new();
    for &name in names.iter().filter(|&&name| !is_declaration(name)) {
        let is_limit = |outer: Node<'_>| {
            matches!(outer.operator(), Some("<" | "<=" | ">" | ">="))
                || outer.called() == Some("range")
                || outer.is(Role::Dimension)
        };
        let kind = if name.ancestors().take(3).any(is_limit)
            && !name.is_in(Role::Subscript)
            && name
                .parent()
                .is_none_or(|parent| parent.kind() != "subscript_argument_list")
        {
            EditKind::Bound
        } else {
            EditKind::Variable
        };
        edits.extend(
            alike
                .get(name.text())
                .into_iter()
                .flatten()
                .map(|&other| Edit::new(kind, name.range(), other)),
        );
    }
    for pair in groups
        .iter()
        .flat_map(|group| group.windows(2))
        .filter(|pair| {
            !pair[0].is_in(Role::Declaration)
                && !pair[0].is_in(Role::Binary)
                && pair[0].value().is_none()
        })
    {
        edits.push(Edit::of_several(
            EditKind::Variable,
            [
                (pair[0].range(), pair[1].text().into()),
                (pair[1].range(), pair[0].text().into()),
            ],
        ));
    }
    edits
}
