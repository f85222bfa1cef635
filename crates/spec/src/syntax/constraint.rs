//! Parsing a line of constraints.

use std::collections::BTreeSet;

use winnow::Parser;
use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, opt, peek, preceded, repeat, terminated};
use winnow::token::{any, none_of, take_till};

use super::expression::list;
use super::lexeme::{
    Line, Parsed, comparison, expected, is_at_end, keyword, name, place, quoted, refuse, require,
    require_symbol, space, symbol,
};
use super::{Claim, Comparison, Constraint, Expression, Name, Property};
use crate::error::Place;

pub(super) fn constraints(line: &mut Line<'_>) -> Parsed<Vec<Constraint>> {
    symbol(line, &["•", "・", "*"])?;
    let place = place(line);
    if line.starts_with("- ") {
        let message = "this could be a bullet or a minus sign; remove it, or the space after it";
        return refuse(place, message);
    }
    let claims = match opt(property).parse_next(line)? {
        Some(property) => vec![property],
        None => chains_or_set(line)?,
    };
    opt(index_range).parse_next(line)?;
    symbol(line, &[".", ";"])?;
    if !is_at_end(line)? {
        return expected(line, "the end of the constraint");
    }
    Ok(claims
        .into_iter()
        .map(|claim| Constraint { place, claim })
        .collect())
}

fn property(line: &mut Line<'_>) -> Parsed<Claim> {
    let known = name.verify_map(|name| name.text.parse::<Property>().ok());
    let property = terminated(known, ('(', space)).parse_next(line)?;
    let arguments = list(line)?;
    require_symbol(line, ")")?;
    Ok(Claim::Property(property, arguments))
}

/// The `(1 ≤ i ≤ N)` after a constraint, which says no more than "each".
fn index_range(line: &mut Line<'_>) -> Parsed<()> {
    let start = place(line);
    ('(', space).parse_next(line)?;
    let names_an_index = take_till(1.., ')').verify(|text: &str| words_in(text).any(is_index));
    let text = terminated(names_an_index, (')', space)).parse_next(line)?;
    if words_in(text).find(|word| !is_index(word)) == Some("1") {
        return Ok(());
    }
    let message = "a constraint holds for a whole list, whose rows i numbers from 1, so remove this \
                   range. The parents of the vertices from 2 to N are `P[N-1]` with `1 <= P <= i`";
    refuse(start, message)
}

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty())
}

fn is_index(word: &str) -> bool {
    matches!(word, "i" | "j" | "k")
}

fn chains_or_set(line: &mut Line<'_>) -> Parsed<Vec<Claim>> {
    let start = place(line);
    let mut lists = vec![list(line)?];
    if keyword(line, "in")? || symbol(line, &["∈", "\\in"])? {
        return Ok(vec![set(line, names(lists.remove(0), start)?)?]);
    }
    let mut comparisons = Vec::new();
    while let Some(comparison) = comparison(line)? {
        comparisons.push(comparison);
        lists.push(list(line)?);
    }
    if comparisons.is_empty() {
        return expected(
            line,
            "a comparison such as `<=`, or `in` (a spec has no prose)",
        );
    }
    Ok(separate_chains(lists, comparisons))
}

/// In `1 <= N <= 9, 1 <= M <= 9`, the comma ends a chain. In `1 <= N, M <= 9`
/// it does not.
fn separate_chains(lists: Vec<Vec<Expression>>, comparisons: Vec<Comparison>) -> Vec<Claim> {
    let ends: Vec<bool> = (0..lists.len())
        .map(|index| ends_a_chain(&lists, index))
        .collect();
    let mut comparisons = comparisons.into_iter();
    let mut claims = Vec::new();
    let mut chain = Vec::new();
    for (mut list, is_end) in lists.into_iter().zip(ends) {
        if is_end {
            let links = comparisons.by_ref().take(chain.len()).collect();
            chain.push(vec![list.remove(0)]);
            claims.push(Claim::Chain(std::mem::take(&mut chain), links));
        }
        chain.push(list);
    }
    claims.push(Claim::Chain(chain, comparisons.collect()));
    claims
}

