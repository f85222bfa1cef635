//! Deleting a statement, swapping two, dropping an `else`, or leaving a loop in
//! another way.

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

fn jumps(statement: Node<'_>) -> Vec<Edit> {
    let end = if statement.source.language.has_braces {
        ";"
    } else {
        ""
    };
    let words: &[&str] = match statement.kind() {
        "break_statement" => &["continue"],
        "continue_statement" => &["break"],
        "return_statement" if statement.enclosing(Role::Loop).is_some() => &["continue", "break"],
        _ => &[],
    };
    words
        .iter()
        .map(|word| {
            Edit::new(
                EditKind::Operator,
                statement.range(),
                format!("{word}{end}"),
            )
        })
        .collect()
}

/// Makes an `else if` a test of its own.
fn separated(keyword: Node<'_>) -> Option<Edit> {
    let source = keyword.source;
    match (
        keyword.kind(),
        source.text[keyword.end()..].strip_prefix(" if"),
    ) {
        ("elif", _) => Some(Edit::new(EditKind::Operator, keyword.range(), "if")),
        ("else", Some(_)) => {
            let (before, test) = (
                source.text[..keyword.start()].trim_end(),
                keyword.enclosing(Role::If)?,
            );
            let space = source.indentation(test).map_or(" ".into(), |indentation| {
                format!("{}{indentation}", source.newline())
            });
            Some(Edit::new(
                EditKind::Operator,
                before.len()..keyword.end() + 1,
                space,
            ))
        }
        _ => None,
    }
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let mut edits: Vec<Edit> = source
        .all(Role::Statement)
        .into_iter()
        .flat_map(jumps)
        .collect();
    for statement in [source.all(Role::Statement), source.all(Role::If)].concat() {
        edits.push(Edit::of_several(
            EditKind::Statement,
            [source.deletion(statement)],
        ));
    }
    let tokens: Vec<_> = source
        .root()
        .descendants()
        .into_iter()
        .flat_map(Node::tokens)
        .collect();
    edits.extend(tokens.iter().copied().filter_map(separated));
    // A semicolon after a loop's or a test's header is its whole body.
    let empty = tokens.into_iter().filter(|node| node.text() == ";");
    let bodies = empty.filter(|&node| {
        node.parent().is_some_and(|owner| {
            owner.field("body").or_else(|| owner.field("consequence")) == Some(node)
        })
    });
    edits.extend(bodies.map(|body| Edit::new(EditKind::Operator, body.range(), "")));
    for block in source.all(Role::Block) {
        for pair in block.children().windows(2).filter(|pair| {
            pair.iter()
                .all(|node| node.is(Role::Statement) || node.is(Role::If))
        }) {
            edits.push(Edit::of_several(
                EditKind::Statement,
                [
                    (pair[0].range(), pair[1].text().into()),
                    (pair[1].range(), pair[0].text().into()),
                ],
            ));
        }
    }
    edits
}
