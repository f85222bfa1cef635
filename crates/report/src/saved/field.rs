//! Parsing one field of a row. An error is a phrase that names the column.

use std::str::FromStr;

use super::seed::Seed;
use super::spreadsheet::unescaped;

/// What a spreadsheet may add to a whole number without losing anything. By
/// contrast `1.2E+8` has lost digits, and `5,000` could be five or five
/// thousand.
const ZERO_FRACTIONS: [&str; 4] = [".0", ",0", ".00", ",00"];

/// The text that one row has in one column.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    column: &'static str,
    text: &'a str,
}

impl<'a> Field<'a> {
    pub fn empty(column: &'static str) -> Self {
        Self { column, text: "" }
    }

    /// White space around `text` is ignored.
    #[inline]
    pub fn new(column: &'static str, text: &'a str) -> Self {
        let text = trimmed(text);
        Self { column, text }
    }

    /// The text as the user gave it, before it was escaped for spreadsheets.
    pub fn text(self) -> &'a str {
        unescaped(self.text)
    }

    pub fn required_text(self) -> Result<&'a str, String> {
        if self.text.is_empty() {
            return Err(self.missing());
        }
        Ok(self.text())
    }

    pub fn optional_number<T: FromStr>(self) -> Result<Option<T>, String> {
        let wanted = "a whole number, with no grouping of digits and no exponent";
        self.parse_with(parse_whole_number, wanted)
    }

    pub fn number<T: FromStr>(self) -> Result<T, String> {
        self.optional_number()?.ok_or_else(|| self.missing())
    }

    pub fn optional_seed(self) -> Result<Option<u64>, String> {
        let seed = self.parse_with(Seed::from_hex, "0x and 16 hex digits")?;
        Ok(seed.map(|seed| seed.0))
    }

    /// One of the variants of an enum.
    pub fn word<T: FromStr>(self) -> Result<T, String> {
        let wanted = "one of the documented words";
        let word = self.parse_with(|text| text.parse().ok(), wanted)?;
        word.ok_or_else(|| self.missing())
    }

    /// Returns `None` if the field is empty. `wanted` describes what `parse`
    /// accepts.
    fn parse_with<T>(
        self,
        parse: impl Fn(&str) -> Option<T>,
        wanted: &str,
    ) -> Result<Option<T>, String> {
        let Self { column, text } = self;
        if text.is_empty() {
            return Ok(None);
        }
        match parse(text) {
            Some(value) => Ok(Some(value)),
            None => Err(format!("`{column}` is {text:?}, but must be {wanted}")),
        }
    }

    fn missing(self) -> String {
        format!("`{}` is empty or missing", self.column)
    }
}

fn parse_whole_number<T: FromStr>(text: &str) -> Option<T> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let digits = ZERO_FRACTIONS
        .into_iter()
        .find_map(|fraction| text.strip_suffix(fraction))?;
    digits.parse().ok()
}

/// [`str::trim`], with a fast path for text that plainly needs no trimming.
#[inline]
fn trimmed(text: &str) -> &str {
    let bytes = text.as_bytes();
    let starts_visibly = bytes.first().is_none_or(u8::is_ascii_graphic);
    let ends_visibly = bytes.last().is_none_or(u8::is_ascii_graphic);
    if starts_visibly && ends_visibly {
        text
    } else {
        text.trim()
    }
}
