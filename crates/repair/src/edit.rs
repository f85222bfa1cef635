//! A change to a source, in bytes, so that everything else in the file stays as
//! it is.

use std::ops::Range;

/// What sort of mistake an edit would correct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditKind {
    /// Skips a step of a loop for some values.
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
    /// Sets a variable back for each step of a loop.
    Reset,
    /// Changes how input is read or output is written.
    InputOutput,
    /// Raises the limit on recursion.
    Recursion,
    Constant,
    Operator,
    Offset,
    Variable,
    /// Deletes, moves or replaces a statement.
    Statement,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Replacement {
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub kind: EditKind,
    /// How many edits a person would count it as.
    pub count: usize,
    /// In order, and with no overlap.
    pub(crate) replacements: Vec<Replacement>,
}

impl Edit {
    pub(crate) fn new(kind: EditKind, range: Range<usize>, text: impl Into<String>) -> Self {
        Self::of_several(kind, [(range, text.into())])
    }

    /// One change that has to be made in several places.
    pub(crate) fn of_several(
        kind: EditKind,
        changes: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        let mut replacements: Vec<_> = changes
            .into_iter()
            .map(|(range, text)| Replacement { range, text })
            .collect();
        replacements.sort_by_key(|replacement| (replacement.range.start, replacement.range.end));
        Self {
            kind,
            count: 1,
            replacements,
        }
    }

    /// The bytes from its first change to its last.
    pub(crate) fn span(&self) -> Range<usize> {
        let (first, last) = (self.replacements.first(), self.replacements.last());
        first.map_or(0, |first| first.range.start)..last.map_or(0, |last| last.range.end)
    }

    pub(crate) fn is_well_formed(&self) -> bool {
        !self.replacements.is_empty()
            && self
                .replacements
                .windows(2)
                .all(|pair| pair[0].range.end <= pair[1].range.start)
    }

    /// The `part` of `bytes`, which must hold all its changes, with those made.
    pub(crate) fn apply_within(&self, bytes: &[u8], part: Range<usize>) -> Vec<u8> {
        let (mut edited, mut copied) = (Vec::new(), part.start);
        for Replacement { range, text } in &self.replacements {
            edited.extend(bytes[copied..range.start].iter().chain(text.as_bytes()));
            copied = range.end;
        }
        edited.extend(&bytes[copied..part.end]);
        edited
    }

    /// This edit and `next`, which is an edit of its result. `None` if that
    /// changes text which this one wrote.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let original = |Replacement { range, text }: &Replacement| {
            let mut growth = 0_isize;
            for own in &self.replacements {
                let start = own.range.start.wrapping_add_signed(growth);
                if range.end <= start {
                    break;
                } else if range.start < start + own.text.len() {
                    return None;
                }
                growth += own.text.len() as isize - own.range.len() as isize;
            }
            Some((
                range.start.wrapping_add_signed(-growth)..range.end.wrapping_add_signed(-growth),
                text.clone(),
            ))
        };
        let added: Vec<_> = next
            .replacements
            .iter()
            .map(original)
            .collect::<Option<_>>()?;
        let own = self
            .replacements
            .iter()
            .map(|own| (own.range.clone(), own.text.clone()));
        Some(Self {
            count: self.count + next.count,
            ..Self::of_several(self.kind, own.chain(added))
        })
    }

    /// Each edit that lacks just one of its changes. There are none if it has
    /// only one.
    pub fn reductions(&self) -> Vec<Self> {
        let without = |index: usize| {
            let mut reduced = self.clone();
            reduced.replacements.remove(index);
            reduced
        };
        (0..self.replacements.len())
            .map(without)
            .filter(Self::is_well_formed)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_edit_is_mapped_back_to_the_original() {
        let apply = |edit: &Edit, bytes: &[u8]| edit.apply_within(bytes, 0..bytes.len());
        let first = Edit::of_several(
            EditKind::Size,
            [(1..2, "long".into()), (4..6, String::new())],
        );
        let once = apply(&first, b"abcdefgh");
        assert_eq!(once, b"alongcdgh");
        for start in 0..once.len() {
            let second = Edit::new(EditKind::Size, start..start + 1, "X");
            let expected = (!(1..5).contains(&start)).then(|| apply(&second, &once));
            assert_eq!(
                first.then(&second).map(|both| apply(&both, b"abcdefgh")),
                expected,
                "{start}"
            );
        }
    }
}
