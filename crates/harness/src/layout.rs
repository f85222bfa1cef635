//! Laying out text for a terminal of 80 columns: styles, paragraphs, tables and
//! blocks.

use anstyle::{AnsiColor, Style};
pub use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use crate::text::one_line;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

const COLUMN_GAP: &str = "  ";

const WIDTH: usize = 80;

/// The columns between two blocks that are side by side.
const GAP: usize = 3;

/// Those of `parts` that are not empty, with a blank line between them. Each
/// must end its last line.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join("\n")
}

/// `text` after `lead`, with further lines indented to match. A word is never
/// split.
pub fn wrapped(lead: &str, text: &str) -> String {
    let indent = " ".repeat(display_width(lead));
    let options = Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// Blocks of lines side by side. A block that does not fit starts a new row.
pub fn side_by_side(blocks: &[String]) -> String {
    let mut rows: Vec<Vec<&str>> = Vec::new();
    let mut used = 0;
    for block in blocks.iter().filter(|block| !block.is_empty()) {
        let width = block_width(block);
        match rows.last_mut() {
            Some(row) if used + width <= WIDTH => row.push(block),
            _ => {
                rows.push(vec![block]);
                used = 0;
            }
        }
        used += width + GAP;
    }
    paragraphs(rows.iter().map(|row| joined(row)))
}

fn block_width(block: &str) -> usize {
    block.lines().map(display_width).max().unwrap_or(0)
}

/// One row of blocks, aligned at the top.
fn joined(blocks: &[&str]) -> String {
    let height = blocks.iter().map(|block| block.lines().count()).max();
    let mut lines = vec![String::new(); height.unwrap_or(0)];
    for block in blocks {
        let width = block_width(block) + GAP;
        let mut parts = block.lines();
        for line in &mut lines {
            let part = parts.next().unwrap_or_default();
            line.push_str(part);
            line.push_str(&" ".repeat(width - display_width(part)));
        }
    }
    lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

/// Lines up `rows`, of which the first is the header. The columns for which
/// `is_text` holds are flush left, and the rest flush right.
pub fn table(rows: &[Vec<String>], is_text: impl Fn(usize) -> bool) -> String {
    let widths = column_widths(rows);
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let style = if index == 0 { BOLD } else { Style::new() };
        let line = aligned_row(row, &widths, &is_text);
        lines.push(format!("{style}{}{style:#}\n", line.trim_end()));
    }
    lines.concat()
}

/// The width on screen of each column's widest cell. Rows may differ in length.
fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; column_count];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = one_line(cell).width().max(*width);
        }
    }
    widths
}

fn aligned_row(row: &[String], widths: &[usize], is_text: impl Fn(usize) -> bool) -> String {
    let mut cells = Vec::new();
    for (column, cell) in row.iter().enumerate() {
        let cell = one_line(cell);
        let padding = " ".repeat(widths[column] - cell.width());
        if is_text(column) {
            cells.push(cell + &padding);
        } else {
            cells.push(padding + &cell);
        }
    }
    cells.join(COLUMN_GAP)
}
