//! The contest's limits, and the strict check that a file keeps to them.

use std::io::{self, BufRead, Read};
use std::ops::{Range, RangeInclusive};

use crate::solvers::Bitboard;
use crate::symbols::PRISONER;
use crate::{Cell, Map, Place, SolveError, Solver};

/// The most cases in one file.
pub const MAX_CASES: usize = 100;

/// The heights and widths allowed.
pub const SIDES: RangeInclusive<usize> = 2..=100;

/// Whether the contest could use `map`: its sides are within [`SIDES`] and both
/// prisoners can get out.
pub fn is_legal(map: &Map) -> bool {
    SIDES.contains(&map.height())
        && SIDES.contains(&map.width())
        && Bitboard::new().solve(map).is_ok()
}

/// One way in which a file is not a legal contest file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// Where it is.
    pub place: Place,
    /// The case that it is in, from 1, if it is in one.
    pub case: Option<u64>,
    /// What is wrong, as a phrase for people.
    pub message: String,
}

/// Holds `input` to the contest's format, limits and guarantees, byte for byte,
/// and returns the number of cases.
///
/// It calls `report` with each violation, and carries on for as long as it can
/// tell where the cases are. A file is legal if `report` is never called.
///
/// ```
/// let mut messages = Vec::new();
/// jailbreak_core::contest::validate(&b"1\n1 2\n$$\n"[..], |violation| messages.push(violation.message))?;
/// assert_eq!(messages, ["the height is 1; it must be 2 to 100"]);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// Those of `input`.
pub fn validate(mut input: impl BufRead, mut report: impl FnMut(Violation)) -> io::Result<u64> {
    validate_against(
        &Rules {
            heights: SIDES,
            widths: SIDES,
            cases: MAX_CASES,
            check: &|_| None,
        },
        &mut input,
        &mut report,
    )
}

/// Limits other than the contest's. This is internal to `jailbreak`.
#[doc(hidden)]
pub struct Rules<'a> {
    pub heights: RangeInclusive<usize>,
    pub widths: RangeInclusive<usize>,
    pub cases: usize,
    /// What else is wrong with a map that is well formed, if anything.
    pub check: &'a dyn Fn(&Map) -> Option<String>,
}

/// [`validate`] with other limits. This is internal to `jailbreak`.
#[doc(hidden)]
pub fn validate_against(
    rules: &Rules<'_>,
    input: &mut dyn BufRead,
    report: &mut dyn FnMut(Violation),
) -> io::Result<u64> {
    let mut validator = Validator {
        rules,
        input,
        report,
        line: String::new(),
        number: 0,
        content: 0..0,
        case: None,
        carriage_returns: None,
        gave_up: false,
    };
    let cases = validator.file()?;
    if let Some((place, lines)) = validator.carriage_returns.take() {
        let message =
            format!("lines must end with LF alone; those that end with CR LF number {lines}");
        (validator.report)(Violation {
            place,
            case: None,
            message,
        });
    }
    Ok(cases)
}

struct Validator<'a> {
    rules: &'a Rules<'a>,
    input: &'a mut dyn BufRead,
    report: &'a mut dyn FnMut(Violation),
    line: String,
    number: u64,
    /// `line` without the white space at its ends.
    content: Range<usize>,
    case: Option<u64>,
    /// The first CR LF, and how many there are. One message stands for them
    /// all.
    carriage_returns: Option<(Place, u64)>,
    /// The input is not lines of text, so there is no more to say about it.
    gave_up: bool,
}

