//! Styles, paragraphs and tables.

use anstyle::{AnsiColor, Style};
use jailbreak_harness::text::one_line;
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Those of `parts` that are not empty, with a blank line between them. Each
/// must end its last line.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Columns two spaces apart. Those for which `is_text` holds are flush left,
/// and the rest flush right.
pub fn table(rows: &[Vec<String>], is_text: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| Some(one_line(row.get(column)?).width()))
            .max()
    };
    let line = |(number, row): (usize, &Vec<String>)| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let cell = one_line(cell);
            let padding = " ".repeat(width(column).unwrap_or(0) - cell.width());
            if is_text(column) {
                cell + &padding
            } else {
                padding + &cell
            }
        });
        let style = if number == 0 { BOLD } else { Style::new() };
        format!(
            "{style}{}{style:#}\n",
            cells.collect::<Vec<_>>().join("  ").trim_end()
        )
    };
    rows.iter().enumerate().map(line).collect()
}
