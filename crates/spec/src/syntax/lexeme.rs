//! The smallest pieces of a line, in the spellings that statements use.
//!
//! Each parser here also takes the white space after its piece.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, eof, not, opt, peek, preceded, repeat, terminated};
use winnow::error::{ErrMode, ParserError};
use winnow::stream::{LocatingSlice, Location, Stateful, Stream};
use winnow::token::{any, one_of, rest, take_till, take_while};
use winnow::{ModalResult, Parser};

use super::{Comparison, Name};
use crate::decimal::{Decimal, power_of_ten};
use crate::error::{Mistake, Place};
use crate::limits::{MOST_DECIMALS, MOST_OPERANDS};

/// What is left of one line. The state counts the operands so far.
pub(super) type Line<'a> = Stateful<LocatingSlice<&'a str>, usize>;

pub(super) type Parsed<T> = ModalResult<T, Mistake>;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Longer spellings come before their prefixes.
const COMPARISONS: [(Comparison, &[&str]); 6] = [
    (
        Comparison::AtMost,
        &["<=", "≤", "≦", "⩽", "\\leqslant", "\\leqq", "\\leq", "\\le"],
    ),
    (
        Comparison::AtLeast,
        &[">=", "≥", "≧", "⩾", "\\geqslant", "\\geqq", "\\geq", "\\ge"],
    ),
    (Comparison::Unequal, &["!=", "≠", "\\neq", "\\ne"]),
    (Comparison::Equal, &["==", "="]),
    (Comparison::Less, &["<", "\\lt"]),
    (Comparison::Greater, &[">", "\\gt"]),
];

pub(super) const ELLIPSIS: &[&str] = &[
    "...", "…", "⋯", "⋮", "\\dots", "\\ldots", "\\cdots", "\\vdots",
];

pub(super) const MINUS: &[&str] = &["-", "−", "–"];

impl ParserError<Line<'_>> for Mistake {
    type Inner = Self;

    /// Only a parser that backtracks gives this, so it is never shown.
    fn from_input(line: &Line<'_>) -> Self {
        Self::new(place(line), String::new())
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// The line of `text` that has this `range` of bytes.
pub(super) fn line_at(text: &str, range: std::ops::Range<usize>) -> Line<'_> {
    let mut input = LocatingSlice::new(&text[..range.end]);
    input.next_slice(range.start);
    Line { input, state: 0 }
}

pub(super) fn place(line: &Line<'_>) -> Place {
    Place(line.current_token_start())
}

/// An error from which there is no backtracking.
pub(super) fn refuse<T>(place: Place, message: impl Into<String>) -> Parsed<T> {
    Err(ErrMode::Cut(Mistake::new(place, message)))
}

pub(super) fn expected<T>(line: &Line<'_>, what: &str) -> Parsed<T> {
    const SHOWN: usize = 20;
    let found = match line.split_whitespace().next() {
        Some(word) if !word.starts_with('#') => {
            format!("`{}`", word.chars().take(SHOWN).collect::<String>())
        }
        _ => "the end of the line".into(),
    };
    refuse(place(line), format!("expected {what}, but found {found}"))
}