impl Validator<'_> {
    fn file(&mut self) -> io::Result<u64> {
        if !self.next_line()? {
            if !self.gave_up {
                self.flag_at(Place::new(1, "", 0..0), "the file is empty".into());
            }
            return Ok(0);
        }
        let first_line = self.place(self.content.clone());
        let mut count = None;
        let mut has_line = true;
        if let [span] = &self.words()[..] {
            count = self.number_in(span.clone(), "the case count", &(1..=self.rules.cases));
            has_line = self.next_line()?;
        } else {
            self.flag(
                self.content.clone(),
                "the first line must be the case count alone".into(),
            );
        }
        let mut cases = 0;
        while has_line {
            cases += 1;
            self.case = Some(cases);
            has_line = self.map()?;
        }
        self.case = None;
        if let Some(count) = count.filter(|&count| count as u64 != cases && !self.gave_up) {
            self.flag_at(
                first_line,
                format!("the case count is {count}, but the cases number {cases}"),
            );
        }
        Ok(cases)
    }

    /// Checks the case that starts on the current line, and returns whether
    /// another line follows it.
    fn map(&mut self) -> io::Result<bool> {
        let header = self.place(self.content.clone());
        let (mut height, mut width) = (None, None);
        if let [first, second] = &self.words()[..] {
            if &self.line[first.end..second.start] != " " {
                self.flag(
                    first.end..second.start,
                    "one space must separate the height and the width".into(),
                );
            }
            height = self.number_in(first.clone(), "the height", &self.rules.heights);
            width = self.number_in(second.clone(), "the width", &self.rules.widths);
        } else {
            self.flag(
                self.content.clone(),
                "expected a header: the height, a space and the width".into(),
            );
        }

        let mut rows = 0;
        let mut symbols = Vec::new();
        let mut prisoners = Vec::new();
        let mut has_line = self.next_line()?;
        while has_line
            && !self.line[self.content.clone()].starts_with(|first: char| first.is_ascii_digit())
        {
            rows += 1;
            if height.is_some_and(|height| rows - 1 == height) {
                self.flag(
                    self.content.clone(),
                    format!("extra row: the height is {}", rows - 1),
                );
            }
            self.row(width, &mut prisoners);
            symbols.extend_from_slice(self.line[self.content.clone()].as_bytes());
            has_line = self.next_line()?;
        }
        let (Some(height), Some(width), false) = (height, width, self.gave_up) else {
            return Ok(has_line);
        };
        if rows < height {
            self.flag_at(
                header,
                format!("the height is {height}, but the rows number {rows}"),
            );
        } else if prisoners.len() < 2 {
            self.flag_at(
                header,
                format!(
                    "a map needs two prisoners, and this one has {}",
                    prisoners.len()
                ),
            );
        } else if let Ok(map) = Map::from_symbols(height, width, symbols) {
            if let Some(message) = (self.rules.check)(&map) {
                self.flag_at(header, message);
            }
            for place in trapped(&map)
                .into_iter()
                .zip(prisoners)
                .filter_map(|(is, place)| is.then_some(place))
            {
                self.flag_at(place, "this prisoner cannot get out".into());
            }
        }
        Ok(has_line)
    }

    fn row(&mut self, width: Option<usize>, prisoners: &mut Vec<Place>) {
        let text = self.line[self.content.clone()].to_owned();
        let mut has_unknown = false;
        for (offset, character) in text.char_indices() {
            let span =
                self.content.start + offset..self.content.start + offset + character.len_utf8();
            if character == char::from(PRISONER) && prisoners.len() < 3 {
                prisoners.push(self.place(span.clone()));
                if prisoners.len() == 3 {
                    self.flag(
                        span,
                        "a map needs two prisoners, and this is a third".into(),
                    );
                }
            } else if u8::try_from(character)
                .ok()
                .and_then(Cell::from_symbol)
                .is_none()
                && !has_unknown
            {
                has_unknown = true;
                self.flag(span, format!("unknown character {character:?}"));
            }
        }
        let cells = text.chars().count();
        if let Some(width) = width.filter(|&width| width != cells) {
            self.flag(
                self.content.clone(),
                format!("the width is {width}, but this row's length is {cells}"),
            );
        }
    }

    /// Moves to the next line that has any content, flagging the white space on
    /// the way.
    fn next_line(&mut self) -> io::Result<bool> {
        const LONGEST: u64 = 4 * Map::MAX_SIDE as u64;
        loop {
            let mut bytes = Vec::new();
            let length = (&mut *self.input)
                .take(LONGEST)
                .read_until(b'\n', &mut bytes)?;
            if length == 0 {
                return Ok(false);
            }
            self.number += 1;
            let has_ending = bytes.pop_if(|last| *last == b'\n').is_some();
            let has_return = bytes.pop_if(|last| *last == b'\r').is_some();
            self.line = String::from_utf8_lossy(&bytes).into_owned();
            let end = self.line.len();
            let unreadable = if bytes.contains(&0) {
                Some("the file must be ASCII text, and this is UTF-16 or binary data")
            } else if bytes.contains(&b'\r') {
                Some("lines must end with LF, not CR")
            } else {
                (length as u64 == LONGEST).then_some("this line is far too long")
            };
            if let Some(message) = unreadable {
                self.flag(0..0, message.into());
                self.gave_up = true;
                return Ok(false);
            }
            if has_return {
                let first = self
                    .carriage_returns
                    .take()
                    .unwrap_or_else(|| (self.place(end..end), 0));
                self.carriage_returns = Some((first.0, first.1 + 1));
            }
            if !has_ending {
                self.flag(end..end, "the last line must end with LF".into());
            }
            if self.trim() {
                return Ok(true);
            }
        }
    }

    /// Sets `content`, and returns whether there is any.
    fn trim(&mut self) -> bool {
        let end = self.line.len();
        let mark = end - self.line.trim_start_matches('\u{feff}').len();
        let start = end - self.line[mark..].trim_start().len();
        self.content = start..self.line.trim_end().len().max(start);
        if mark > 0 {
            self.flag(0..mark, "byte-order mark".into());
        }
        if self.content.is_empty() {
            self.flag(0..end, "blank line".into());
            return false;
        }
        for (span, place) in [(mark..start, "start"), (self.content.end..end, "end")] {
            if !span.is_empty() {
                self.flag(span, format!("white space at the {place} of the line"));
            }
        }
        true
    }

    fn words(&self) -> Vec<Range<usize>> {
        let mut from = self.content.start;
        let spans = self.line[self.content.clone()]
            .split_whitespace()
            .map(|word| {
                let start = from + self.line[from..].find(word).unwrap_or(0);
                from = start + word.len();
                start..from
            });
        spans.collect()
    }

    /// The number in `span`, if it is one, even when it is out of `range`.
    fn number_in(
        &mut self,
        span: Range<usize>,
        what: &str,
        range: &RangeInclusive<usize>,
    ) -> Option<usize> {
        let text = self.line[span.clone()].to_owned();
        let Ok(value) = text.parse::<usize>() else {
            self.flag(
                span,
                format!(
                    "{what} must be a number from {} to {}",
                    range.start(),
                    range.end()
                ),
            );
            return None;
        };
        if value.to_string() != text {
            self.flag(span.clone(), format!("{what} must be written as {value}"));
        }
        if !range.contains(&value) {
            self.flag(
                span,
                format!(
                    "{what} is {value}; it must be {} to {}",
                    range.start(),
                    range.end()
                ),
            );
        }
        Some(value)
    }

    fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.number, &self.line, span)
    }

    fn flag(&mut self, span: Range<usize>, message: String) {
        self.flag_at(self.place(span), message);
    }

    fn flag_at(&mut self, place: Place, message: String) {
        (self.report)(Violation {
            place,
            case: self.case,
            message,
        });
    }
}

/// Whether each prisoner is walled in.
fn trapped(map: &Map) -> [bool; 2] {
    let mut solver = Bitboard::new();
    let Err(SolveError::Trapped(first)) = solver.solve(map) else {
        return [false; 2];
    };
    if first != map.prisoners()[0] {
        return [false, true];
    }
    // A solver names the first trapped prisoner only. Turned upside down, the
    // map has the other one first.
    let mut symbols = map.to_symbols();
    symbols.reverse();
    let second = Map::from_symbols(map.height(), map.width(), symbols).is_ok_and(|turned| {
        solver.solve(&turned) == Err(SolveError::Trapped(turned.prisoners()[0]))
    });
    [true, second]
}
