//! The rows of one map.

use std::io::Read;

use super::clean;
use super::error::{Located, Place, ReadErrorKind};
use super::header::Header;
use super::tokens::{Token, Tokens};
use super::words::{self, Word};
use crate::symbols::PRISONER;
use crate::{Map, scan};

/// The most memory that is set aside on a header's word alone.
const TRUSTED_CELLS: usize = 1 << 20;

struct Grid {
    width: usize,
    rows: usize,
    symbols: Vec<u8>,
    prisoners: scan::Prisoners,
}

/// Reads the rows that `header` announces.
pub(super) fn under_header<R: Read>(
    tokens: &mut Tokens<R>,
    header: &Header,
) -> Result<Map, Located> {
    let Header { height, width, .. } = *header;
    let mut grid = Grid::new(width, TRUSTED_CELLS.min(height * width));
    let mut may_be_clean = true;
    while grid.rows < height {
        if may_be_clean && tokens.is_between_lines() {
            let text = match tokens.lines.buffered() {
                Ok(text) => text,
                Err(error) => return Err(tokens.failed(error)),
            };
            match clean::rows(
                text,
                width,
                height - grid.rows,
                &mut grid.symbols,
                &mut grid.prisoners,
            ) {
                None => may_be_clean = false,
                Some((0, _)) => {}
                Some((rows, bytes)) => {
                    tokens.lines.consume(bytes, rows);
                    grid.rows += rows;
                    continue;
                }
            }
        }
        let missing = ReadErrorKind::MissingRow {
            row: grid.rows + 1,
            height,
        };
        let Some(token) = tokens.peek(true)? else {
            return Err((missing, header.place()));
        };
        let length = tokens.text(&token).chars().count();
        match token.kind {
            Word::Row if grid.rows == 0 && length == height && length != width => {
                return Err(swapped_or_wrong_length(tokens, header, &token));
            }
            Word::Row | Word::BrokenRow => grid.push(tokens, &token)?,
            Word::Other if length == width => grid.push(tokens, &token)?,
            Word::Number | Word::Other => return Err((missing, tokens.place(token.span))),
        }
    }
    grid.finish(|| header.place())
}

/// Reads a map that has no header, and so must be the only one.
pub(super) fn alone<R: Read>(tokens: &mut Tokens<R>, first: &Token) -> Result<Map, Located> {
    let start = tokens.place(first.span.clone());
    let mut grid = Grid::new(tokens.text(first).chars().count(), 0);
    // Rows come one to a line or all on one line. A mix would make a tall, thin
    // map of spaced-out cells.
    let mut shares_lines = false;
    while let Some(token) = tokens.peek(true)? {
        let fits = tokens.text(&token).chars().count() == grid.width
            && tokens.text(&token).contains(words::is_cell);
        if token.kind == Word::Number || (token.kind == Word::Other && !fits) {
            break;
        }
        if grid.rows == Map::MAX_SIDE || grid.width > Map::MAX_SIDE {
            return Err((ReadErrorKind::Size, tokens.place(token.span)));
        }
        tokens.advance(&token);
        shares_lines |= tokens
            .peek_on_line()
            .is_some_and(|next| next.kind == Word::Row);
        if shares_lines && tokens.lines.number != start.line() {
            let row = (tokens.lines.number - start.line()) as usize + 1;
            return Err((ReadErrorKind::SpacedRow { row }, tokens.place(token.span)));
        }
        grid.push(tokens, &token)?;
    }
    if tokens.peek(false)?.is_some() {
        return Err((ReadErrorKind::MissingHeader, start));
    }
    if let Some((_, place)) = tokens
        .stray_rows
        .iter()
        .find(|(length, _)| *length == grid.width)
    {
        return Err((ReadErrorKind::RowInText, place.clone()));
    }
    grid.finish(|| start)
}

impl Grid {
    fn new(width: usize, capacity: usize) -> Self {
        Self {
            width,
            rows: 0,
            symbols: Vec::with_capacity(capacity),
            prisoners: scan::Prisoners::default(),
        }
    }

    fn push<R: Read>(&mut self, tokens: &mut Tokens<R>, token: &Token) -> Result<(), Located> {
        if let Some(error) = unknown_character(tokens, token) {
            return Err(error);
        }
        tokens.advance(token);
        let text = tokens.text(token);
        if text.len() != self.width {
            return Err(wrong_length(tokens, token, self.rows + 1, self.width));
        }
        if let Some(third) =
            memchr::memchr_iter(PRISONER, text.as_bytes()).nth(2 - self.prisoners.count())
        {
            let at = token.span.start + third;
            return Err((ReadErrorKind::ThirdPrisoner, tokens.place(at..at + 1)));
        }
        self.symbols.extend_from_slice(text.as_bytes());
        let scanned =
            scan::find_prisoners(text.as_bytes(), self.rows * self.width, &mut self.prisoners);
        assert!(scanned.is_ok(), "the characters were checked above");
        self.rows += 1;
        Ok(())
    }

    fn finish(self, place: impl FnOnce() -> Place) -> Result<Map, Located> {
        match self.prisoners.pair() {
            Some(pair) => Ok(Map::from_scanned(self.rows, self.width, self.symbols, pair)),
            None => Err((
                ReadErrorKind::TooFewPrisoners(self.prisoners.count()),
                place(),
            )),
        }
    }
}

fn unknown_character<R: Read>(tokens: &Tokens<R>, token: &Token) -> Option<Located> {
    let (offset, character) = tokens
        .text(token)
        .char_indices()
        .find(|&(_, each)| !words::is_cell(each))?;
    let at = token.span.start + offset;
    Some((
        ReadErrorKind::UnknownCharacter(character),
        tokens.place(at..at + character.len_utf8()),
    ))
}

/// For a row that has been consumed.
fn wrong_length<R: Read>(tokens: &Tokens<R>, token: &Token, row: usize, width: usize) -> Located {
    let found = token.span.len();
    let is_spaced = tokens
        .peek_on_line()
        .is_some_and(|next| next.kind == Word::Row && found + next.span.len() <= width);
    let (kind, span) = if found > width {
        (
            ReadErrorKind::LongRow { row, found, width },
            token.span.start + width..token.span.end,
        )
    } else if is_spaced {
        (ReadErrorKind::SpacedRow { row }, token.span.clone())
    } else {
        (
            ReadErrorKind::ShortRow { row, found, width },
            token.span.clone(),
        )
    };
    (kind, tokens.place(span))
}

/// The first row is as long as the map should be high. Counting the rows tells
/// whether the header is swapped.
fn swapped_or_wrong_length<R: Read>(
    tokens: &mut Tokens<R>,
    header: &Header,
    first: &Token,
) -> Located {
    let Header { height, width, .. } = *header;
    tokens.advance(first);
    let otherwise = wrong_length(tokens, first, 1, width);
    let mut rows = 1;
    while let Ok(Some(token)) = tokens.peek(true) {
        if token.kind != Word::Row || token.span.len() != height || rows > width {
            break;
        }
        tokens.advance(&token);
        rows += 1;
    }
    if rows == width {
        (ReadErrorKind::Swapped { height, width }, header.place())
    } else {
        otherwise
    }
}