/// Inside one chain, a list has no constant, and no operand that another list
/// has.
fn ends_a_chain(lists: &[Vec<Expression>], index: usize) -> bool {
    let list = &lists[index];
    if index == 0 || index + 1 == lists.len() || list.len() == 1 {
        return false;
    }
    let others = lists[..index].iter().chain([&lists[index + 1]]).flatten();
    let others: Vec<String> = others.map(Expression::to_string).collect();
    list.iter()
        .any(|operand| operand.names().is_empty() || others.contains(&operand.to_string()))
}

fn names(operands: Vec<Expression>, place: Place) -> Parsed<Vec<Name>> {
    let each = operands.into_iter().map(|operand| match operand {
        Expression::Name(name) => Ok(name),
        other => refuse(
            place,
            format!("expected a name before `in`, but found `{other}`"),
        ),
    });
    each.collect()
}

fn set(line: &mut Line<'_>, names: Vec<Name>) -> Parsed<Claim> {
    if line.starts_with('[') {
        return Ok(Claim::Alphabet(names, alphabet(line)?));
    }
    if opt((opt('\\'), '{', space0)).parse_next(line)?.is_some() {
        return Ok(Claim::Words(names, words(line)?));
    }
    expected(
        line,
        "an alphabet such as `[a-z]`, or words such as `{yes no}`",
    )
}

fn alphabet(line: &mut Line<'_>) -> Parsed<Vec<u8>> {
    let start = place(line);
    let interval = ('[', opt('-'), digit1, ',', space, opt('-'), digit1);
    if opt(peek(interval)).parse_next(line)?.is_some() {
        let message = "square brackets hold the letters of a string; write a range of \
                       numbers as in `1 <= X <= 9`";
        return refuse(start, message);
    }
    '['.parse_next(line)?;
    let mut letters = BTreeSet::new();
    while letters.is_empty() || !line.starts_with(']') {
        let place = place(line);
        let first = require(line, letter, "a visible ASCII character, or `]` after one")?;
        let last = opt(preceded('-', letter))
            .parse_next(line)?
            .unwrap_or(first);
        if last < first {
            return refuse(place, "this range of letters runs backwards");
        }
        letters.extend(first..=last);
    }
    require_symbol(line, "]")?;
    Ok(letters.into_iter().collect())
}

fn letter(line: &mut Line<'_>) -> Parsed<u8> {
    let written = alt((preceded('\\', any), none_of(']')));
    let letter = written.verify(char::is_ascii_graphic).parse_next(line)?;
    Ok(letter as u8)
}

fn words(line: &mut Line<'_>) -> Parsed<Vec<String>> {
    let mut words = Vec::new();
    while words.is_empty() || !symbol(line, &["}", "\\}"])? {
        let place = place(line);
        let word = require(line, word, "a word, or `}` after one")?;
        if word.is_empty() || word.contains(char::is_whitespace) {
            return refuse(place, "a word is one token, with no space in it");
        }
        if matches!(word.as_str(), "..." | "…") {
            return refuse(
                place,
                "list every word, or write a range as in `1 <= X <= 9`",
            );
        }
        if matches!(word.as_bytes(), [first, b'-', last] if first.is_ascii_alphanumeric() && first < last)
        {
            return refuse(
                place,
                format!("braces list whole words; an alphabet is written `[{word}]`"),
            );
        }
        words.push(word);
        (space0, opt(','), space0).parse_next(line)?;
    }
    Ok(words)
}

fn word(line: &mut Line<'_>) -> Parsed<String> {
    let bare = repeat(
        1..,
        none_of(|c: char| c.is_whitespace() || ",}\\".contains(c)),
    );
    alt((quoted, bare)).parse_next(line)
}
