//! Replacing an operator, and dropping a negation or one side of a condition.

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

fn alternatives(operator: &str) -> &'static [(EditKind, &'static str)] {
    use EditKind::{Bound, Operator};
    match operator {
        "<" => &[(Bound, "<="), (Operator, ">")],
        "<=" => &[(Bound, "<"), (Operator, ">=")],
        ">" => &[(Bound, ">="), (Operator, "<")],
        ">=" => &[(Bound, ">"), (Operator, "<=")],
        "==" => &[(Operator, "!="), (Operator, ">="), (Operator, "<=")],
        "!=" => &[(Operator, "==")],
        "&&" => &[(Operator, "||")],
        "||" => &[(Operator, "&&")],
        "and" => &[(Operator, "or")],
        "or" => &[(Operator, "and")],
        "+" => &[(Operator, "-")],
        "-" | "*" => &[(Operator, "+")],
        "/" | "//" => &[(Operator, "%")],
        "%" => &[(Operator, "/")],
        "+=" => &[(Operator, "="), (Operator, "-=")],
        "-=" => &[(Operator, "+="), (Operator, "=")],
        _ => &[],
    }
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let mut edits = Vec::new();
    for [left, operator, right] in source
        .root()
        .descendants()
        .into_iter()
        .flat_map(Node::operations)
    {
        edits.extend(
            alternatives(operator.text())
                .iter()
                .map(|&(kind, new)| Edit::new(kind, operator.range(), new)),
        );
        match operator.text() {
            "&&" | "||" | "and" | "or" => {
                edits.extend(
                    [left.end()..right.end(), left.start()..right.start()]
                        .map(|range| Edit::new(EditKind::Statement, range, "")),
                );
            }
            "+" if left.value().is_none()
                && right.value().is_none()
                && !left.is(Role::Subscript) =>
            {
                edits.push(Edit::new(EditKind::Operator, operator.range(), "*"));
            }
            "=" if left.parent().is_some_and(|assignment| {
                assignment.is_in(Role::Parentheses) || assignment.is_in(Role::Binary)
            }) =>
            {
                edits.push(Edit::new(EditKind::Operator, operator.range(), "=="));
            }
            "=" if right.text().starts_with('-') => {
                edits.push(Edit::new(
                    EditKind::Operator,
                    operator.start()..right.start() + 1,
                    "-= ",
                ));
            }
            "=" if right.is(Role::Subscript) => {
                edits.push(Edit::new(EditKind::Operator, operator.range(), "+="))
            }
            // `== '.'` often has to take a second character too, which is `!=`
            // a third.
            "==" | "!=" if right.is(Role::Text) => {
                let opposite = if operator.text() == "==" { "!=" } else { "==" };
                let others = super::constant::other_characters(right).into_iter();
                edits.extend(others.map(|other| {
                    Edit::new(
                        EditKind::Operator,
                        operator.start()..right.end(),
                        format!("{opposite} {other}"),
                    )
                }));
            }
            _ => {}
        }
    }
    for unary in source
        .all(Role::Unary)
        .into_iter()
        .filter(|unary| unary.value().is_none())
    {
        edits.extend(
            unary
                .children()
                .first()
                .map(|operand| Edit::new(EditKind::Operator, unary.start()..operand.start(), "")),
        );
    }
    edits
}
