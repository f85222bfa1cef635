//! Telling a line's data from the text that people put around it.

use std::ops::Range;

use crate::Cell;
use crate::symbols::PRISONER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Number,
    Row,
    /// Mostly cells, so likelier a row with a typo in it than a note.
    BrokenRow,
    Other,
}

/// A line's parts, as ranges of its bytes.
#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    /// Words that must all be numbers or rows.
    pub data: Range<usize>,
    /// What follows the data, or the whole line if it has none.
    pub note: Range<usize>,
    /// A word of `note` that looks like a row with a prisoner. Skipping it
    /// could drop a case.
    pub row_in_note: Option<Range<usize>>,
}

/// White space, and the invisible marks that editors and web pages leave: zero
/// widths, a BOM, Ctrl-Z.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
}

pub(super) fn is_cell(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| Cell::from_symbol(byte).is_some())
}

pub(super) fn is_fence(text: &str) -> bool {
    text.starts_with("```") || text.starts_with("~~~")
}

/// The first word of `line[within]`.
pub(super) fn first_word(line: &str, within: Range<usize>) -> Option<Range<usize>> {
    let start = within.start + line[within.clone()].find(|character| !is_blank(character))?;
    Some(
        start
            ..line[start..within.end]
                .find(is_blank)
                .map_or(within.end, |length| start + length),
    )
}

fn words(line: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(first_word(line, within.clone()), move |last| {
        first_word(line, last.end..within.end)
    })
}

/// Words without the undecodable bytes at their ends, which may have been white
/// space in a legacy encoding.
fn decodable_words(line: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    words(line, within).map(|word| {
        let rest = line[word.clone()].trim_start_matches(char::REPLACEMENT_CHARACTER);
        let start = word.end - rest.len();
        start..start + rest.trim_end_matches(char::REPLACEMENT_CHARACTER).len()
    })
}

pub(super) fn rows_in(line: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    decodable_words(line, within).filter(|word| classify(&line[word.clone()]) == Word::Row)
}

pub(super) fn classify(word: &str) -> Word {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Word::Number;
    }
    let cells = word
        .bytes()
        .filter(|&byte| Cell::from_symbol(byte).is_some())
        .count();
    if cells == word.len() {
        return Word::Row;
    }
    let bold = word
        .strip_prefix("**")
        .and_then(|rest| rest.strip_suffix("**"));
    let is_bold_title =
        bold.is_some_and(|title| title.chars().count() > 1 && !title.contains(is_cell));
    if 2 * cells > word.chars().count() && !is_bold_title {
        Word::BrokenRow
    } else {
        Word::Other
    }
}

/// Splits `line`. While `in_map`, a line that starts like a row is one,
/// whatever follows.
pub(super) fn split(line: &str, in_map: bool) -> Parts {
    let body = unquoted(line);
    let comment = line[body.clone()]
        .find("//")
        .map_or(body.end, |offset| body.start + offset);
    let mut data = body.start..body.start;
    let mut has_rows = false;
    for word in words(line, body.start..comment) {
        let kind = classify(&line[word.clone()]);
        if kind == Word::Other {
            // Numbers before text are part of it ("2 cases"), and so is a
            // bullet or a heading's mark.
            if !has_rows || (!in_map && is_decoration(&line[data.clone()])) {
                data.end = data.start;
            }
            break;
        }
        has_rows |= kind != Word::Number;
        data.end = word.end;
    }
    let note = first_word(line, data.end..body.end).map_or(body.end, |word| word.start)..body.end;
    let prose = note.start..if data.is_empty() || !line[note.clone()].starts_with("//") {
        note.end
    } else {
        note.start
    };
    let row_in_note = decodable_words(line, prose).find(|word| {
        let word = &line[word.clone()];
        word.len() > 2 && word.as_bytes().contains(&PRISONER) && classify(word) != Word::Other
    });
    Parts {
        data,
        note,
        row_in_note,
    }
}

/// The line without white space at its ends, and without the marks of a comment
/// or a quotation.
fn unquoted(line: &str) -> Range<usize> {
    let whole = line.trim_end_matches(is_blank);
    let closed = whole
        .strip_suffix("*/")
        .filter(|rest| rest.is_empty() || rest.ends_with(is_blank));
    let whole = closed.map_or(whole, |rest| rest.trim_end_matches(is_blank));
    let mut rest = whole;
    loop {
        rest = rest.trim_start_matches(is_blank);
        rest = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.trim_start_matches('/'),
            [b'>', ..] => &rest[1..],
            [b'#' | b'*', b' ' | b'\t', ..] if starts_with_data(&rest[1..]) => &rest[1..],
            [b'/', b'*', after @ ..] if after.first().is_none_or(|&byte| !is_cell(byte.into())) => {
                &rest[2..]
            }
            _ => return whole.len() - rest.len()..whole.len(),
        };
    }
}

/// Whether a `#` or `*` in front of `text` marks a comment. Before a lone cell
/// or a remark, it is a cell itself.
fn starts_with_data(text: &str) -> bool {
    first_word(text, 0..text.len()).is_some_and(|word| match classify(&text[word.clone()]) {
        Word::Number => true,
        Word::Row | Word::BrokenRow => word.len() > 1,
        Word::Other => false,
    })
}

/// One character, repeated: `#`, `*`, `...` or `*****` in front of a title.
fn is_decoration(text: &str) -> bool {
    let mark =
        text.trim_end_matches(|character: char| is_blank(character) || character.is_ascii_digit());
    mark.bytes().all(|byte| Some(byte) == mark.bytes().next())
}
