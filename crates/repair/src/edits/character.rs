//! Replacing a character with another that the source uses.

use std::collections::BTreeSet;

use crate::edit::{Edit, EditKind};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let mut edits = Vec::new();
    for literal in source.find_all(Role::Text) {
        let range = literal.range();
        for other in alternatives(source, literal) {
            edits.push(Edit::replace(EditKind::Constant, range.clone(), other));
        }
    }
    edits
}

/// If `literal` is a single character, the other punctuation characters that
/// `source` has in the same kind of quotes.
pub(super) fn alternatives<'a>(source: &'a ParsedSource, literal: Node<'_>) -> BTreeSet<&'a str> {
    let &[quote, _, _] = literal.text().as_bytes() else {
        return BTreeSet::new();
    };
    let literals = source.find_all(Role::Text);
    literals
        .into_iter()
        .map(Node::text)
        .filter(|&other| other != literal.text())
        .filter(|other| is_quoted_punctuation(other, quote))
        .collect()
}

fn is_quoted_punctuation(literal: &str, quote: u8) -> bool {
    let &[opening, character, _] = literal.as_bytes() else {
        return false;
    };
    opening == quote && character.is_ascii_punctuation()
}
