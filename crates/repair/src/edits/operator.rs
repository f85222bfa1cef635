//! Replacing an operator or the order of its operands, and dropping a negation or one
//! side of a condition.

use super::character::Characters;
use crate::dialect::Dialect;
use crate::edit::EditKind::{Bound, Constant, Operator, Queue, Statement};
use crate::edit::{Edit, EditKind};
use crate::source::ParsedSource;
use crate::syntax::{Node, Operation, Role};

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let characters = Characters::collect(source);
    let mut edits = Vec::new();
    for operation in source.nodes().into_iter().flat_map(Node::operations) {
        let operator = operation.operator;
        for &(kind, other) in alternatives(operator.text()) {
            edits.push(Edit::replace(kind, operator.range(), other));
        }
        match operator.text() {
            "&&" | "||" | "and" | "or" => edits.extend(drop_either_side(operation)),
            "+" => edits.extend(sum_to_product(operation)),
            "-" => edits.extend(reverse_difference(operation)),
            "=" => edits.extend(mistyped_assignment(operation)),
            "==" => edits.extend(invert_test(&characters, operation, "!=")),
            "!=" => edits.extend(invert_test(&characters, operation, "==")),
            _ => {}
        }
        edits.extend(regroup(operation));
    }
    let unary_expressions = source.find_all(Role::Unary);
    edits.extend(unary_expressions.into_iter().filter_map(drop_unary));
    let statements = source.find_all(Role::Statement);
    edits.extend(statements.into_iter().filter_map(step_by_two));
    edits
}

/// The operators to try in place of `operator`, whatever its operands are.
fn alternatives(operator: &str) -> &'static [(EditKind, &'static str)] {
    match operator {
        "<" => &[(Bound, "<="), (Operator, ">")],
        "<=" => &[(Bound, "<"), (Operator, ">=")],
        ">" => &[(Bound, ">="), (Operator, "<")],
        ">=" => &[(Bound, ">"), (Operator, "<=")],
        "==" => &[(Operator, "!="), (Operator, ">="), (Operator, "<=")],
        "!=" => &[(Operator, "=="), (Operator, ">"), (Operator, "<")],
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

fn drop_either_side(Operation { left, right, .. }: Operation<'_>) -> [Edit; 2] {
    [
        Edit::delete(Statement, left.end()..right.end()),
        Edit::delete(Statement, left.start()..right.start()),
    ]
}

/// Turns `2 * a == b` into `2 * (a == b)`, and `a & 1 == b` into `(a & 1) == b`.
fn regroup(operation: Operation<'_>) -> Option<Edit> {
    let Operation { left, right, .. } = operation;
    let grouped = match operation.operator.text() {
        "==" | "!=" if matches!(left.operator(), Some("*" | "+" | "-")) => {
            left.operation()?.right.start()..right.end()
        }
        "&" | "|" | "^" if matches!(right.operator(), Some("==" | "!=")) => {
            left.start()..right.operation()?.left.end()
        }
        _ => return None,
    };
    let text = format!("({})", &left.file_text()[grouped.clone()]);
    Some(Edit::replace(Operator, grouped, text))
}

/// Turns `a - b` into `b - a`. Where a comparator returns that, it reverses an order.
fn reverse_difference(Operation { left, right, .. }: Operation<'_>) -> Option<Edit> {
    if left.is_integer() || right.is_integer() || left.is(Role::Binary) {
        return None;
    }
    let function = left.enclosing(Role::Function);
    let is_comparator = function.is_some_and(|function| {
        let name = function.field("name").map(Node::text);
        function.dialect() == Dialect::Java && name.is_none_or(|name| name.starts_with("compare"))
    });
    let kind = if is_comparator { Queue } else { Operator };
    let operator = &left.file_text()[left.end()..right.start()];
    let text = [right.text(), operator, left.text()].concat();
    Some(Edit::replace(kind, left.start()..right.end(), text))
}

/// Turns `x--;` into `x -= 2;`, and `x++;` into `x += 2;`.
fn step_by_two(statement: Node<'_>) -> Option<Edit> {
    let update = statement.first_child()?;
    if update.kind() != "update_expression" {
        return None;
    }
    let sign = if update.text().contains("--") {
        '-'
    } else {
        '+'
    };
    let text = format!("{} {sign}= 2", update.first_child()?.text());
    Some(Edit::replace(Constant, update.range(), text))
}

/// Turns `h + w` into `h * w`.
fn sum_to_product(sum: Operation<'_>) -> Option<Edit> {
    let Operation { left, right, .. } = sum;
    if left.is_integer() || right.is_integer() || left.is(Role::Subscript) {
        return None;
    }
    Some(Edit::replace(Operator, sum.operator.range(), "*"))
}

/// Turns `=` into the `==`, `-=` or `+=` that its surroundings suggest.
fn mistyped_assignment(assignment: Operation<'_>) -> Option<Edit> {
    let Operation {
        left,
        operator,
        right,
    } = assignment;
    if left.parent().is_some_and(is_used_as_value) {
        Some(Edit::replace(Operator, operator.range(), "=="))
    } else if right.text().starts_with('-') {
        let end_of_sign = right.start() + "-".len();
        Some(Edit::replace(
            Operator,
            operator.start()..end_of_sign,
            "-= ",
        ))
    } else if right.is(Role::Subscript) {
        Some(Edit::replace(Operator, operator.range(), "+="))
    } else {
        None
    }
}

fn is_used_as_value(assignment: Node<'_>) -> bool {
    let context = assignment.parent().map(Node::role);
    matches!(context, Some(Role::Parentheses | Role::Binary))
}

/// Turns `== 'a'` into `!= 'c'`, or the reverse. A test for one character often
/// has to accept a second, which is the same as rejecting a third.
fn invert_test(characters: &Characters<'_>, test: Operation<'_>, opposite: &str) -> Vec<Edit> {
    if !test.right.is(Role::Text) {
        return Vec::new();
    }
    let range = test.operator.start()..test.right.end();
    characters
        .alternatives(test.right)
        .into_iter()
        .map(|other| format!("{opposite} {other}"))
        .map(|text| Edit::replace(Operator, range.clone(), text))
        .collect()
}

/// Drops a unary operator, unless it is the sign of a number.
fn drop_unary(expression: Node<'_>) -> Option<Edit> {
    if expression.is_integer() {
        return None;
    }
    let operand = expression.first_child()?;
    Some(Edit::delete(Operator, expression.start()..operand.start()))
}
