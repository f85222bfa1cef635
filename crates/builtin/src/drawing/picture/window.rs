//! The rectangle of a map that a picture shows.

use std::ops::Range;

use jailbreak_core::{Map, Position};

/// A rectangle of cells.
#[derive(PartialEq, Eq)]
pub(super) struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Window {
    pub fn whole(map: &Map) -> Self {
        Self {
            rows: 0..map.height(),
            columns: 0..map.width(),
        }
    }

    /// The largest window with no side over `longest_side`, as nearly centred
    /// on `centre` as the edges of the map allow.
    pub fn around(map: &Map, centre: Position, longest_side: usize) -> Self {
        Self {
            rows: range_around(centre.row, longest_side, map.height()),
            columns: range_around(centre.column, longest_side, map.width()),
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn longest_side(&self) -> usize {
        self.height().max(self.width())
    }

    pub fn contains(&self, at: Position) -> bool {
        self.rows.contains(&at.row) && self.columns.contains(&at.column)
    }
}

/// Up to `length` indices around `centre`, all within `0..end`.
fn range_around(centre: usize, length: usize, end: usize) -> Range<usize> {
    let last_start = end.saturating_sub(length);
    let start = centre.saturating_sub(length / 2).min(last_start);
    start..end.min(start + length)
}
