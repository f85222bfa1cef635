//! Sorting the lines of a spec into layout and constraints, and nesting the
//! layout by its indentation.

use std::collections::VecDeque;

use winnow::error::ErrMode;

use super::constraint::constraints;
use super::layout::{Header, LayoutLine, layout_line};
use super::lexeme::{self, Line, Parsed, is_at_end, line_at, refuse, space};
use super::{Alternative, Document, Item, Statement};
use crate::error::{Mistake, Place};
use crate::limits::{MOST_CONSTRAINTS, MOST_NESTING, MOST_SPEC_BYTES};

/// A tab counts as so many spaces.
const TAB_WIDTH: usize = 4;

struct Indented {
    width: usize,
    start: Place,
    line: LayoutLine,
}

pub(crate) fn parse(text: &str) -> Result<Document, Mistake> {
    document(text).map_err(|error| match error {
        ErrMode::Cut(mistake) | ErrMode::Backtrack(mistake) => mistake,
        ErrMode::Incomplete(_) => unreachable!("the stream is not partial"),
    })
}

fn document(text: &str) -> Parsed<Document> {
    if text.len() > MOST_SPEC_BYTES {
        let message = format!("a spec may have at most {} kB", MOST_SPEC_BYTES >> 10);
        return refuse(Place(0), message);
    }
    let mut document = Document::default();
    let mut layout = VecDeque::new();
    let mut is_past_layout = false;
    let mut offset = 0;
    for whole in text.split_inclusive('\n') {
        let mut line = line_at(text, offset..offset + whole.trim_end().len());
        offset += whole.len();
        space(&mut line)?;
        let start = lexeme::place(&line);
        if is_at_end(&mut line)? {
            is_past_layout |= whole.trim().is_empty() && !layout.is_empty();
            continue;
        }
        match layout_line(&mut line.clone()) {
            Ok(line) => layout.push_back(Indented {
                width: indentation(whole),
                start,
                line,
            }),
            Err(error) if !is_meant_as_constraint(&line, is_past_layout) => return Err(error),
            Err(_) => document.constraints.extend(constraints(&mut line)?),
        }
        if document.constraints.len() > MOST_CONSTRAINTS {
            let message = format!("a spec may have at most {MOST_CONSTRAINTS} constraints");
            return refuse(start, message);
        }
    }

    if layout.is_empty() {
        return refuse(
            Place(0),
            "expected the layout of the input, such as `N` and then `A[N]`",
        );
    }
    document.layout = block(&mut layout, 0)?;
    match layout.front() {
        Some(stray) => refuse(stray.start, "this line is indented less than the first"),
        None => Ok(document),
    }
}

/// `line` is not a well-formed line of the layout.
fn is_meant_as_constraint(line: &Line<'_>, is_past_layout: bool) -> bool {
    let code = line.split('#').next().unwrap_or_default();
    let has_header = code.starts_with("repeat ") || code.starts_with("one of");
    let has_sign = code.contains(['<', '>', '=', '≤', '≥', '(']) || code.contains(" in ");
    !has_header && (is_past_layout || has_sign)
}

fn indentation(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// Takes the lines that are indented as the first is, with their own blocks.
fn block(lines: &mut VecDeque<Indented>, depth: usize) -> Parsed<Vec<Statement>> {
    let width = lines[0].width;
    let mut statements = Vec::new();
    while let Some(next) = next_in_block(lines, width)? {
        statements.push(statement(next.line, width, lines, depth)?);
    }
    Ok(statements)
}

fn next_in_block(lines: &mut VecDeque<Indented>, width: usize) -> Parsed<Option<Indented>> {
    match lines.front() {
        Some(next) if next.width > width => refuse(
            next.start,
            "this line is not indented like any block above it",
        ),
        Some(next) if next.width == width => Ok(lines.pop_front()),
        _ => Ok(None),
    }
}

/// `line` is indented by `width`, and its block, if it has one, starts `lines`.
fn statement(
    mut line: LayoutLine,
    width: usize,
    lines: &mut VecDeque<Indented>,
    depth: usize,
) -> Parsed<Statement> {
    if line.headers.is_empty() {
        return Ok(Statement::Line(line.items));
    }
    let header = line.headers.remove(0);
    let is_inline = !line.headers.is_empty() || !line.items.is_empty();
    if !is_inline && lines.front().is_none_or(|next| next.width <= width) {
        return refuse(line.place, "expected indented lines below this one");
    }
    match header {
        Header::Repeat(place, _) if depth == MOST_NESTING => refuse(
            place,
            format!("`repeat` may nest at most {MOST_NESTING} deep"),
        ),
        Header::Repeat(place, repetition) => {
            let body = if is_inline {
                vec![statement(line, width, lines, depth + 1)?]
            } else {
                block(lines, depth + 1)?
            };
            Ok(Statement::Repeat(place, repetition, body))
        }
        Header::OneOf(_) if is_inline => refuse(
            line.place,
            "put each alternative on an indented line of its own",
        ),
        Header::OneOf(place) => Ok(Statement::OneOf(place, alternatives(lines)?)),
    }
}

fn alternatives(lines: &mut VecDeque<Indented>) -> Parsed<Vec<Alternative>> {
    let width = lines[0].width;
    let mut all: Vec<Alternative> = Vec::new();
    while let Some(Indented { start, line, .. }) = next_in_block(lines, width)? {
        let mut items = line.items.into_iter();
        let tag = match items.next() {
            Some(Item::Literal(tag)) if line.headers.is_empty() && !tag.is_empty() => tag,
            _ => {
                let message = "an alternative starts with its tag: a number, or a word in quotes";
                return refuse(start, message);
            }
        };
        if all.iter().any(|earlier| earlier.tag == tag) {
            return refuse(start, format!("two alternatives have the tag {tag}"));
        }
        all.push(Alternative {
            place: start,
            tag,
            items: items.collect(),
        });
    }
    Ok(all)
}
