//! Styles, paragraphs and tables, for text that people read.

use anstyle::{AnsiColor, Style};
use jailbreak_harness::text::one_line;
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

const COLUMN_GAP: &str = "  ";

/// Those of `parts` that are not empty, with a blank line between them. Each
/// must end its last line.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join("\n")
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
