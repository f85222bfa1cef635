//! An edit as a unified diff.

use diffy::{DiffOptions, Hunk, Line};

use crate::edit::Edit;
use crate::source::ParsedSource;

/// How many unchanged lines a person is shown on each side of a change.
const SHOWN_CONTEXT: usize = 1;

/// An edit in the forms that are saved and shown.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The input for `patch FILE`. Its lines have the source's own encoding and
    /// endings.
    pub diff: Vec<u8>,
    /// The lines of the original, from 1, that it changes or inserts something
    /// before.
    pub lines: Vec<usize>,
    /// Each changed place, for people: the number of its first changed line,
    /// and its lines with `+`, `-` or a space in front.
    pub places: Vec<(usize, Vec<String>)>,
}

impl Patch {
    /// Describes `edit`. The file's `name` is only for the diff's header.
    pub fn new(name: &str, source: &ParsedSource, edit: &Edit) -> Self {
        let original = source.bytes();
        let edited = source.apply(edit);

        let mut options = DiffOptions::new();
        options.set_original_filename(name.to_owned());
        options.set_modified_filename(name.to_owned());
        let diff = options.create_patch_bytes(original, &edited).to_bytes();

        options.set_context_len(SHOWN_CONTEXT);
        let mut lines = Vec::new();
        let mut places = Vec::new();
        for hunk in options.create_patch_bytes(original, &edited).hunks() {
            let changed = changed_lines(hunk);
            if let Some(&first) = changed.first() {
                let shown = hunk.lines().iter().map(show_line).collect();
                places.push((first, shown));
            }
            lines.extend(changed);
        }
        lines.dedup();

        Self {
            diff,
            lines,
            places,
        }
    }
}

/// The lines of the original that `hunk` deletes or inserts something before.
fn changed_lines(hunk: &Hunk<'_, [u8]>) -> Vec<usize> {
    let mut changed = Vec::new();
    // The hunk of an empty file starts at 0.
    let mut number = hunk.old_range().start().max(1);
    let mut follows_change = false;
    for line in hunk.lines() {
        match line {
            Line::Context(_) => number += 1,
            Line::Delete(_) => {
                changed.push(number);
                number += 1;
            }
            // It continues a change that already has its number.
            Line::Insert(_) if follows_change => {}
            Line::Insert(_) => changed.push(number),
        }
        follows_change = !matches!(line, Line::Context(_));
    }
    changed
}

fn show_line(line: &Line<'_, [u8]>) -> String {
    let (mark, bytes) = match line {
        Line::Context(bytes) => (' ', bytes),
        Line::Delete(bytes) => ('-', bytes),
        Line::Insert(bytes) => ('+', bytes),
    };
    format!("{mark}{}", String::from_utf8_lossy(bytes).trim_end())
}
