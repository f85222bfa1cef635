//! Giving one branch of an `if` a statement that another branch has.

use crate::edit::{Edit, EditKind};
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// The number of edits grows with the square of this.
const MOST_STATEMENTS: usize = 16;

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let mut edits = Vec::new();
    for test in source.find_all(Role::If) {
        let branches: Vec<Vec<Node<'_>>> = branches(test).into_iter().map(Node::children).collect();
        let all = branches.concat();
        if all.len() > MOST_STATEMENTS {
            continue;
        }
        for own in &branches {
            let others = all
                .iter()
                .filter(|other| own.iter().all(|each| each.text() != other.text()));
            edits.extend(others.filter_map(|&other| append(other, *own.last()?)));
        }
    }
    edits
}

/// The blocks of `test`, and of each `else` that follows it.
fn branches(test: Node<'_>) -> Vec<Node<'_>> {
    let mut blocks = Vec::new();
    for part in test.children() {
        match part.role() {
            Role::Block => blocks.push(part),
            Role::If => blocks.extend(branches(part)),
            _ if matches!(part.kind(), "else_clause" | "elif_clause") => {
                blocks.extend(branches(part));
            }
            _ => {}
        }
    }
    blocks
}

/// Puts a copy of `statement` after `last`.
fn append(statement: Node<'_>, last: Node<'_>) -> Option<Edit> {
    if !matches!(statement.role(), Role::Statement | Role::If) {
        return None;
    }
    let copy = match (rewrite::indentation(statement), rewrite::indentation(last)) {
        (Some(old), Some(new)) => rewrite::reindent(statement.text(), old, new),
        _ => statement.text().into(),
    };
    // The edit spans `last`, so that it is seen to lie within the branch.
    let text = format!("{}{}{copy}", last.text(), rewrite::separator(last));
    Some(Edit::replace(EditKind::Statement, last.range(), text))
}
