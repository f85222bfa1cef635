//! Replacing a character with another that the source uses.

use std::collections::BTreeSet;

use crate::edit::{Edit, EditKind};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// The distinct literals of a source that hold one punctuation character.
pub(super) struct Characters<'a>(BTreeSet<&'a str>);

impl<'a> Characters<'a> {
    pub fn collect(source: &'a ParsedSource) -> Self {
        let literals = source.find_all(Role::Text).into_iter().map(Node::text);
        Self(
            literals
                .filter(|text| is_quoted_punctuation(text))
                .collect(),
        )
    }

    /// If `literal` is a single character, the others that are in the same kind
    /// of quotes.
    pub fn alternatives(&self, literal: Node<'_>) -> Vec<&'a str> {
        let &[quote, _, _] = literal.text().as_bytes() else {
            return Vec::new();
        };
        let others = self
            .0
            .iter()
            .copied()
            .filter(|&other| other != literal.text());
        others
            .filter(|other| other.as_bytes()[0] == quote)
            .collect()
    }
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let characters = Characters::collect(source);
    let mut edits = Vec::new();
    for literal in source.find_all(Role::Text) {
        for other in characters.alternatives(literal) {
            edits.push(Edit::replace(EditKind::Constant, literal.range(), other));
        }
    }
    edits
}

fn is_quoted_punctuation(literal: &str) -> bool {
    matches!(literal.as_bytes(), [_, character, _] if character.is_ascii_punctuation())
}
