//! A change to a source. It is given in bytes, so that everything else in the
//! file stays as it is.

use std::ops::Range;

/// What sort of mistake an edit would correct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditKind {
    /// Skips an iteration of a loop for some values.
    Guard,
    /// Changes a value that stands for infinity, or a type that is too narrow.
    Sentinel,
    /// Makes an array larger.
    Size,
    /// Balances a table of directions.
    Table,
    /// Changes a comparison's strictness, or what it compares with.
    Bound,
    /// Changes the end of a queue that is used, or the order of a heap.
    Queue,
    /// Resets a variable for each iteration of a loop.
    Reset,
    /// Changes how input is read or output is written.
    InputOutput,
    /// Raises the limit on recursion.
    Recursion,
    /// Replaces a small number, a character or a truth value.
    Constant,
    /// Replaces or drops an operator, or a keyword or function that acts as
    /// one.
    Operator,
    /// Adds a small number to a value, or drops one that is added.
    Offset,
    /// Replaces a variable with another, or swaps two values.
    Variable,
    /// Deletes, moves or replaces a statement.
    Statement,
}

/// New text for one range of bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Replacement {
    pub range: Range<usize>,
    pub text: String,
}

impl Replacement {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            range,
            text: text.into(),
        }
    }

    /// How many bytes longer it makes the source.
    fn growth(&self) -> isize {
        self.text.len() as isize - self.range.len() as isize
    }
}

/// One or more replacements in a source, which are tried together.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What sort of mistake it would correct.
    pub kind: EditKind,
    /// How many separate corrections a person would count in it.
    pub parts: usize,
    /// These are in order and do not overlap, if the edit is well formed.
    pub(crate) replacements: Vec<Replacement>,
}

impl Edit {
    pub(crate) fn replace(kind: EditKind, range: Range<usize>, text: impl Into<String>) -> Self {
        Self::from_replacements(kind, [Replacement::new(range, text)])
    }

    pub(crate) fn insert(kind: EditKind, offset: usize, text: impl Into<String>) -> Self {
        Self::replace(kind, offset..offset, text)
    }

    pub(crate) fn delete(kind: EditKind, range: Range<usize>) -> Self {
        Self::replace(kind, range, "")
    }

    /// One change that may have to be made in several places.
    pub(crate) fn from_replacements(
        kind: EditKind,
        replacements: impl IntoIterator<Item = Replacement>,
    ) -> Self {
        let mut replacements = Vec::from_iter(replacements);
        replacements.sort_by_key(|each| (each.range.start, each.range.end));
        Self {
            kind,
            parts: 1,
            replacements,
        }
    }

    /// The bytes from its first replacement to its last.
    pub(crate) fn span(&self) -> Range<usize> {
        match &self.replacements[..] {
            [] => 0..0,
            [only] => only.range.clone(),
            [first, .., last] => first.range.start..last.range.end,
        }
    }

    /// Whether it has replacements, which are in order and do not overlap.
    pub(crate) fn is_well_formed(&self) -> bool {
        let is_in_order = self
            .replacements
            .is_sorted_by(|left, right| left.range.end <= right.range.start);
        is_in_order && !self.replacements.is_empty()
    }

    /// Whether applying it to `text` would make a difference.
    pub(crate) fn changes(&self, text: &str) -> bool {
        self.replacements
            .iter()
            .any(|each| text[each.range.clone()] != each.text)
    }

    /// The edited form of one `part` of `bytes`, which must contain every
    /// replacement.
    pub(crate) fn apply_within(&self, bytes: &[u8], part: Range<usize>) -> Vec<u8> {
        let mut edited = Vec::new();
        let mut copied = part.start;
        for Replacement { range, text } in &self.replacements {
            edited.extend_from_slice(&bytes[copied..range.start]);
            edited.extend_from_slice(text.as_bytes());
            copied = range.end;
        }
        edited.extend_from_slice(&bytes[copied..part.end]);
        edited
    }

    /// Combines this edit with `next`, which is an edit of its result. Returns
    /// `None` if `next` changes text that this edit wrote.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let mut replacements = self.replacements.clone();
        for Replacement { range, text } in &next.replacements {
            let original = self.original_range(range)?;
            replacements.push(Replacement::new(original, text));
        }
        Some(Self {
            parts: self.parts + next.parts,
            ..Self::from_replacements(self.kind, replacements)
        })
    }

    /// Where a `range` of the edited source was before this edit. Returns
    /// `None` if it overlaps text that this edit wrote.
    fn original_range(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let mut growth = 0;
        for own in &self.replacements {
            let written_start = own.range.start.wrapping_add_signed(growth);
            let written_end = written_start + own.text.len();
            if range.end <= written_start {
                break;
            }
            if range.start < written_end {
                return None;
            }
            growth += own.growth();
        }
        let start = range.start.wrapping_add_signed(-growth);
        let end = range.end.wrapping_add_signed(-growth);
        Some(start..end)
    }

    /// Each edit that lacks just one of this edit's replacements, in their
    /// order. There are none if it has only one.
    pub fn reductions(&self) -> Vec<Self> {
        let mut reductions = Vec::new();
        for index in 0..self.replacements.len() {
            let mut reduced = self.clone();
            reduced.replacements.remove(index);
            if reduced.is_well_formed() {
                reductions.push(reduced);
            }
        }
        reductions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply(edit: &Edit, bytes: &[u8]) -> Vec<u8> {
        edit.apply_within(bytes, 0..bytes.len())
    }

    #[test]
    fn a_second_edit_is_mapped_back_to_the_original() {
        let original = b"abcdefgh";
        let first = Edit::from_replacements(
            EditKind::Size,
            [Replacement::new(1..2, "long"), Replacement::new(4..6, "")],
        );
        let edited = apply(&first, original);
        assert_eq!(edited, b"alongcdgh");
        let written_by_first = 1..5;

        for start in 0..edited.len() {
            let second = Edit::replace(EditKind::Size, start..start + 1, "X");
            let combined = first.then(&second).map(|both| apply(&both, original));
            if written_by_first.contains(&start) {
                assert_eq!(combined, None, "{start}");
            } else {
                assert_eq!(combined, Some(apply(&second, &edited)), "{start}");
            }
        }
    }
}
