//! Replacing a wide type with a narrow one. That mends nothing, so it serves
//! only to make mutants.

use crate::edit::{Edit, EditKind};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// Each wide name of C, C++ and Java, with what takes its place.
const NARROWER: [(&str, &str); 14] = [
    ("long long", "int"),
    ("long long int", "int"),
    ("long", "int"),
    ("int64_t", "int"),
    ("unsigned long long", "unsigned"),
    ("uint64_t", "unsigned"),
    ("__int128", "long long"),
    ("__int128_t", "long long"),
    ("long double", "float"),
    ("double", "float"),
    ("1LL", "1"),
    ("0LL", "0"),
    ("LLONG_MAX", "INT_MAX"),
    ("Long.MAX_VALUE", "Integer.MAX_VALUE"),
];

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let nodes = source.nodes();
    let mut narrower = Vec::from(NARROWER);
    narrower.extend(nodes.iter().copied().filter_map(alias));

    let mut edits = Vec::new();
    for node in nodes {
        // The body of a macro may end in white space.
        let text = node.text().trim_end();
        let Some((_, narrow)) = narrower.iter().find(|(wide, _)| *wide == text) else {
            continue;
        };
        if !node.is_child_of(Role::Text) && !is_defined_here(node) {
            let range = node.start()..node.start() + text.len();
            edits.push(Edit::replace(EditKind::Width, range, *narrow));
        }
    }
    edits
}

/// If `definition` names a wide type, as `using ll = long long` does, that name
/// and the narrow type.
fn alias(definition: Node<'_>) -> Option<(&str, &'static str)> {
    let [name, meaning] = parts_of_alias(definition)?;
    let mut table = NARROWER.iter();
    let (_, narrow) = table.find(|(wide, _)| *wide == meaning.text().trim_end())?;
    Some((name.text(), narrow))
}

/// The new name and its meaning.
fn parts_of_alias(definition: Node<'_>) -> Option<[Node<'_>; 2]> {
    let [name, meaning] = match definition.kind() {
        "alias_declaration" => ["name", "type"],
        "type_definition" => ["declarator", "type"],
        "preproc_def" => ["name", "value"],
        _ => return None,
    };
    Some([definition.field(name)?, definition.field(meaning)?])
}

fn is_defined_here(name: Node<'_>) -> bool {
    let parts = name.parent().and_then(parts_of_alias);
    parts.is_some_and(|[own, _]| own == name)
}
