//! A set of cells within a 16×16 tile, as one vector with a lane for each
//! column. Bit 0 is the top row.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u64x4};

pub(super) const SIDE: usize = 16;

pub(super) type Cells<S> = u16x16<S>;

/// [`Cells`] in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Tile([u16; SIDE]);

impl Tile {
    #[inline(always)]
    pub fn new<S: Simd>(cells: Cells<S>) -> Self {
        Self(cells.to_array())
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Cells<S> {
        Cells::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, cells: Cells<S>) {
        cells.store_array(&mut self.0);
    }

    #[inline(always)]
    pub fn insert<S: Simd>(&mut self, cells: Cells<S>) {
        self.set(self.get(cells.simd) | cells);
    }
}

/// The cells of one row of every tile.
#[inline(always)]
pub(super) fn row<S: Simd>(simd: S, row: usize) -> Cells<S> {
    Cells::splat(simd, 1 << (row % SIDE))
}

/// The cells of one column of every tile.
#[inline(always)]
pub(super) fn column<S: Simd>(simd: S, column: usize) -> Cells<S> {
    Cells::from_fn(simd, |lane| lane as u16)
        .simd_eq((column % SIDE) as u16)
        .to_vector()
        .cast_unsigned()
}

#[inline(always)]
pub(super) fn any<S: Simd>(cells: Cells<S>) -> bool {
    !cells.bitcast::<u64x4<S>>().simd_eq(0).all_true()
}

/// The cells of the same tile that share a side with one of `cells`.
#[inline(always)]
fn adjacent<S: Simd>(cells: Cells<S>) -> Cells<S> {
    ((cells >> 1) | (cells << 1))
        | (cells.shift_elements_left::<1>(0) | cells.shift_elements_right::<1>(0))
}

/// The cells that share a side with one of `cells` in the tiles above, below,
/// to the left and to the right.
#[inline(always)]
pub(super) fn across_edges<S: Simd>(cells: Cells<S>) -> [Cells<S>; 4] {
    [
        cells << 15,
        cells >> 15,
        cells.shift_elements_right::<15>(0),
        cells.shift_elements_left::<15>(0),
    ]
}

/// `cells`, and their neighbours in the same half of the tile. Moving lanes
/// between the halves of a vector is slow.
#[inline(always)]
fn grow_within_halves<S: Simd>(cells: Cells<S>) -> Cells<S> {
    let none = Cells::splat(cells.simd, 0);
    let sideways = cells.slide_within_blocks::<1>(none) | none.slide_within_blocks::<7>(cells);
    (cells | (cells >> 1) | (cells << 1)) | sideways
}

/// The rows and the columns that are all `floor` and have a `visited` cell, if there
/// are any. Filling one a cell at a time would take 15 steps.
#[inline(always)]
fn whole_lines<S: Simd>(visited: Cells<S>, floor: Cells<S>) -> Option<Cells<S>> {
    let columns = floor.simd_eq(u16::MAX).to_vector().cast_unsigned();
    let rows = !rows_with(!floor);
    if !any(visited & (columns | rows)) {
        return None;
    }
    let visited_columns = visited.simd_ne(0).to_vector().cast_unsigned();
    Some((columns & visited_columns) | (rows & rows_with(visited)))
}

/// The whole of each row that has one of `cells`.
#[inline(always)]
fn rows_with<S: Simd>(mut cells: Cells<S>) -> Cells<S> {
    cells |= cells.slide::<8>(cells);
    cells |= cells.slide_within_blocks::<4>(cells);
    cells |= cells.slide_within_blocks::<2>(cells);
    cells | cells.slide_within_blocks::<1>(cells)
}

/// Flood-fills `floor` from `visited`. Returns the filled cells, and the cells
/// adjacent to them.
///
/// It takes several steps between tests for a change, because a mispredicted
/// test costs as much as those steps.
#[inline(always)]
pub(super) fn flood_fill<S: Simd>(mut visited: Cells<S>, floor: Cells<S>) -> (Cells<S>, Cells<S>) {
    let passable = floor | visited;
    if let Some(lines) = whole_lines(visited, floor) {
        visited |= lines;
        let around = adjacent(visited);
        if !any(around & floor & !visited) {
            return (visited, around);
        }
    }
    for _ in 0..2 {
        visited = grow_within_halves(visited) & passable;
    }
    loop {
        let around = adjacent(visited);
        let newly_reached = around & floor & !visited;
        if !any(newly_reached) {
            return (visited, around);
        }
        visited |= newly_reached;
        for _ in 0..4 {
            visited = grow_within_halves(visited) & passable;
        }
    }
}
