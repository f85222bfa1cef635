//! The labelled fields and titled blocks of which a failure's report is made.

use jailbreak_harness::layout::{BOLD, wrapped};
use jailbreak_harness::text::one_line;
use jailbreak_harness::{Program, SourceLine};

/// The column at which the text of every field starts.
const LABEL_WIDTH: usize = 10;

/// A line of source is cut off after this many characters.
const SOURCE_CHARACTERS: usize = 200;

/// A label, and text that wraps beside it.
pub fn field(label: &str, text: &str) -> String {
    let lead = format!("{BOLD}{label:<LABEL_WIDTH$}{BOLD:#}");
    wrapped(&lead, &one_line(text))
}

/// The field that quotes a line of the source of `program`.
pub fn source_line(program: &Program, line: &SourceLine) -> String {
    let text: String = line.text.chars().take(SOURCE_CHARACTERS).collect();
    let place = format!("{}:{}", program.name(), line.number);
    field("Line", &format!("{place}: {text}"))
}

/// A title above indented lines, or nothing if there are no lines.
pub fn block(title: &str, lines: &[impl AsRef<str>]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let mut text = format!("{BOLD}{title}{BOLD:#}\n");
    for line in lines {
        text.extend(["  ", line.as_ref(), "\n"]);
    }
    text
}
