//! Testing that a key is absent from a map or a dictionary.

use crate::dialect::Dialect;
use crate::syntax::{Indexed, Node};

/// If `term` could be a lookup in a map, the condition that its key is absent.
pub(super) fn condition(term: Node<'_>) -> Option<String> {
    match term.dialect() {
        Dialect::C => cpp_subscript(term),
        Dialect::Java => java_get(term),
        Dialect::Python if term.called_name() == Some("get") => python_get(term),
        Dialect::Python => python_subscript(term),
    }
}

/// The condition for `map[key]`.
fn cpp_subscript(term: Node<'_>) -> Option<String> {
    let Indexed { base: map, indices } = term.indexed();
    let [key] = indices[..] else {
        return None;
    };
    let uses_maps = term.file_text().contains("map<");
    uses_maps.then(|| format!("!{}.count({})", map.text(), key.text()))
}

/// The condition for `map.get(key)`.
fn java_get(term: Node<'_>) -> Option<String> {
    let callee = term.callee()?;
    if !matches!(callee.name.text(), "get" | "getOrDefault") {
        return None;
    }
    let map = callee.object?;
    let key = *term.arguments()?.first()?;
    Some(format!("!{}.containsKey({})", map.text(), key.text()))
}

/// The condition for `map.get(key)`.
fn python_get(term: Node<'_>) -> Option<String> {
    let map = term.callee()?.object?;
    let key = *term.arguments()?.first()?;
    Some(format!("{} not in {}", key.text(), map.text()))
}

/// The condition for `map[key]`, `maps[i][key]` or `map[y, x]`.
fn python_subscript(term: Node<'_>) -> Option<String> {
    let map = term.field("value")?;
    if map.indexed().indices.len() > 1 {
        return None;
    }
    let key_start = term.field("subscript")?.start();
    let key_end = term.last_child()?.end();
    let key = &term.file_text()[key_start..key_end];

    // The children are the map and each part of the key.
    let is_tuple = term.children().len() > 2;
    if is_tuple {
        Some(format!("({key}) not in {}", map.text()))
    } else {
        Some(format!("{key} not in {}", map.text()))
    }
}
