//! The part of an input, an answer or an output that fits on a screen.

use std::io;

use jailbreak_harness::Content;
use jailbreak_harness::layout::display_width;
use jailbreak_harness::text::{counted, visible};
use jailbreak_harness::tokens::Place;

const FIRST_LINES: usize = 16;
const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 1;

/// A line is cut off after this many characters.
const LINE_CHARACTERS: usize = 64;

/// So many of those may come before a place.
const CHARACTERS_BEFORE: usize = 24;

/// How much is read on each side of a place.
const WINDOW_BYTES: u64 = 4096;

/// Its first lines, and then its size if that is not all of it.
pub fn start(content: &Content) -> Vec<String> {
    let all = content.text().lines();
    let first: Vec<&str> = all.clone().take(FIRST_LINES).collect();
    if first.is_empty() {
        return vec!["(nothing)".into()];
    }
    let is_whole = all.count() == first.len() && !first.iter().any(|line| is_long(line));
    let mut lines: Vec<String> = first.into_iter().map(shortened).collect();
    if !is_whole {
        lines.push(format!("({} in all)", counted(content.len(), "byte")));
    }
    lines
}

/// The lines around `place`, each after its number, with a mark under the
/// place.
pub fn around(content: &Content, place: &Place) -> io::Result<Vec<String>> {
    let window_start = place.offset.saturating_sub(WINDOW_BYTES);
    let before = content.slice(window_start, place.offset - window_start)?;
    let before = String::from_utf8_lossy(&before);
    let after = content.slice(place.offset, WINDOW_BYTES)?;
    let after = String::from_utf8_lossy(&after);

    let mut earlier: Vec<&str> = before.split('\n').collect();
    let head = end_of(earlier.pop().unwrap_or_default());
    // The window may start in the middle of a line.
    let first_whole = usize::from(window_start > 0).min(earlier.len());
    let earlier = &earlier[first_whole.max(earlier.len().saturating_sub(LINES_BEFORE))..];
    let mut later = after.lines();
    let tail = later.next().unwrap_or("(end)");

    let mut texts: Vec<String> = earlier.iter().copied().map(shortened).collect();
    texts.push(shortened(&format!("{head}{tail}")));
    texts.extend(later.take(LINES_AFTER).map(shortened));

    let first_number = place.line - earlier.len() as u64;
    let width = (first_number + texts.len() as u64 - 1).to_string().len();
    let mut lines = Vec::new();
    for (number, text) in (first_number..).zip(texts) {
        lines.push(format!("{number:>width$} | {text}"));
        if number == place.line {
            let indent = display_width(&visible(&head));
            lines.push(format!("{:width$} | {:indent$}^", "", ""));
        }
    }
    Ok(lines)
}

fn is_long(line: &str) -> bool {
    line.chars().nth(LINE_CHARACTERS).is_some()
}

fn shortened(line: &str) -> String {
    let line = line.trim_end_matches('\r');
    let start: String = line.chars().take(LINE_CHARACTERS).collect();
    let more = if is_long(line) { "..." } else { "" };
    visible(&start) + more
}

fn end_of(line: &str) -> String {
    match line.char_indices().rev().nth(CHARACTERS_BEFORE) {
        Some((index, _)) => format!("...{}", &line[index..]),
        None => line.into(),
    }
}

#[cfg(test)]
mod tests {
    use jailbreak_harness::tokens::TokenRules;

    use super::*;

    /// The excerpt of `output` at its first difference from `answer`.
    fn shown(answer: &str, output: &str) -> Vec<String> {
        let output = Content::from(output);
        let difference = TokenRules::default().compare(&answer.into(), &output);
        around(&output, &difference.unwrap().unwrap().actual).unwrap()
    }

    #[test]
    fn a_difference_is_shown_among_its_neighbours() {
        let start = "0\n".repeat(10_000);
        assert_eq!(
            shown(
                &format!("{start}1 2\n3\n4\n"),
                &format!("{start}1 9\n3\n4\n")
            ),
            [
                " 9999 | 0",
                "10000 | 0",
                "10001 | 1 9",
                "      |   ^",
                "10002 | 3"
            ]
        );
    }

    #[test]
    fn a_long_line_is_shown_at_the_difference() {
        let start = "10 ".repeat(10_000);
        assert_eq!(
            shown(&format!("{start}1"), &format!("{start}2")),
            [
                "1 | ... 10 10 10 10 10 10 10 10 2",
                "  |                             ^"
            ]
        );
    }

    #[test]
    fn an_output_that_ends_early_shows_its_end() {
        assert_eq!(shown("1\n2\n", "1\n"), ["1 | 1", "2 | (end)", "  | ^"]);
    }
}
