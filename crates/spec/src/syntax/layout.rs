//! Parsing a line of the layout.

use winnow::Parser;
use winnow::combinator::{alt, opt};

use super::expression::expression;
use super::lexeme::{
    ELLIPSIS, Line, Parsed, bare_number, count_operand, expected, is_at_end, keyword, name, place,
    quoted, refuse, require_symbol, symbol,
};
use super::{Item, Repetition};
use crate::error::Place;

/// What stands before a colon.
pub(super) enum Header {
    Repeat(Place, Repetition),
    OneOf(Place),
}

pub(super) struct LayoutLine {
    /// The outermost first.
    pub headers: Vec<Header>,
    /// Where the items start.
    pub place: Place,
    /// With none, an indented block follows.
    pub items: Vec<Item>,
}

pub(super) fn layout_line(line: &mut Line<'_>) -> Parsed<LayoutLine> {
    let mut headers = Vec::new();
    while let Some(header) = header(line)? {
        require_symbol(line, ":")?;
        count_operand(line)?;
        headers.push(header);
    }
    let place = place(line);
    let mut items = Vec::new();
    while !is_at_end(line)? {
        count_operand(line)?;
        items.push(item(line)?);
    }
    Ok(LayoutLine {
        headers,
        place,
        items,
    })
}

fn header(line: &mut Line<'_>) -> Parsed<Option<Header>> {
    let place = place(line);
    if keyword(line, "one of")? {
        return Ok(Some(Header::OneOf(place)));
    }
    if !keyword(line, "repeat")? {
        return Ok(None);
    }
    let repetition = if !keyword(line, "until")? {
        Repetition::Times(expression(line)?)
    } else if keyword(line, "EOF")? {
        Repetition::UntilEnd
    } else {
        Repetition::UntilLine(sentinel(line)?)
    };
    Ok(Some(Header::Repeat(place, repetition)))
}

fn sentinel(line: &mut Line<'_>) -> Parsed<Vec<String>> {
    let mut tokens = Vec::new();
    while let Some(token) = literal(line)? {
        tokens.push(token);
    }
    if tokens.is_empty() {
        return expected(line, "`EOF`, or the last line, such as `0 0` or `\"END\"`");
    }
    Ok(tokens)
}

fn literal(line: &mut Line<'_>) -> Parsed<Option<String>> {
    let place = place(line);
    match opt(alt((bare_number, quoted))).parse_next(line)? {
        Some(text) if text.contains(char::is_whitespace) => refuse(
            place,
            "quotes hold one token; put each word in quotes of its own",
        ),
        other => Ok(other),
    }
}

fn item(line: &mut Line<'_>) -> Parsed<Item> {
    if let Some(text) = literal(line)? {
        return Ok(Item::Literal(text));
    }
    let start = place(line);
    if symbol(line, ELLIPSIS)? || symbol(line, &[":"])? {
        let message = "write a row of values as in `A[N]`, and a run of lines as in \
                       `repeat N: X Y`";
        return refuse(start, message);
    }
    let Some(name) = opt(name.verify(|name| name.text != "in")).parse_next(line)? else {
        return expected(line, "a name, a number or a word in quotes");
    };
    if !symbol(line, &["["])? {
        return Ok(Item::Value(name));
    }
    if symbol(line, &["]"])? {
        return Ok(Item::Array(name, None));
    }
    let length = expression(line)?;
    require_symbol(line, "]")?;
    if line.starts_with('[') {
        return refuse(place(line), "write a matrix as in `repeat H: A[W]`");
    }
    Ok(Item::Array(name, Some(length)))
}
