//! A change to a source. It is given in bytes, so that everything else in the
//! file stays as it is.

use std::ops::Range;

/// What sort of mistake an edit would correct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditKind {
    /// Skips an iteration of a loop for some values.
    Guard,
    /// Skips an iteration of a loop if an index is out of bounds.
    IndexCheck,
    /// Raises a value that stands for infinity, or for an upper bound.
    Sentinel,
    /// Raises the fixed number of rounds of a loop.
    Rounds,
    /// Lowers an infinity, so that it can be added to.
    Headroom,
    /// Gives integers a wider type.
    Width,
    /// Computes or prints with more precision.
    Precision,
    /// Reduces a value by the modulus, or changes the modulus.
    Modulus,
    /// Gives a first value to a variable that has none.
    Initializer,
    /// Changes the value from which a minimum or a maximum starts.
    StartingValue,
    /// Makes an array larger.
    Size,
    /// Balances a table of directions.
    Table,
    /// Changes a comparison's strictness, or what it compares with.
    Bound,
    /// Changes the end of a queue that is used, or the order of a heap.
    Queue,
    /// Skips an entry of a queue whose vertex has been expanded.
    Revisit,
    /// Makes a set of a list that is searched.
    Lookup,
    /// Raises the base in which two values are packed into one number.
    Radix,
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
    /// Replaces a value with any variable that is used nearby.
    Operand,
    /// Deletes, moves, copies or replaces a statement.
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
    pub(crate) pieces: Vec<Piece>,
    /// Those of all the pieces. They are in order and do not overlap, if the
    /// edit is well formed.
    pub(crate) replacements: Vec<Replacement>,
}

/// A part of an edit that may turn out to be needless.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub kind: EditKind,
    /// Which of the edits that were [joined](Edit::then) it is from, from 0.
    pub step: usize,
    /// The first is the point of the piece, and any others follow from it. Two
    /// pieces may share one of those.
    pub replacements: Vec<Replacement>,
}

impl Piece {
    pub fn new(kind: EditKind, replacements: impl IntoIterator<Item = Replacement>) -> Self {
        Self {
            kind,
            step: 0,
            replacements: Vec::from_iter(replacements),
        }
    }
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
        let pieces = replacements
            .into_iter()
            .map(|each| Piece::new(kind, [each]));
        Self::from_pieces(kind, pieces)
    }

    /// One change that takes all of `replacements`.
    pub(crate) fn indivisible(
        kind: EditKind,
        replacements: impl IntoIterator<Item = Replacement>,
    ) -> Self {
        Self::from_pieces(kind, [Piece::new(kind, replacements)])
    }

    pub(crate) fn from_pieces(kind: EditKind, pieces: impl IntoIterator<Item = Piece>) -> Self {
        let pieces = Vec::from_iter(pieces);
        let mut replacements: Vec<Replacement> = pieces
            .iter()
            .flat_map(|piece| piece.replacements.clone())
            .collect();
        replacements.sort_by_key(|each| (each.range.start, each.range.end));
        replacements.dedup();
        Self {
            kind,
            pieces,
            replacements,
        }
    }

    /// The edit that changes nothing.
    pub fn none() -> Self {
        Self::from_pieces(EditKind::Statement, [])
    }

    /// This edit and `other` at once, as one step. Both are edits of one source.
    pub(crate) fn and(&self, other: &Self) -> Self {
        Self::from_pieces(self.kind, [&self.pieces[..], &other.pieces].concat())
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
        let step = self.pieces.last().map_or(0, |piece| piece.step + 1);
        let mut pieces = self.pieces.clone();
        for piece in &next.pieces {
            let mut moved = Piece {
                step,
                ..piece.clone()
            };
            for replacement in &mut moved.replacements {
                replacement.range = self.original_range(&replacement.range)?;
            }
            pieces.push(moved);
        }
        Some(Self::from_pieces(self.kind, pieces))
    }

    /// Where a `range` of the edited source was before this edit. Returns
    /// `None` if it overlaps text that this edit wrote.
    pub(crate) fn original_range(&self, range: &Range<usize>) -> Option<Range<usize>> {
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

    /// The number of its parts that can be left out one by one.
    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// Each of those parts as an edit.
    pub fn pieces(&self) -> impl Iterator<Item = Self> {
        self.pieces
            .iter()
            .map(|piece| Self::from_pieces(piece.kind, [piece.clone()]))
    }

    /// The same without the pieces at these `indices`.
    #[must_use]
    pub fn without_pieces(&self, indices: Range<usize>) -> Self {
        let mut pieces = self.pieces.clone();
        pieces.drain(indices);
        Self::from_pieces(self.kind, pieces)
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
