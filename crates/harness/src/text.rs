//! Numbers and names as people read them.

use std::fmt::Display;
use std::time::Duration;

/// At three significant digits, a value within this share of a power of ten is
/// shown as that power.
const ROUNDING: f64 = 0.0005;

const MOST_DECIMALS: f64 = 6.0;

/// The characters of a word that a message quotes.
const QUOTED_LENGTH: usize = 40;

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

/// `1 map` or `2,000 maps`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A number to three significant digits.
pub fn rounded(value: f64) -> String {
    if value <= 0.0 || value.is_nan() {
        return format!("{value:.0}");
    }
    // A value such as 9.996 rounds up to the next power of ten.
    let magnitude = (value * (1.0 + ROUNDING)).log10().floor();
    let decimals = (2.0 - magnitude).clamp(0.0, MOST_DECIMALS) as usize;
    format!("{value:.decimals$}")
}

/// A time to three significant digits, in the unit that suits it.
pub fn duration(time: Duration) -> String {
    nanoseconds(time.as_nanos() as f64)
}

/// [`duration`] of so many nanoseconds.
pub fn nanoseconds(nanoseconds: f64) -> String {
    for (scale, unit) in [(1e9, "s"), (1e6, "ms"), (1e3, "µs")] {
        if nanoseconds >= scale * (1.0 - ROUNDING) {
            return format!("{} {unit}", rounded(nanoseconds / scale));
        }
    }
    format!("{nanoseconds:.0} ns")
}

/// The words of `text`, as a judge splits it: at what C's `isspace` accepts.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', '\n', '\x0b', '\x0c', '\r'])
        .filter(|token| !token.is_empty())
}

/// The start of a word that may be of any length.
pub fn truncated(word: &str) -> String {
    word.chars().take(QUOTED_LENGTH).collect()
}

/// The start of a word, for quoting to a person.
pub fn excerpt(word: &str) -> String {
    excerpt_of_length(word, QUOTED_LENGTH)
}

/// The first so many `characters` of `text`, for quoting to a person.
pub fn excerpt_of_length(text: &str, characters: usize) -> String {
    let start: String = text.chars().take(characters).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    visible(&start) + more
}

/// `text` with an escape, such as `\0` or `\u{200b}`, for each character that
/// cannot be seen or told from a space.
///
/// Every quotation of a program's output goes through this.
pub fn visible(text: &str) -> String {
    /// Unicode counts these as letters or symbols, but they are drawn as
    /// blanks.
    const BLANKS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\'' | '"' | '\\' => shown.push(character),
            '\t' => shown.push(' '),
            _ if BLANKS.contains(&character) => shown.extend(character.escape_unicode()),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// A name on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_characters_that_cannot_be_seen_are_escaped() {
        assert_eq!(
            visible("\u{feff}4\0\u{a0}\u{200b}\u{3164}\r"),
            r"\u{feff}4\0\u{a0}\u{200b}\u{3164}\r"
        );
        assert_eq!(visible(r#"it's "é" \ 답"#), r#"it's "é" \ 답"#);
    }

    #[test]
    fn times_keep_three_digits_across_a_change_of_unit() {
        let texts = [0.0, 999.0, 999.6, 9996.0, 12_345.0, 2.5e9, 4e12].map(nanoseconds);
        assert_eq!(
            texts,
            [
                "0 ns", "999 ns", "1.00 µs", "10.0 µs", "12.3 µs", "2.50 s", "4000 s"
            ]
        );
        assert_eq!(
            [counted(1, "map"), counted(1_000_000, "map")],
            ["1 map", "1,000,000 maps"]
        );
    }
}
