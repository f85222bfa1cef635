//! Parsing arithmetic.

use strum::VariantNames;
use winnow::Parser;
use winnow::combinator::opt;

use super::lexeme::{
    ELLIPSIS, Line, MINUS, Parsed, count_operand, expected, name, number, place, quoted, refuse,
    require_symbol, superscript, symbol,
};
use super::{Expression, Function, Name, Operator, Property};
use crate::error::Place;

type Spellings = [(Operator, &'static [&'static str])];

const ADDITIVE: &Spellings = &[(Operator::Add, &["+"]), (Operator::Subtract, MINUS)];

const MULTIPLICATIVE: &Spellings = &[
    (
        Operator::Multiply,
        &["*", "×", "·", "⋅", "∗", "\\times", "\\cdot"],
    ),
    (Operator::Divide, &["/"]),
    (Operator::Remainder, &["%"]),
];

pub(super) fn expression(line: &mut Line<'_>) -> Parsed<Expression> {
    let mut left = product(line)?;
    loop {
        let place = place(line);
        let Some(operator) = operator(line, ADDITIVE)? else {
            return Ok(left);
        };
        left = binary(place, operator, left, product(line)?);
    }
}

/// One or more expressions, with commas between them.
pub(super) fn list(line: &mut Line<'_>) -> Parsed<Vec<Expression>> {
    let mut all = vec![expression(line)?];
    while symbol(line, &[","])? {
        all.push(expression(line)?);
    }
    Ok(all)
}

fn product(line: &mut Line<'_>) -> Parsed<Expression> {
    let mut left = signed(line)?;
    loop {
        let place = place(line);
        let operator = match operator(line, MULTIPLICATIVE)? {
            Some(operator) => operator,
            None if is_factor_attached(line) => Operator::Multiply,
            None => return Ok(left),
        };
        left = binary(place, operator, left, signed(line)?);
    }
}

/// Whether a factor follows with no space before it, as in `2N` or `N(N-1)`.
fn is_factor_attached(line: &Line<'_>) -> bool {
    let mut whole = line.input;
    whole.reset_to_start();
    let follows_operand =
        whole[..place(line).0].ends_with(|c: char| c.is_alphanumeric() || c == ')');
    follows_operand && line.starts_with(|c: char| c.is_ascii_alphabetic() || c == '(')
}

fn operator(line: &mut Line<'_>, choices: &Spellings) -> Parsed<Option<Operator>> {
    for &(operator, spellings) in choices {
        if symbol(line, spellings)? {
            return Ok(Some(operator));
        }
    }
    Ok(None)
}

fn signed(line: &mut Line<'_>) -> Parsed<Expression> {
    count_operand(line)?;
    if symbol(line, MINUS)? {
        return Ok(Expression::Negate(signed(line)?.into()));
    }
    let base = operand(line)?;
    let place = place(line);
    let exponent = if symbol(line, &["^", "**"])? {
        signed(line)?
    } else if let Some(exponent) = opt(superscript).parse_next(line)? {
        Expression::Number(exponent)
    } else {
        return Ok(base);
    };
    Ok(binary(place, Operator::Power, base, exponent))
}

fn operand(line: &mut Line<'_>) -> Parsed<Expression> {
    let place = place(line);
    if let Some(number) = opt(number).parse_next(line)? {
        return Ok(Expression::Number(number));
    }
    if let Some(text) = opt(quoted).parse_next(line)? {
        return Ok(Expression::Quoted(place, text));
    }
    if let Some(name) = opt(name).parse_next(line)? {
        return name_or_call(line, name);
    }
    for (open, close) in [("(", ")"), ("{", "}")] {
        if symbol(line, &[open])? {
            return enclosed(line, close);
        }
    }
    if symbol(line, &["|"])? {
        return Ok(Expression::Bars(place, enclosed(line, "|")?.into()));
    }
    if symbol(line, ELLIPSIS)? {
        let message = "give the bounds of a list as in `1 <= A <= N`, and its order as in \
                       `sorted(A)` and `distinct(A)`";
        return refuse(place, message);
    }
    if symbol(line, &["\\sum", "∑"])? {
        return refuse(place, "write a sum as in `sum(N)`");
    }
    expected(line, "a number or a name")
}

fn enclosed(line: &mut Line<'_>, close: &str) -> Parsed<Expression> {
    let inner = expression(line)?;
    require_symbol(line, close)?;
    Ok(inner)
}

fn name_or_call(line: &mut Line<'_>, name: Name) -> Parsed<Expression> {
    if let Ok(function) = name.text.parse()
        && symbol(line, &["("])?
    {
        let arguments = list(line)?;
        require_symbol(line, ")")?;
        return Ok(Expression::Call(name.place, function, arguments));
    }
    // A short name before a bracket is a factor, and a long one is meant as a
    // function.
    if name.text.len() > 2 && line.starts_with('(') && is_factor_attached(line) {
        let message = format!(
            "there is no function {}; an expression may use {}, and these stand \
             on a line of their own: {}",
            name.text,
            Function::VARIANTS.join(", "),
            Property::VARIANTS.join(", ")
        );
        return refuse(name.place, message);
    }
    // `A[i]` is another way to write `A_i`.
    while symbol(line, &["[i]", "[j]", "[k]"])? {}
    Ok(Expression::Name(name))
}

fn binary(place: Place, operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::Binary(place, operator, [left, right].into())
}
