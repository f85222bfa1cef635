//! Deleting debug output, and the redirection of a standard stream.

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

const REDIRECTIONS: [&str; 6] = [
    "freopen(",
    "std::freopen(",
    "sys.stdin = ",
    "sys.stdout = ",
    "System.setIn(",
    "System.setOut(",
];

/// `statement`, with any loop or `if` around it that does nothing else.
fn whole<'a>(statement: Node<'a>, deleted: &[Node<'a>]) -> Node<'a> {
    let does_nothing_else = |outer: &Node<'_>| {
        outer
            .all(Role::Statement)
            .iter()
            .all(|inner| deleted.contains(inner))
            && outer.all(Role::Function).is_empty()
    };
    let around = statement
        .ancestors()
        .take_while(|outer| !outer.is(Role::Function) && does_nothing_else(outer));
    around
        .filter(|outer| outer.is_statement())
        .last()
        .unwrap_or(statement)
}

fn deletion(source: &ParsedSource, statements: &[Node<'_>]) -> Edit {
    let mut wholes: Vec<Node<'_>> = statements
        .iter()
        .map(|&statement| whole(statement, statements))
        .collect();
    wholes.dedup();
    Edit::of_several(
        EditKind::InputOutput,
        wholes
            .into_iter()
            .map(|statement| source.deletion(statement)),
    )
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let starting = |starts: &[&str]| -> Vec<Node<'_>> {
        source
            .all(Role::Statement)
            .into_iter()
            .filter(|statement| {
                starts
                    .iter()
                    .any(|start| statement.text().starts_with(start))
            })
            .collect()
    };
    let prints: Vec<Node<'_>> = starting(source.language.prints)
        .into_iter()
        .filter(|print| !print.text().contains(".tie("))
        .collect();
    let mut edits = vec![
        deletion(source, &starting(&REDIRECTIONS)),
        deletion(source, &prints),
    ];
    for &print in &prints {
        let others: Vec<Node<'_>> = prints
            .iter()
            .copied()
            .filter(|&other| other != print)
            .collect();
        edits.extend([deletion(source, &[print]), deletion(source, &others)]);
    }
    edits
}
