//! Lines to tokens, with one token of lookahead and a list of the text skipped.

use std::io::Read;
use std::ops::Range;

use super::error::{Located, Place, ReadErrorKind, Skipped, clipped};
use super::lines::Lines;
use super::words::{self, Parts, Word};

/// Notes kept for a caller who has not collected them. Later ones are only
/// counted.
const KEPT_NOTES: usize = 100;

/// Input with more lines than this in a row that hold no part of a map is
/// probably endless.
const MOST_LINES_SKIPPED: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Word,
    /// Bytes of the current line.
    pub span: Range<usize>,
}

pub(super) struct Tokens<R> {
    pub lines: Lines<R>,
    pub skipped: Vec<Skipped>,
    /// Words in skipped text that could be rows: the first of each length. A
    /// grid with no header to give its height cannot be sure that one as long
    /// as its rows is not among them.
    pub stray_rows: Vec<(usize, Place)>,
    /// Whether any line had more than white space.
    pub saw_text: bool,
    /// The latest bytes that were not UTF-8.
    pub undecodable: Option<Place>,
    line: String,
    /// What is left of `line`.
    rest: Parts,
    /// The bytes of `line` that were consumed, and the characters in them. A
    /// whole file can be one line, and counting from its start for every header
    /// would take quadratic time.
    consumed: (usize, usize),
}

impl<R: Read> Tokens<R> {
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            skipped: Vec::new(),
            stray_rows: Vec::new(),
            saw_text: false,
            undecodable: None,
            line: String::new(),
            rest: Parts::default(),
            consumed: (0, 0),
        }
    }

    /// The next token, or `None` at the end. Lines of text are skipped unless
    /// `in_map`, where they come as [`Word::Other`].
    pub fn peek(&mut self, in_map: bool) -> Result<Option<Token>, Located> {
        for _ in 0..=MOST_LINES_SKIPPED + 1 {
            if let Some(token) = self.peek_on_line() {
                return Ok(Some(token));
            }
            if let Some(span) = self.rest.row_in_note.take() {
                return Err((ReadErrorKind::RowInText, self.place(span)));
            }
            self.skip_note();
            if !self
                .lines
                .read_line(&mut self.line)
                .map_err(|error| self.failed(error))?
            {
                return Ok(None);
            }
            (self.rest, self.consumed) = (Parts::default(), (0, 0));
            if let Some(at) = self
                .line
                .find(|character| matches!(character, '\0'..='\x08' | '\x0e'..='\x19'))
            {
                return Err((ReadErrorKind::Binary, self.place(at..at + 1)));
            }
            if let Some(at) = self.line.find(char::REPLACEMENT_CHARACTER) {
                self.undecodable =
                    Some(self.place(at..at + char::REPLACEMENT_CHARACTER.len_utf8()));
            }
            self.rest = words::split(&self.line, in_map);
            let Parts { data, note, .. } = self.rest.clone();
            self.saw_text |= !data.is_empty() || !note.is_empty();
            if in_map
                && data.is_empty()
                && !words::is_fence(&self.line[note.clone()])
                && let Some(span) = words::first_word(&self.line, note)
            {
                return Ok(Some(Token {
                    kind: Word::Other,
                    span,
                }));
            }
        }
        Err(self.failed(std::io::Error::other(format!(
            "over {MOST_LINES_SKIPPED} lines in a row hold no map"
        ))))
    }

    /// The next token if it is on the current line.
    pub fn peek_on_line(&self) -> Option<Token> {
        let span = words::first_word(&self.line, self.rest.data.clone())?;
        Some(Token {
            kind: words::classify(&self.line[span.clone()]),
            span,
        })
    }

    pub fn advance(&mut self, token: &Token) {
        // A word of text lies beyond the data.
        self.rest.data.start = token.span.end.min(self.rest.data.end);
        self.consumed = (token.span.end, self.characters_before(token.span.end));
    }

    /// Whether all of the current line is dealt with, so that the next may be
    /// read straight from the buffer.
    #[inline]
    pub fn is_between_lines(&self) -> bool {
        self.rest.data.is_empty() && self.rest.note.is_empty()
    }

    pub fn text(&self, token: &Token) -> &str {
        &self.line[token.span.clone()]
    }

    /// The place of `span` in the current line.
    pub fn place(&self, span: Range<usize>) -> Place {
        Place::at_column(
            self.lines.number,
            self.characters_before(span.start) + 1,
            &self.line,
            span,
        )
    }

    fn characters_before(&self, byte: usize) -> usize {
        let (bytes, characters) = if byte < self.consumed.0 {
            (0, 0)
        } else {
            self.consumed
        };
        characters + self.line[bytes..byte].chars().count()
    }

    /// An error of the input itself, placed at the line that could not be read.
    pub fn failed(&self, error: std::io::Error) -> Located {
        (
            ReadErrorKind::Io(error),
            Place::new(self.lines.number + 1, "", 0..0),
        )
    }

    fn skip_note(&mut self) {
        let span = std::mem::take(&mut self.rest.note);
        for row in words::rows_in(&self.line, span.clone()) {
            if self.stray_rows.len() < KEPT_NOTES
                && self
                    .stray_rows
                    .iter()
                    .all(|(length, _)| *length != row.len())
            {
                self.stray_rows.push((row.len(), self.place(row)));
            }
        }
        let note = &self.line[span];
        self.rest.data = 0..0;
        if note.is_empty() {
            return;
        }
        match self.skipped.get_mut(KEPT_NOTES - 1) {
            Some(last) => last.more += 1,
            None => self.skipped.push(Skipped {
                line: self.lines.number,
                text: clipped(note),
                more: 0,
            }),
        }
    }
}
