//! Inserting, deleting and moving code in a way that keeps the file's
//! indentation and line endings.

use crate::edit::{Edit, EditKind, Replacement};
use crate::syntax::{Node, Role};

/// The line ending that `text` uses.
pub(crate) fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The part of its line that comes before `offset`.
pub(crate) fn line_before(text: &str, offset: usize) -> &str {
    text[..offset].rsplit('\n').next().unwrap_or_default()
}

/// The part of its line that starts at `offset`, with the line ending.
pub(crate) fn line_after(text: &str, offset: usize) -> &str {
    let mut lines = text[offset..].split_inclusive('\n');
    lines.next().unwrap_or_default()
}

/// The white space before `node`, if that is the first thing on its line.
pub(crate) fn indentation(node: Node<'_>) -> Option<&str> {
    let before = line_before(node.file_text(), node.start());
    before.trim().is_empty().then_some(before)
}

/// What separates `statement` from one that is put next to it.
pub(crate) fn separator(statement: Node<'_>) -> String {
    match indentation(statement) {
        Some(indent) => format!("{}{indent}", newline(statement.file_text())),
        None => statement.dialect().inline_separator().to_owned(),
    }
}

/// Changes the indentation of each line of `text` after the first.
pub(crate) fn reindent(text: &str, old: &str, new: &str) -> String {
    text.replace(&format!("\n{old}"), &format!("\n{new}"))
}

/// Puts the statement `text` before `statement`, with the same indentation.
pub(crate) fn insert_before(kind: EditKind, statement: Node<'_>, text: &str) -> Edit {
    let separator = separator(statement);
    Edit::insert(kind, statement.start(), format!("{text}{separator}"))
}

/// Puts each of two nodes in the other's place.
pub(crate) fn swap(kind: EditKind, first: Node<'_>, second: Node<'_>) -> Edit {
    let replacements = [
        Replacement::new(first.range(), second.text()),
        Replacement::new(second.range(), first.text()),
    ];
    Edit::from_replacements(kind, replacements)
}

/// Deletes `statement`, with its lines if it has those to itself. An empty
/// statement is left where the language needs one.
pub(crate) fn deletion(statement: Node<'_>) -> Replacement {
    let dialect = statement.dialect();
    if is_required(statement) {
        return Replacement::new(statement.range(), dialect.empty_statement());
    }

    let rest = line_after(statement.file_text(), statement.end());
    if let Some(indent) = indentation(statement)
        && rest.trim().is_empty()
    {
        let start = statement.start() - indent.len();
        let end = statement.end() + rest.len();
        return Replacement::new(start..end, "");
    }

    if dialect.has_braces() {
        Replacement::new(statement.range(), "")
    } else {
        // The semicolon next to it needs a statement to separate.
        Replacement::new(statement.range(), dialect.empty_statement())
    }
}

/// Whether `statement` is the whole of a body that cannot be empty.
fn is_required(statement: Node<'_>) -> bool {
    match statement.parent() {
        Some(block) if block.is(Role::Block) => {
            !block.dialect().has_braces() && block.children().len() == 1
        }
        _ => true,
    }
}
