//! Wider types in Java. An index must be an `int`, and so must whatever flows
//! into one, so only the other variables are widened.

use std::collections::HashSet;

use super::declared_names;
use crate::edit::{EditKind, Piece, Replacement};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// The kinds of node that declare something with a type.
const OWNER_KINDS: [&str; 5] = [
    "local_variable_declaration",
    "field_declaration",
    "formal_parameter",
    "method_declaration",
    "enhanced_for_statement",
];

/// The library's methods that take a `long` wherever they take an `int`.
const TAKE_LONGS: [&str; 11] = [
    "print", "println", "printf", "format", "append", "valueOf", "min", "max", "abs", "sort",
    "fill",
];

/// Values that end up in some variables, or in a place that needs an `int`.
struct Flow<'a> {
    from: Vec<&'a str>,
    /// `None` for such a place.
    into: Option<Vec<&'a str>>,
}

pub(super) fn integer_pieces(source: &ParsedSource) -> Vec<Piece> {
    let nodes = source.nodes();
    let owners = integer_declarations(&nodes);
    let narrow = must_stay_narrow(&nodes, &owners);

    let mut pieces = Vec::new();
    for owner in owners {
        let names = declared_names(owner);
        if names.iter().all(|name| !narrow.contains(name)) {
            let mut places = Vec::from_iter(owner.field("type"));
            places.extend(
                nodes
                    .iter()
                    .filter_map(|&node| array_created_for(node, &names)),
            );
            let types = places
                .into_iter()
                .flat_map(Node::descendants)
                .filter(|node| node.kind() == "integral_type");
            pieces.push(Piece::new(
                EditKind::Width,
                types.map(|node| Replacement::new(node.range(), "long")),
            ));
        }
    }
    pieces
}

/// A `double` can go wherever a `float` can, except into another `float`.
pub(super) fn real_pieces(source: &ParsedSource) -> Vec<Piece> {
    let mut floats = source.nodes();
    floats.retain(|node| node.kind() == "floating_point_type" && node.text() == "float");
    let replacements = floats
        .into_iter()
        .map(|node| Replacement::new(node.range(), "double"));
    replacements
        .map(|each| Piece::new(EditKind::Precision, [each]))
        .collect()
}

/// The declarations of an `int`, or of an array of those.
fn integer_declarations<'a>(nodes: &[Node<'a>]) -> Vec<Node<'a>> {
    let mut owners = nodes.to_vec();
    owners.retain(|node| {
        let declared_type = node.field("type").map_or("", Node::text);
        OWNER_KINDS.contains(&node.kind())
            && declared_type.trim_end_matches(['[', ']', ' ']) == "int"
    });
    owners
}

/// The type in `node`, if that is a `new int[..]` for one of `names`.
fn array_created_for<'a>(node: Node<'a>, names: &[&str]) -> Option<Node<'a>> {
    if node.kind() != "array_creation_expression" {
        return None;
    }
    let target = node.parent()?.first_child()?;
    let is_named = target.value_names().iter().any(|name| names.contains(name));
    node.field("type").filter(|_| is_named)
}

/// The names of those `owners` whose values may reach a place that needs an
/// `int`.
fn must_stay_narrow<'a>(nodes: &[Node<'a>], owners: &[Node<'a>]) -> HashSet<&'a str> {
    let mut flows: Vec<Flow<'a>> = nodes.iter().copied().filter_map(flow).collect();
    // The variables of one declaration share its type.
    flows.extend(owners.iter().map(|&owner| Flow {
        from: declared_names(owner),
        into: Some(declared_names(owner)),
    }));

    let mut narrow = HashSet::new();
    loop {
        let before = narrow.len();
        for Flow { from, into } in &flows {
            if into
                .as_ref()
                .is_none_or(|targets| targets.iter().any(|name| narrow.contains(name)))
            {
                narrow.extend(from);
            }
        }
        if narrow.len() == before {
            return narrow;
        }
    }
}

fn flow(node: Node<'_>) -> Option<Flow<'_>> {
    let (value, into) = match node.role() {
        Role::Subscript => (node.field("index")?, None),
        Role::Dimension | Role::List => (node, None),
        Role::Call if !TAKE_LONGS.contains(&node.called_name()?) => {
            (node.field("arguments")?, None)
        }
        Role::Declarator | Role::Loop => (node.field("value")?, Some(declared_names(node))),
        // A compound assignment casts by itself.
        Role::Assignment if node.operator() == Some("=") => (
            node.field("right")?,
            Some(node.field("left")?.value_names()),
        ),
        Role::Statement if node.kind() == "return_statement" => {
            (node, Some(declared_names(node.enclosing(Role::Function)?)))
        }
        _ => return None,
    };
    let is_new_array = value.kind() == "array_creation_expression";
    (!is_new_array).then(|| Flow {
        from: value.value_names(),
        into,
    })
}
