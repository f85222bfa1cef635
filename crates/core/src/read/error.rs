//! What the reader says about input that it refuses or skips.

use std::ops::Range;
use std::{fmt, io};

use crate::Map;

/// Characters of a line that are kept on each side of the place of interest.
const CONTEXT: usize = 120;

/// An error that does not know its case yet.
pub(super) type Located = (ReadErrorKind, Place);

/// A place in the input, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: u64,
    column: usize,
    excerpt: String,
    span: Range<usize>,
}

impl Place {
    /// The place of the bytes `span` in `text`, which is line number `line`.
    pub(crate) fn new(line: u64, text: &str, span: Range<usize>) -> Self {
        Self::at_column(line, text[..span.start].chars().count() + 1, text, span)
    }

    /// For a caller who has counted the characters before `span`. It takes
    /// constant time, however long the line.
    pub(super) fn at_column(line: u64, column: usize, text: &str, span: Range<usize>) -> Self {
        let before = &text[..span.start];
        let inside = &text[span.clone()];
        let after = &text[span.end..];
        let shown = before
            .char_indices()
            .nth_back(CONTEXT - 1)
            .map_or(0, |(offset, _)| offset);
        let mut excerpt = String::from(if shown > 0 { "…" } else { "" });
        excerpt.extend(before[shown..].chars().map(printable));
        let start = excerpt.len();
        excerpt.push_str(&clipped(inside));
        let span = start..excerpt.len();
        excerpt.push_str(&clipped(after));
        Self {
            line,
            column,
            excerpt,
            span,
        }
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, shortened if it is long, and with no control characters.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The bytes of [`Self::excerpt`] at fault. Both ends lie between
    /// characters.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Input goes back to a terminal in messages, where a control character would
/// be a command.
fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

pub(super) fn clipped(text: &str) -> String {
    let mut characters = text.chars().map(printable);
    let mut kept: String = characters.by_ref().take(CONTEXT).collect();
    kept.extend(characters.next().map(|_| '…'));
    kept
}

/// Text that the reader skipped because it is no part of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// The line, from 1.
    pub line: u64,
    /// The text, shortened if it is long, and with no control characters.
    pub text: String,
    /// How many further pieces of text were skipped straight after this one,
    /// but not kept.
    pub more: u64,
}

/// Input that is broken or could be read in more than one way.
#[derive(Debug)]
pub struct ReadError(Box<(ReadErrorKind, Place, u64)>);

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, place: Place, case: u64) -> Self {
        Self(Box::new((kind, place, case)))
    }

    /// The cause.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.0.0
    }

    /// Where it shows.
    pub fn place(&self) -> &Place {
        &self.0.1
    }

    /// The case being read, from 1.
    pub fn case(&self) -> u64 {
        self.0.2
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, case {}: {}", self.place(), self.case(), self.kind())
    }
}

impl std::error::Error for ReadError {}

/// The cause of a [`ReadError`]. Rows count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant and fields")]
pub enum ReadErrorKind {
    #[error("cannot read the input: {0}")]
    Io(io::Error),
    #[error("the input is empty")]
    Empty,
    #[error("the input holds no map; expected a header such as `3 5` and then rows of . * # $")]
    NoMap,
    #[error(
        "this is binary data, not text; if it is UTF-16 with no byte-order mark, save it as UTF-8"
    )]
    Binary,
    #[error("the height and the width must each be 1 to {}", Map::MAX_SIDE)]
    Size,
    #[error(
        "this number is neither a case count nor part of a header; put a word in front if it is a note"
    )]
    StrayNumber,
    #[error("these rows have no header; put a line with the height and the width above each map")]
    MissingHeader,
    #[error("row {row} is too short: it has {found} of {width} cells")]
    ShortRow {
        row: usize,
        found: usize,
        width: usize,
    },
    #[error("row {row} is too long: it has {found} cells, not {width}")]
    LongRow {
        row: usize,
        found: usize,
        width: usize,
    },
    #[error("row {row} has white space between its cells; write the cells side by side")]
    SpacedRow { row: usize },
    #[error("row {row} of {height} is missing")]
    MissingRow { row: usize, height: usize },
    #[error("extra row: the header gives a height of {height}")]
    ExtraRow { height: usize },
    #[error(
        "the height and the width are swapped: the map has {width} rows of {height} cells, \
         so its header should be `{width} {height}`"
    )]
    Swapped { height: usize, width: usize },
    #[error("unknown character {0:?}; a cell is one of . * # $")]
    UnknownCharacter(char),
    #[error("text and rows of a map share this line; put the text on a line of its own")]
    RowInText,
    #[error("a map needs two prisoners ($), and this one has {0}")]
    TooFewPrisoners(usize),
    #[error("a map needs two prisoners ($), and this is a third")]
    ThirdPrisoner,
    #[error("the case count is {count}, but the cases that follow it number {found}")]
    TooFewCases { count: u64, found: u64 },
    #[error("the case count on line {line} is {count}, but here is one more case")]
    TooManyCases { count: u64, line: u64 },
    #[error("this line has bytes that are not UTF-8; save the file as UTF-8")]
    NotUtf8,
}
