//! The same edit in two places. A mistake in code that was copied may spoil
//! every test until both copies are corrected.

use std::collections::BTreeMap;

use crate::edit::{Edit, EditKind, Replacement};
use crate::rewrite;
use crate::source::ParsedSource;

/// The kinds of edit that are paired.
const KINDS: [EditKind; 4] = [
    EditKind::Bound,
    EditKind::Size,
    EditKind::Offset,
    EditKind::Constant,
];

/// An edit with more copies than this is not paired, since the number of pairs
/// grows with the square.
const MOST_COPIES: usize = 4;

/// A replacement with the rest of its line. Copies of an edit have equal ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct EditedLine {
    before: String,
    old: String,
    new: String,
    after: String,
}

impl EditedLine {
    fn new(file_text: &str, Replacement { range, text }: &Replacement) -> Self {
        let before = rewrite::line_before(file_text, range.start);
        let after = rewrite::line_after(file_text, range.end);
        Self {
            before: before.trim_start().to_owned(),
            old: file_text[range.clone()].to_owned(),
            new: text.clone(),
            after: after.trim_end().to_owned(),
        }
    }

    /// The line with every name of one letter blanked, so that a loop over rows
    /// matches a loop over columns.
    fn shape(&self) -> Self {
        Self {
            before: blank_short_names(&self.before),
            old: blank_short_names(&self.old),
            new: blank_short_names(&self.new),
            after: blank_short_names(&self.after),
        }
    }
}

/// Each pair of `singles` that make the same change to similar lines.
pub(super) fn edits(source: &ParsedSource, singles: &[Edit]) -> Vec<Edit> {
    let mut pairs = Vec::new();
    for copies in groups_of_copies(source, singles) {
        for (position, &second) in copies.iter().enumerate() {
            for &first in &copies[..position] {
                pairs.push(singles[first].and(&singles[second]));
            }
        }
    }
    pairs
}

/// Groups the indices of the edits that are copies of each other. The groups
/// are in the order of their first edits.
fn groups_of_copies(source: &ParsedSource, singles: &[Edit]) -> Vec<Vec<usize>> {
    let mut by_line: BTreeMap<EditedLine, Vec<usize>> = BTreeMap::new();
    for (index, edit) in singles.iter().enumerate() {
        if KINDS.contains(&edit.kind)
            && let [replacement] = &edit.replacements[..]
        {
            let line = EditedLine::new(source.text(), replacement);
            by_line.entry(line.shape()).or_default().push(index);
            by_line.entry(line).or_default().push(index);
        }
    }
    let mut groups: Vec<_> = by_line.into_values().collect();
    groups.retain(|copies| copies.len() <= MOST_COPIES);
    groups.sort_by_key(|copies| copies[0]);
    groups
}

/// Drops white space, and writes `_` for each word with just one letter.
fn blank_short_names(code: &str) -> String {
    let mut blanked = String::new();
    for word in code.split_inclusive(|each: char| !each.is_alphanumeric()) {
        let letters = word.chars().filter(|each| each.is_alphabetic()).count();
        blanked += if letters == 1 { "_" } else { word.trim() };
    }
    blanked
}
