//! Dropping the pieces that an edit does not need.

use std::ops::Range;

use jailbreak_harness::{Cancel, Result};
use jailbreak_repair::{Edit, ParsedSource, Schema};

use crate::builds::{Builder, Candidate};

/// So many smaller edits are built at once. Most of a larger group would be wasted,
/// since they all change when one is accepted.
const GROUP: usize = 2;

/// Of the pieces that would need a build each, so many are tried alone.
const MOST_OWN_BUILDS: usize = 3;

pub(super) struct Minimizer<'a> {
    pub source: &'a ParsedSource,
    pub builder: &'a Builder<'a>,
    pub cancel: Cancel<'a>,
    pub is_good: &'a dyn Fn(&Candidate) -> Result<bool>,
}

impl Minimizer<'_> {
    /// `edit`, less each piece without which it is still good.
    pub fn minimize(&self, edit: &Edit) -> Result<Edit> {
        if edit.piece_count() > GROUP
            && let Some(piece) = self.piece_that_suffices(edit)?
        {
            return Ok(piece);
        }
        let mut minimal = edit.clone();
        let mut length = minimal.piece_count();
        while length > 1 {
            length = length.div_ceil(2);
            minimal = self.without_runs(minimal, length)?;
        }
        Ok(minimal)
    }

    /// One is often enough, and most can be tried in one build.
    fn piece_that_suffices(&self, edit: &Edit) -> Result<Option<Edit>> {
        let (mut pieces, alone): (Vec<Edit>, Vec<Edit>) = edit
            .pieces()
            .partition(|piece| Schema::can_hold(self.source, piece));
        pieces.extend(alone.into_iter().take(MOST_OWN_BUILDS));
        Ok(self
            .first_good(&pieces)?
            .map(|index| pieces.swap_remove(index)))
    }

    /// `edit`, less each run of `length` pieces that it does not need.
    fn without_runs(&self, mut edit: Edit, length: usize) -> Result<Edit> {
        let mut start = 0;
        loop {
            let runs = runs_from(start, length, edit.piece_count());
            let Some(last) = runs.last() else {
                return Ok(edit);
            };
            let mut smaller: Vec<Edit> = runs
                .iter()
                .map(|run| edit.without_pieces(run.clone()))
                .collect();
            if let Some(index) = self.first_good(&smaller)? {
                start = runs[index].start;
                edit = smaller.swap_remove(index);
            } else {
                start = last.end;
            }
        }
    }

    fn first_good(&self, edits: &[Edit]) -> Result<Option<usize>> {
        for (edit, candidate) in
            self.builder
                .build_edits(self.source, &Vec::from_iter(edits), self.cancel)?
        {
            if (self.is_good)(&candidate)? {
                return Ok(edits.iter().position(|each| std::ptr::eq(each, edit)));
            }
        }
        Ok(None)
    }
}

/// The next runs of `length` pieces to try without. None is all of the `count`.
fn runs_from(start: usize, length: usize, count: usize) -> Vec<Range<usize>> {
    let runs = (start..count)
        .step_by(length)
        .map(|first| first..count.min(first + length));
    runs.filter(|run| run.len() < count).take(GROUP).collect()
}
