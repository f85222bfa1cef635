//! What an edit says about the mistakes that it corrects.

use crate::edit::{Edit, EditKind, Piece};
use crate::source::ParsedSource;

/// One step of an edit, as a person would see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    /// Which of the edits that were [joined](Edit::then) it is, from 0.
    pub step: usize,
    /// What sort of mistake it corrects.
    pub kind: EditKind,
    /// The line of its main change, from 1.
    pub line: usize,
    /// What that change removes, on one line. It is empty for an insertion.
    pub old: String,
    /// What it writes, on one line. It is empty for a deletion.
    pub new: String,
    /// Whether it also writes `old` in the place of `new`.
    pub is_swap: bool,
}

impl ParsedSource {
    /// A correction for each step of `edit` that has any piece left.
    pub fn corrections(&self, edit: &Edit) -> Vec<Correction> {
        let steps = edit.pieces.chunk_by(|one, next| one.step == next.step);
        steps.map(|pieces| self.correction(pieces)).collect()
    }

    /// `pieces` are those of one step.
    fn correction(&self, pieces: &[Piece]) -> Correction {
        let piece = &pieces[0];
        let main = &piece.replacements[0];
        let old = &self.text()[main.range.clone()];
        let indentation = old.len() - old.trim_start().len();
        let is_swap = pieces
            .iter()
            .flat_map(|each| &each.replacements)
            .any(|other| other.text == old && self.text()[other.range.clone()] == main.text);
        Correction {
            is_swap,
            step: piece.step,
            kind: piece.kind,
            line: self.line_at(main.range.start + indentation),
            old: on_one_line(old),
            new: on_one_line(&main.text),
        }
    }

    /// Where `line` of the edited source is in this one. `None` if `edit` wrote
    /// all of it. Lines count from 1.
    pub fn line_before_edit(&self, edit: &Edit, line: usize) -> Option<usize> {
        let edited = self.apply(edit);
        let mut lines = edited.split_inclusive(|&byte| byte == b'\n');
        let start: usize = lines.by_ref().take(line - 1).map(<[u8]>::len).sum();
        let code = lines.next()?.trim_ascii_end();
        let indentation = code.len() - code.trim_ascii_start().len();
        (start + indentation..start + code.len())
            .find_map(|offset| edit.original_range(&(offset..offset + 1)))
            .map(|range| self.line_at(range.start))
    }
}

fn on_one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}
