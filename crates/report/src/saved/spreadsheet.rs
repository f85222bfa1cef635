//! Keeping a spreadsheet from running a user's text as a formula.

use std::borrow::Cow;

use jailbreak_harness::text::one_line;

/// Tells a spreadsheet that the rest of the cell is text.
const ESCAPE: char = '\'';

/// The characters with which a formula starts. Text that starts with [`ESCAPE`]
/// is escaped as well, so that it is read back unchanged.
const ESCAPED_STARTS: [char; 5] = ['=', '+', '-', '@', ESCAPE];

/// A user's text as a cell that stays text in a spreadsheet, and that keeps its
/// row on one line.
pub fn as_text(text: &str) -> Cow<'_, str> {
    let text: Cow<'_, str> = if text.contains(char::is_control) {
        one_line(text).into()
    } else {
        text.into()
    };
    if needs_escape(&text) {
        format!("{ESCAPE}{text}").into()
    } else {
        text
    }
}

/// Removes the escape that [`as_text`] added to `cell`, if it added one.
pub(super) fn unescaped(cell: &str) -> &str {
    match cell.strip_prefix(ESCAPE) {
        Some(text) if needs_escape(text) => text,
        _ => cell,
    }
}

fn needs_escape(text: &str) -> bool {
    text.trim_start().starts_with(ESCAPED_STARTS)
}
