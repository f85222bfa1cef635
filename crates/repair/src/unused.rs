//! Finding the definitions that a program never uses, as it does not use most of
//! a contestant's template. No edit to those could matter.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::syntax::{Node, Role, words};

/// The bytes of each child of `root` that nothing in use names.
pub(crate) fn definitions(root: Node<'_>) -> HashSet<Range<usize>> {
    let mut by_name: HashMap<&str, Vec<Node<'_>>> = HashMap::new();
    let mut unused = HashSet::new();
    let mut reached = Vec::new();
    for item in root.children() {
        let names = defined_names(item);
        if names.is_empty() || names.contains(&"main") {
            reached.push(item);
            continue;
        }
        unused.insert(item.range());
        for name in names {
            by_name.entry(name).or_default().push(item);
        }
    }
    // The file is a library, or its `main` was not understood.
    if root.dialect().has_braces() && !reached.iter().any(|item| item.mentions("main")) {
        return HashSet::new();
    }

    while let Some(item) = reached.pop() {
        for word in words(item.text()) {
            let named = by_name.remove(word).unwrap_or_default();
            reached.extend(
                named
                    .into_iter()
                    .filter(|each| unused.remove(&each.range())),
            );
        }
    }
    unused
}

/// The names by which `item` is used. There are none if it can take effect
/// without being named, as an operator does.
fn defined_names(item: Node<'_>) -> Vec<&str> {
    let names = match item.kind() {
        "template_declaration" => return item.last_child().map_or(Vec::new(), defined_names),
        "function_definition"
        | "class_definition"
        | "alias_declaration"
        | "preproc_def"
        | "preproc_function_def"
        | "struct_specifier"
        | "class_specifier" => {
            Vec::from_iter(item.field("name").or_else(|| item.field("declarator")))
        }
        "declaration" | "type_definition" if !defines_its_type(item) => item.declarators(),
        _ => Vec::new(),
    };
    if names.iter().any(|name| name.text().contains("operator")) {
        return Vec::new();
    }
    names.into_iter().filter_map(name_in).collect()
}

/// Whether it has the form `struct Edge { ... } edges[9];`.
fn defines_its_type(declaration: Node<'_>) -> bool {
    declaration.field("type").and_then(Node::body).is_some()
}

fn name_in(declarator: Node<'_>) -> Option<&str> {
    let is_type =
        declarator.kind().ends_with("type_identifier") || declarator.kind().ends_with("_type");
    let name = declarator.find_all(Role::Name).into_iter().next();
    name.or(is_type.then_some(declarator)).map(Node::text)
}
