//! Giving numbers a wider type, so that they neither overflow nor lose digits.

mod c;
mod java;

use crate::dialect::Dialect;
use crate::edit::{Edit, EditKind, Piece, Replacement};
use crate::source::ParsedSource;
use crate::syntax::{Node, Operation, Role};

/// Widens every integer that can be widened. Each declaration is a piece.
pub(super) fn all_integers(source: &ParsedSource) -> Edit {
    let pieces = match source.dialect() {
        Dialect::C => c::integer_pieces(source),
        Dialect::Java => java::integer_pieces(source),
        Dialect::Python => Vec::new(),
    };
    Edit::from_pieces(EditKind::Width, pieces)
}

/// The same for real numbers. Python has one type of those, so there it keeps to
/// integers where it can.
pub(super) fn all_reals(source: &ParsedSource) -> Edit {
    let pieces = match source.dialect() {
        Dialect::C => c::real_pieces(source),
        Dialect::Java => java::real_pieces(source),
        Dialect::Python => {
            let calls = source.find_all(Role::Call).into_iter();
            calls.filter_map(exact_division).collect()
        }
    };
    Edit::from_pieces(EditKind::Precision, pieces)
}

/// Edits that each compute one product or one shift in 64 bits.
pub(super) fn single_operations(source: &ParsedSource) -> Vec<Edit> {
    let prefix = match source.dialect() {
        Dialect::C => "(long long)",
        Dialect::Java => "(long) ",
        Dialect::Python => return Vec::new(),
    };
    let mut edits = Vec::new();
    for expression in source.find_all(Role::Binary) {
        if let Some(Operation { left, operator, .. }) = expression.operation()
            && (operator.text() == "*" || (operator.text() == "<<" && left.is_integer()))
            && !left.is(Role::Binary)
            && expression.is_inside(Role::Function)
            && !expression.is_inside(Role::Subscript)
            && !expression.is_inside(Role::Dimension)
        {
            edits.push(Edit::replace(
                EditKind::Width,
                left.range(),
                format!("{prefix}{}", left.text()),
            ));
        }
    }
    edits
}

/// Turns Python's `int(a / b)`, `floor(a / b)` and `ceil(a / b)` into divisions of
/// integers.
fn exact_division(call: Node<'_>) -> Option<Piece> {
    let [quotient] = call.arguments()?[..] else {
        return None;
    };
    let division = quotient
        .operation()
        .filter(|each| each.operator.text() == "/")?;
    let dividend = division.left.text();
    let divisor = division.right.text();
    let exact = match call.called_name()? {
        "int" | "floor" => format!("({dividend} // {divisor})"),
        "ceil" => format!("(-(-({dividend}) // {divisor}))"),
        _ => return None,
    };
    let replacement = Replacement::new(call.range(), exact);
    Some(Piece::new(EditKind::Precision, [replacement]))
}

/// The variables, members, functions or aliases that `owner` declares.
fn declared_names(owner: Node<'_>) -> Vec<&str> {
    let declarators = match owner.field("name") {
        Some(name) => vec![name],
        None if owner.is(Role::Function) => Vec::from_iter(owner.field("declarator")),
        None => owner.declarators(),
    };
    let names = declarators
        .into_iter()
        .filter(|each| each.kind() != "modifiers");
    names
        .map(|each| each.first_name().unwrap_or(each).text())
        .collect()
}
