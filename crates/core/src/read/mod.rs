//! The forgiving reader. `docs/input.md` lists what it accepts and what it
//! refuses.
//!
//! Bytes become [`lines`], lines become [`tokens`] by the rules in [`words`],
//! and this file puts counts and headers together and leaves the rows to
//! [`grid`]. [`clean`] skips the middle steps where it can.

mod clean;
mod error;
mod grid;
mod header;
mod lines;
mod tokens;
mod words;

use std::io::Read;

pub use self::clean::read_clean_case;
use self::error::Located;
pub use self::error::{Place, ReadError, ReadErrorKind, Skipped};
use self::header::Header;
use self::tokens::Tokens;
use self::words::Word;
use crate::Map;

const MOST_ANSWERS: u64 = 10_000;

/// Streams maps out of the contest format, as people really save and paste it.
///
/// It reads UTF-8, and UTF-16 with a byte-order mark. It skips line endings,
/// indentation, comment marks and notes in any encoding, and needs no case
/// count. It never guesses at a map: anything broken or ambiguous is a
/// [`ReadError`], after which the iterator ends. It does its own buffering, and
/// holds one map and one line at a time.
///
/// ```
/// use jailbreak_core::Reader;
///
/// let mut reader = Reader::new("// my test\r\n// 2 2\r\n// $#\r\n// *$".as_bytes());
/// assert_eq!(reader.next().unwrap()?.to_string(), "2 2\n$#\n*$\n");
/// assert_eq!(reader.take_skipped()[0].text, "my test");
/// assert!(reader.next().is_none());
/// # Ok::<(), jailbreak_core::ReadError>(())
/// ```
pub struct Reader<R> {
    tokens: Tokens<R>,
    count: Option<Count>,
    /// Maps read so far.
    cases: u64,
    looks_ahead: bool,
    /// The numbers below the last map, if the caller accepts those.
    answers: Option<Vec<u64>>,
    /// The height of the last map, until it is known that no further row
    /// follows it.
    last_height: Option<usize>,
    /// Met while looking ahead, and owed to the caller after the map before it.
    deferred: Option<Located>,
    ended: bool,
}

/// A case count, and how many of its cases have begun.
struct Count {
    cases: u64,
    begun: u64,
    place: Place,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`. It reads nothing until the first map is asked for.
    pub fn new(input: R) -> Self {
        Self {
            tokens: Tokens::new(input),
            count: None,
            cases: 0,
            looks_ahead: true,
            answers: None,
            last_height: None,
            deferred: None,
            ended: false,
        }
    }

    /// Gives each map as soon as its last row arrives, for input that someone
    /// is typing.
    ///
    /// Otherwise a map waits for the next line, so that one with an extra row
    /// is never given at all.
    #[must_use]
    pub fn interactive(mut self) -> Self {
        self.looks_ahead = false;
        self
    }

    /// Accepts the expected answers below the last map, which are otherwise an
    /// error.
    ///
    /// There must be one for each of at most 10,000 cases, and nothing but
    /// notes after them. Two alone on a line are still a header.
    ///
    /// ```
    /// use jailbreak_core::Reader;
    ///
    /// let mut reader = Reader::new("2 2\n$#\n*$\nOutput:\n0\n".as_bytes()).accept_answers();
    /// assert!(reader.by_ref().all(|map| map.is_ok()));
    /// assert_eq!(reader.answers(), [0]);
    /// ```
    #[must_use]
    pub fn accept_answers(mut self) -> Self {
        self.answers = Some(Vec::new());
        self
    }

    /// What [`Self::accept_answers`] has accepted, once the maps have ended.
    /// Nothing checks that they are right.
    pub fn answers(&self) -> &[u64] {
        self.answers.as_deref().unwrap_or_default()
    }

    /// The text skipped since the last call.
    pub fn take_skipped(&mut self) -> Vec<Skipped> {
        std::mem::take(&mut self.tokens.skipped)
    }

    fn read_case(&mut self) -> Result<Option<Map>, Located> {
        if let Some(error) = self.deferred.take() {
            return Err(error);
        }
        self.refuse_extra_row()?;
        let header = match self.clean_header()? {
            Some(header) => header,
            None => match self.header()? {
                Some(header) => header,
                None => return self.without_header(),
            },
        };
        if let Some(count) = &mut self.count {
            if count.begun == count.cases {
                let kind = ReadErrorKind::TooManyCases {
                    count: count.cases,
                    line: count.place.line(),
                };
                return Err((kind, header.place()));
            }
            count.begun += 1;
        }
        let map = grid::under_header(&mut self.tokens, &header)?;
        self.last_height = Some(map.height());
        if self.looks_ahead {
            match self.refuse_extra_row() {
                Err(error @ (ReadErrorKind::ExtraRow { .. }, _)) => return Err(error),
                other => self.deferred = other.err(),
            }
        }
        Ok(Some(map))
    }

    fn clean_header_ahead(&mut self) -> Result<Option<(usize, usize, usize)>, Located> {
        if !self.tokens.is_between_lines() {
            return Ok(None);
        }
        self.tokens
            .lines
            .buffered()
            .map(clean::header)
            .map_err(|error| self.tokens.failed(error))
    }

