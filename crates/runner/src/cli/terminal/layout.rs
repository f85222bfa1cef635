//! Fitting text to a screen of 80 columns.

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use crate::cli::terminal::moving_layout::paragraphs;

const WIDTH: usize = 80;
const GAP: usize = 3;

/// `text` after `lead`, with further lines indented to match. A word is never
/// split.
pub fn wrapped(lead: &str, text: &str) -> String {
    let indent = " ".repeat(display_width(lead));
    let options = Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent);
    textwrap::fill(
        text,
        options
            .break_words(false)
            .word_splitter(WordSplitter::NoHyphenation),
    ) + "\n"
}

/// Blocks of lines side by side as far as they fit, and then one row of them
/// below another.
pub fn side_by_side(blocks: &[String]) -> String {
    let width = |block: &String| block.lines().map(display_width).max().unwrap_or(0);
    let (mut rows, mut used): (Vec<Vec<&String>>, _) = (Vec::new(), 0);
    for block in blocks.iter().filter(|block| !block.is_empty()) {
        match rows.last_mut() {
            Some(row) if used + width(block) <= WIDTH => row.push(block),
            _ => {
                rows.push(vec![block]);
                used = 0;
            }
        }
        used += width(block) + GAP;
    }
    let joined = |row: Vec<&String>| {
        let mut lines = vec![
            String::new();
            row.iter()
                .map(|block| block.lines().count())
                .max()
                .unwrap_or(0)
        ];
        for block in row {
            let width = width(block) + GAP;
            for (line, part) in lines
                .iter_mut()
                .zip(block.lines().chain(std::iter::repeat("")))
            {
                line.extend([part, &" ".repeat(width - display_width(part))]);
            }
        }
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    };
    paragraphs(rows.into_iter().map(joined))
}