pub(super) fn require<T>(
    line: &mut Line<'_>,
    parser: fn(&mut Line<'_>) -> Parsed<T>,
    what: &str,
) -> Parsed<T> {
    match opt(parser).parse_next(line)? {
        Some(found) => Ok(found),
        None => expected(line, what),
    }
}

pub(super) fn count_operand(line: &mut Line<'_>) -> Parsed<()> {
    line.state += 1;
    if line.state > MOST_OPERANDS {
        let message = format!("a line may have at most {MOST_OPERANDS} numbers and names");
        return refuse(place(line), message);
    }
    Ok(())
}

/// TeX's dollar signs and spacing count as white space.
pub(super) fn space(line: &mut Line<'_>) -> Parsed<()> {
    let blank = one_of(|c: char| c.is_whitespace() || matches!(c, '$' | '\u{200b}'));
    let tex = ('\\', one_of([',', ';', ' ']));
    repeat(0.., alt((blank.void(), tex.void()))).parse_next(line)
}

/// Takes the first of `spellings` that comes next, and says whether one did.
pub(super) fn symbol(line: &mut Line<'_>, spellings: &[&str]) -> Parsed<bool> {
    let Some(found) = spellings.iter().find(|each| line.starts_with(**each)) else {
        return Ok(false);
    };
    line.next_slice(found.len());
    space(line)?;
    Ok(true)
}

pub(super) fn require_symbol(line: &mut Line<'_>, spelling: &str) -> Parsed<()> {
    if symbol(line, &[spelling])? {
        return Ok(());
    }
    expected(line, &format!("`{spelling}`"))
}

/// Takes `word` if it comes next as a whole word, and says whether it did.
pub(super) fn keyword(line: &mut Line<'_>, word: &str) -> Parsed<bool> {
    let whole = (word, not(one_of(is_in_name)), space);
    Ok(opt(whole).parse_next(line)?.is_some())
}

/// The end of the line, with any comment.
pub(super) fn end(line: &mut Line<'_>) -> Parsed<()> {
    alt((eof.void(), ('#', rest).void())).parse_next(line)
}

pub(super) fn is_at_end(line: &mut Line<'_>) -> Parsed<bool> {
    Ok(opt(end).parse_next(line)?.is_some())
}

pub(super) fn comparison(line: &mut Line<'_>) -> Parsed<Option<Comparison>> {
    for (comparison, spellings) in COMPARISONS {
        if symbol(line, spellings)? {
            return Ok(Some(comparison));
        }
    }
    Ok(None)
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || ('Α'..='ω').contains(&c)
}

/// A subscript that only says "each", as in `A_i`, is dropped. Any other is a
/// part of the name, as in `x_1`.
pub(super) fn name(line: &mut Line<'_>) -> Parsed<Name> {
    let place = place(line);
    peek(one_of(|c: char| is_in_name(c) && c.is_alphabetic())).parse_next(line)?;
    let mut text = take_while(1.., is_in_name).parse_next(line)?.to_owned();
    if text.ends_with('_') {
        let braced = delimited('{', take_till(1.., '}'), '}');
        text += opt(braced).parse_next(line)?.unwrap_or_default();
    }
    take_while(0.., ['ᵢ', 'ⱼ', 'ₖ']).parse_next(line)?;
    space(line)?;

    if let Some((stem, subscript)) = text.rsplit_once('_') {
        if !subscript.is_empty() && subscript.chars().all(|c| "ijk, ".contains(c)) {
            text.truncate(stem.len());
        } else if subscript.is_empty() || !subscript.chars().all(is_in_name) {
            let message = format!(
                "a constraint holds for each {stem} alone; to compare \
                 neighbours, write sorted({stem}) and distinct({stem})"
            );
            return refuse(place, message);
        }
    }
    Ok(Name { text, place })
}

pub(super) fn quoted(line: &mut Line<'_>) -> Parsed<String> {
    one_of(['"', '“']).parse_next(line)?;
    let letter = alt((preceded('\\', any), one_of(|c| !matches!(c, '"' | '”'))));
    let text = repeat(0.., letter).parse_next(line)?;
    if !symbol(line, &["\"", "”"])? {
        return expected(line, "a closing `\"`");
    }
    Ok(text)
}

/// A number that stands for itself in a layout.
pub(super) fn bare_number(line: &mut Line<'_>) -> Parsed<String> {
    let number = (
        opt('-'),
        digit1,
        opt(('.', digit1)),
        not(one_of(is_in_name)),
    );
    let text = terminated(number.take(), space).parse_next(line)?;
    Ok(text.into())
}

/// As in `200000`, `200,000`, `200 000`, `2e5` and `0.50`.
pub(super) fn number(line: &mut Line<'_>) -> Parsed<Decimal> {
    let place = place(line);
    let separator = alt((
        ",", "_", " ", "\u{a0}", "\u{2009}", "\u{202f}", "\\,", "{,}",
    ));
    let thousands = (separator, digit1.verify(|digits: &str| digits.len() == 3));
    let whole = (digit1, repeat(0.., thousands).map(|()| ()))
        .take()
        .parse_next(line)?;
    let fraction = opt(preceded('.', digit1))
        .parse_next(line)?
        .unwrap_or_default();
    let signed = (opt(one_of(['+', '-'])), digit1).take();
    let exponent = opt(preceded(one_of(['e', 'E']), signed)).parse_next(line)?;
    space(line)?;

    let digits = whole.chars().chain(fraction.chars());
    let digits: String = digits.filter(char::is_ascii_digit).collect();
    match scientific(&digits, fraction.len(), exponent.unwrap_or("0")) {
        Some(number) => Ok(number),
        None => refuse(place, "this number has too many digits"),
    }
}

fn scientific(digits: &str, decimals: usize, exponent: &str) -> Option<Decimal> {
    const LARGEST: i128 = 10_i128.pow(30);
    let units: i128 = digits.parse().ok()?;
    let shift = i64::from(exponent.parse::<i16>().ok()?) - decimals as i64;
    let number = Decimal {
        units: units.checked_mul(power_of_ten(shift.max(0) as u32))?,
        decimals: (-shift).max(0) as u32,
    };
    (number.units <= LARGEST && number.decimals <= MOST_DECIMALS).then_some(number)
}

/// An exponent such as the `⁹` of `10⁹`.
pub(super) fn superscript(line: &mut Line<'_>) -> Parsed<Decimal> {
    let is_negative = opt('⁻').parse_next(line)?.is_some();
    let digits = terminated(take_while(1..=2, SUPERSCRIPTS), space).parse_next(line)?;
    let mut value = 0;
    for digit in digits.chars() {
        let index = SUPERSCRIPTS.iter().position(|&each| each == digit);
        value = value * 10 + index.unwrap_or_default() as i128;
    }
    Ok(Decimal::whole(if is_negative { -value } else { value }))
}
