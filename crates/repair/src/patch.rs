//! An edit as a unified diff.

use diffy::{DiffOptions, Line};

use crate::{Edit, ParsedSource};

#[derive(Clone, Debug)]
pub struct Patch {
    /// For `patch FILE`. Its lines have the source's own encoding and endings.
    pub diff: Vec<u8>,
    /// The lines of the original, from 1, that it changes or inserts something
    /// before.
    pub lines: Vec<usize>,
    /// Each changed place, for people: its first line, and its lines with `+`,
    /// `-` or a space in front.
    pub places: Vec<(usize, Vec<String>)>,
}

impl Patch {
    /// `name` is only for the diff's header.
    pub fn new(name: &str, source: &ParsedSource, edit: &Edit) -> Self {
        let (edited, mut options) = (source.apply(edit), DiffOptions::new());
        options
            .set_original_filename(name.to_owned())
            .set_modified_filename(name.to_owned());
        let diff = options
            .create_patch_bytes(&source.bytes, &edited)
            .to_bytes();
        let (mut lines, mut places) = (Vec::new(), Vec::new());
        for hunk in options
            .set_context_len(1)
            .create_patch_bytes(&source.bytes, &edited)
            .hunks()
        {
            let (mut number, mut shown, earlier) = (
                hunk.old_range().start().max(1),
                Vec::<String>::new(),
                lines.len(),
            );
            for line in hunk.lines() {
                let (mark, bytes) = match line {
                    Line::Context(bytes) => (' ', bytes),
                    Line::Delete(bytes) => ('-', bytes),
                    Line::Insert(bytes) => ('+', bytes),
                };
                let follows_change = shown.last().is_some_and(|last| !last.starts_with(' '));
                if mark == '-' || (mark == '+' && !follows_change) {
                    lines.push(number);
                }
                number += usize::from(mark != '+');
                shown.push(format!(
                    "{mark}{}",
                    String::from_utf8_lossy(bytes).trim_end()
                ));
            }
            places.extend(lines.get(earlier).map(|&first| (first, shown)));
        }
        lines.dedup();
        Self {
            diff,
            lines,
            places,
        }
    }
}
