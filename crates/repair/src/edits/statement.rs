//! Deleting a statement, swapping two, dropping an `else`, or leaving a loop in
//! another way.

use crate::edit::{Edit, EditKind};
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let statements = source.find_all(Role::Statement);
    let tests = source.find_all(Role::If);
    let blocks = source.find_all(Role::Block);
    let nodes = source.nodes();
    let tokens: Vec<_> = nodes.into_iter().flat_map(Node::tokens).collect();

    let mut edits = Vec::new();
    edits.extend(statements.iter().copied().flat_map(other_jumps));
    edits.extend(statements.into_iter().chain(tests).map(delete));
    edits.extend(tokens.iter().copied().filter_map(drop_else));
    edits.extend(tokens.into_iter().filter_map(drop_empty_body));
    edits.extend(blocks.into_iter().flat_map(swap_neighbours));
    edits
}

/// Replaces a statement that leaves an iteration with one that does so in
/// another way.
fn other_jumps(statement: Node<'_>) -> Vec<Edit> {
    let keywords: &[&str] = match statement.kind() {
        "break_statement" => &["continue"],
        "continue_statement" => &["break"],
        "return_statement" if statement.is_inside(Role::Loop) => &["continue", "break"],
        _ => &[],
    };
    let terminator = statement.dialect().terminator();
    keywords
        .iter()
        .map(|keyword| format!("{keyword}{terminator}"))
        .map(|jump| Edit::replace(EditKind::Operator, statement.range(), jump))
        .collect()
}

fn delete(statement: Node<'_>) -> Edit {
    Edit::from_replacements(EditKind::Statement, [rewrite::deletion(statement)])
}

/// Makes an `else if` or an `elif` a test of its own.
fn drop_else(token: Node<'_>) -> Option<Edit> {
    if token.kind() == "elif" {
        return Some(Edit::replace(EditKind::Operator, token.range(), "if"));
    }
    let text = token.file_text();
    if token.kind() != "else" || !text[token.end()..].starts_with(" if") {
        return None;
    }

    let first_test = token.enclosing(Role::If)?;
    let separator = match rewrite::indentation(first_test) {
        Some(indent) => format!("{}{indent}", rewrite::newline(text)),
        None => " ".to_owned(),
    };
    let start = text[..token.start()].trim_end().len();
    let end = token.end() + " ".len();
    Some(Edit::replace(EditKind::Operator, start..end, separator))
}

/// Deletes a semicolon that is the whole body of a loop or an `if`.
fn drop_empty_body(token: Node<'_>) -> Option<Edit> {
    if token.text() != ";" {
        return None;
    }
    let is_body = token.parent()?.body() == Some(token);
    is_body.then(|| Edit::delete(EditKind::Operator, token.range()))
}

fn swap_neighbours(block: Node<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for pair in block.children().windows(2) {
        if is_movable(pair[0]) && is_movable(pair[1]) {
            edits.push(rewrite::swap(EditKind::Statement, pair[0], pair[1]));
        }
    }
    edits
}

fn is_movable(statement: Node<'_>) -> bool {
    matches!(statement.role(), Role::Statement | Role::If)
}
