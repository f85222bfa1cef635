//! A map as bit planes of 64 tiles, eight to a row, so that a set of tiles is a
//! `u64`.
//!
//! The bits beyond the map's edge are unspecified. A search ends on the border,
//! so it never reaches them.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::tile::{self, Cells, SIDE, Tile};
use crate::symbols::{DOOR, WALL};
use crate::{Map, Position};

/// Tiles in a row of a plane, and rows in a plane.
const TILES_PER_ROW: usize = 8;

const TILES: usize = TILES_PER_ROW * TILES_PER_ROW;

pub(super) const MAX_SIDE: usize = TILES_PER_ROW * SIDE;

/// Indices wrap round, so every tile has four neighbours and none needs a
/// bounds check.
#[derive(Clone, Debug)]
pub(super) struct Plane(pub [Tile; TILES]);

impl Default for Plane {
    fn default() -> Self {
        Self([Tile::default(); TILES])
    }
}

impl Index<usize> for Plane {
    type Output = Tile;

    #[inline(always)]
    fn index(&self, tile: usize) -> &Tile {
        &self.0[tile % TILES]
    }
}

impl IndexMut<usize> for Plane {
    #[inline(always)]
    fn index_mut(&mut self, tile: usize) -> &mut Tile {
        &mut self.0[tile % TILES]
    }
}

/// The tiles above, below, to the left and to the right.
#[inline(always)]
pub(super) fn neighbours(tile: usize) -> [usize; 4] {
    [TILES - TILES_PER_ROW, TILES_PER_ROW, TILES - 1, 1].map(|step| (tile + step) % TILES)
}

/// The tile of `position`, and the one cell within it.
#[inline(always)]
pub(super) fn locate<S: Simd>(simd: S, Position { row, column }: Position) -> (usize, Cells<S>) {
    (
        row / SIDE * TILES_PER_ROW + column / SIDE,
        tile::row(simd, row) & tile::column(simd, column),
    )
}

#[derive(Clone, Debug, Default)]
pub(super) struct Board {
    /// The cells that are not walls.
    pub open: Plane,
    pub doors: Plane,
    pub border: Plane,
    /// The map lies in the tiles below this index.
    pub tiles: usize,
    /// The height and width for which `border` was drawn.
    size: (usize, usize),
    /// The end of the map's text, with room to read past it.
    padded: Vec<u8>,
}

impl Board {
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, map: &Map) {
        if self.size != (map.height(), map.width()) {
            self.resize(simd, map.height(), map.width());
        }
        let width = map.width();
        let needed = (SIDE - 1) * width + width.next_multiple_of(2 * SIDE);
        for tile_row in 0..map.height().div_ceil(SIDE) {
            let mut text = &map.symbols()[tile_row * SIDE * width..];
            if text.len() < needed {
                self.padded[..text.len()].copy_from_slice(text);
                text = &self.padded;
            }
            for pair in 0..width.div_ceil(2 * SIDE) {
                let [upper_walls, upper_doors] = eight_rows(simd, &text[pair * 2 * SIDE..], width);
                let [lower_walls, lower_doors] =
                    eight_rows(simd, &text[pair * 2 * SIDE + 8 * width..], width);
                for (plane, (left, right)) in [
                    (&mut self.open, (!upper_walls).interleave(!lower_walls)),
                    (&mut self.doors, upper_doors.interleave(lower_doors)),
                ] {
                    plane[tile_row * TILES_PER_ROW + 2 * pair].set(left.bitcast());
                    plane[tile_row * TILES_PER_ROW + 2 * pair + 1].set(right.bitcast());
                }
            }
        }
    }

    #[inline(always)]
    fn resize<S: Simd>(&mut self, simd: S, height: usize, width: usize) {
        let bottom = (height - 1) / SIDE * TILES_PER_ROW;
        let right = (width - 1) / SIDE;
        (self.size, self.tiles) = ((height, width), bottom + right + 1);
        self.padded.resize(SIDE * MAX_SIDE, 0);
        self.border.0[..self.tiles].fill(Tile::default());
        for across in 0..=right {
            self.border[across].insert(tile::row(simd, 0));
            self.border[bottom + across].insert(tile::row(simd, height - 1));
        }
        for down in (0..=bottom).step_by(TILES_PER_ROW) {
            self.border[down].insert(tile::column(simd, 0));
            self.border[down + right].insert(tile::column(simd, width - 1));
        }
    }
}

/// The walls and the doors among 32 columns of eight rows, as a byte for each
/// column.
#[inline(always)]
fn eight_rows<S: Simd>(simd: S, text: &[u8], width: usize) -> [u8x32<S>; 2] {
    let mut walls = u8x32::splat(simd, 0);
    let mut doors = u8x32::splat(simd, 0);
    let text = &text[..7 * width + 32];
    for row in (0..8).rev() {
        let symbols = u8x32::from_slice(simd, &text[row * width..][..32]);
        // A true lane is -1, so this shifts it in as the lowest bit.
        walls = walls + walls - symbols.simd_eq(WALL).to_vector().cast_unsigned();
        doors = doors + doors - symbols.simd_eq(DOOR).to_vector().cast_unsigned();
    }
    [walls, doors]
}
