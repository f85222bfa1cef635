//! The Moving AI map format: `type`, `height` and `width` lines, the word
//! `map`, and the rows.

use jailbreak_core::Map;

use crate::canvas::{Canvas, FLOOR, WALL};

/// Why a file is not a floor plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct PlanError {
    line: usize,
    message: String,
}

impl PlanError {
    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

fn fail<T>(line: usize, message: impl Into<String>) -> Result<T, PlanError> {
    Err(PlanError {
        line,
        message: message.into(),
    })
}

pub(super) fn parse(bytes: &[u8]) -> Result<Canvas, PlanError> {
    // This follows a byte-order mark to UTF-16 if there is one.
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let mut lines = lines
        .map(|(number, line)| {
            (
                number,
                line.trim_matches(|each: char| each.is_whitespace() || each == '\x1a'),
            )
        })
        .filter(|(_, line)| !line.is_empty());
    let (mut last, height, width) = header(&mut lines)?;

    let mut cells = Vec::new();
    for row in 1..=height {
        let Some((number, line)) = lines.next() else {
            return fail(
                last,
                format!("the file ends here, but row {row} of {height} is missing"),
            );
        };
        last = number;
        for (column, symbol) in (1..).zip(line.chars()) {
            cells.push(match symbol {
                '.' | 'G' | 'S' => FLOOR,
                '@' | 'O' | 'T' | 'W' => WALL,
                _ => {
                    return fail(
                        number,
                        format!("unknown character {symbol:?} in column {column}; expected one of .GS@OTW"),
                    );
                }
            });
        }
        if line.len() != width {
            return fail(
                number,
                format!(
                    "the width is {width}, but this row's length is {}",
                    line.len()
                ),
            );
        }
    }
    match lines.next() {
        Some((number, _)) => fail(number, format!("extra row: the height is {height}")),
        None => Ok(Canvas {
            height,
            width,
            cells,
        }),
    }
}

/// The line of the word `map`, the height and the width.
fn header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, usize, usize), PlanError> {
    const EXPECTED: &str =
        "a Moving AI map starts with the lines `type octile`, `height N`, `width N` and `map`";
    let mut height = None;
    let mut width = None;
    let mut last = 1;
    for (number, line) in lines {
        last = number;
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || match value.trim().parse() {
            Ok(side @ 2..=Map::MAX_SIDE) => Ok(Some(side)),
            _ => fail(
                number,
                format!("the {key} must be a number from 2 to {}", Map::MAX_SIDE),
            ),
        };
        match (key.to_ascii_lowercase().as_str(), height.zip(width)) {
            ("type", _) => {}
            ("height", _) => height = side()?,
            ("width", _) => width = side()?,
            ("map", Some((height, width))) if value.is_empty() => {
                return Ok((number, height, width));
            }
            _ => break,
        }
    }
    fail(last, EXPECTED)
}