    fn clean_header(&mut self) -> Result<Option<Header>, Located> {
        Ok(self.clean_header_ahead()?.map(|(height, width, bytes)| {
            self.tokens.lines.consume(bytes, 1);
            Header {
                height,
                width,
                line: self.tokens.lines.number,
                place: None,
            }
        }))
    }

    fn refuse_extra_row(&mut self) -> Result<(), Located> {
        let Some(height) = self.last_height.take() else {
            return Ok(());
        };
        if self.clean_header_ahead()?.is_some() {
            return Ok(());
        }
        match self.tokens.peek(false)? {
            Some(token) if token.kind != Word::Number => Err((
                ReadErrorKind::ExtraRow { height },
                self.tokens.place(token.span),
            )),
            _ => Ok(()),
        }
    }

    /// Reads numbers up to the end of a header, and takes note of a case count
    /// in front of it.
    fn header(&mut self) -> Result<Option<Header>, Located> {
        let mut numbers: Vec<(u64, Place)> = Vec::new();
        let is_complete = self
            .count
            .as_ref()
            .is_none_or(|count| count.begun == count.cases);
        let may_be_answers =
            self.answers.is_some() && self.looks_ahead && is_complete && self.cases <= MOST_ANSWERS;
        let answers = if may_be_answers {
            self.cases as usize
        } else {
            0
        };
        while let Some(token) = self
            .tokens
            .peek(false)?
            .filter(|token| token.kind == Word::Number)
        {
            // Only overflow can fail, and a number that large is refused
            // wherever it stands.
            let value = self.tokens.text(&token).parse().unwrap_or(u64::MAX);
            numbers.push((value, self.tokens.place(token.span.clone())));
            self.tokens.advance(&token);
            let ends_header_line = matches!(&numbers[..], [(_, first), (_, second)] if first.line() == second.line())
                && self.tokens.peek_on_line().is_none();
            if ends_header_line || numbers.len() == answers.max(3) {
                break;
            }
        }
        let is_header =
            matches!(&numbers[..], [(_, first), (_, second)] if first.line() == second.line());
        if answers > 0
            && numbers.len() == answers
            && !is_header
            && self.tokens.peek(false)?.is_none()
        {
            self.answers = Some(numbers.into_iter().map(|(value, _)| value).collect());
            return Ok(None);
        } else if let Some((_, place)) = numbers.get(3) {
            return Err((ReadErrorKind::StrayNumber, place.clone()));
        }
        if numbers.len() % 2 == 1 {
            let (cases, place) = numbers.remove(0);
            let is_all_of_file = self.cases == 0 && self.count.is_none();
            if numbers.is_empty() && !is_all_of_file {
                return Err((ReadErrorKind::StrayNumber, place));
            }
            self.close_count()?;
            self.count = Some(Count {
                cases,
                begun: 0,
                place,
            });
        }
        let [(height, place), (width, _)] = &numbers[..] else {
            return Ok(None);
        };
        if let Some((_, place)) = numbers
            .iter()
            .find(|(side, _)| !(1..=Map::MAX_SIDE as u64).contains(side))
        {
            return Err((ReadErrorKind::Size, place.clone()));
        }
        let (height, width) = (*height as usize, *width as usize);
        Ok(Some(Header {
            height,
            width,
            line: place.line(),
            place: Some(place.clone()),
        }))
    }

    /// Where a header should be there is a row, or the end of the input.
    fn without_header(&mut self) -> Result<Option<Map>, Located> {
        let is_first = self.cases == 0 && self.count.is_none();
        match self.tokens.peek(false)? {
            Some(token) if is_first => grid::alone(&mut self.tokens, &token).map(Some),
            Some(token) => Err((ReadErrorKind::MissingHeader, self.tokens.place(token.span))),
            None if is_first => {
                let kind = if self.tokens.saw_text {
                    ReadErrorKind::NoMap
                } else {
                    ReadErrorKind::Empty
                };
                Err((kind, Place::new(1, "", 0..0)))
            }
            None => self.close_count().map(|()| None),
        }
    }

    fn close_count(&mut self) -> Result<(), Located> {
        match self.count.take() {
            Some(Count {
                cases,
                begun,
                place,
            }) if begun < cases => Err((
                ReadErrorKind::TooFewCases {
                    count: cases,
                    found: begun,
                },
                place,
            )),
            _ => Ok(()),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Map, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let result = self.read_case().transpose();
        self.ended = !matches!(result, Some(Ok(_)));
        self.cases += 1;
        Some(result?.map_err(|(kind, place)| {
            // Undecodable text explains an error on its own line, and a header
            // that is missing just below it.
            let reach = u64::from(matches!(kind, ReadErrorKind::MissingHeader));
            let is_cause =
                |bytes: &mut Place| (bytes.line()..=bytes.line() + reach).contains(&place.line());
            if let Some(bytes) = self.tokens.undecodable.take_if(is_cause) {
                return ReadError::new(ReadErrorKind::NotUtf8, bytes, self.cases);
            }
            // Typed input shows an extra row only when the next case is asked
            // for.
            let is_late = !self.looks_ahead && matches!(kind, ReadErrorKind::ExtraRow { .. });
            ReadError::new(kind, place, self.cases - u64::from(is_late))
        }))
    }
}

impl<R: Read> std::iter::FusedIterator for Reader<R> {}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader")
            .field("cases", &self.cases)
            .finish_non_exhaustive()
    }
}
