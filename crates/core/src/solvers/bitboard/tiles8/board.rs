//! A map as bit planes of tiles.
//!
//! A plane holds one `u64` for each tile, in row-major order. There is a row of
//! padding tiles above and below the map, and one padding tile after each row,
//! so every tile of the map has four neighbours. Cells beyond the map's edge,
//! in padding or in partly filled tiles, are the outside.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::tile::{self, LEFT, SIDE, TOP};
use crate::symbols::{DOOR, WALL};
use crate::{Map, Position};

/// Tiles that one vector of text yields.
const LANES: usize = 4;

/// The index of the outside's search in [`Board::undiscovered`], after the two
/// prisoners'.
pub(super) const OUTSIDE: usize = 2;

/// The planes that no search changes.
#[derive(Clone, Debug, Default)]
pub(super) struct StaticPlanes {
    /// Tiles from one row to the next.
    pub stride: usize,
    pub doors: Vec<u64>,
    /// Cells of the map with three or four open neighbours. Paths can join
    /// nowhere else.
    pub forks: Vec<u64>,
    /// The prisoners and the outside.
    pub terminals: Vec<u64>,
}

impl StaticPlanes {
    /// The tiles above, below, to the left and to the right of a tile of the
    /// map.
    #[inline(always)]
    pub fn neighbours(&self, tile: usize) -> [usize; 4] {
        [tile - self.stride, tile + self.stride, tile - 1, tile + 1]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Board {
    pub planes: StaticPlanes,
    /// For each search, the open cells that it has not discovered yet.
    pub undiscovered: [Vec<u64>; 3],
    height: usize,
    width: usize,
}

impl Board {
    /// The length of every plane.
    pub fn tiles(&self) -> usize {
        self.planes.doors.len()
    }

    pub fn tile_of(&self, position: Position) -> usize {
        (position.row / SIDE + 1) * self.planes.stride + position.column / SIDE
    }

    /// The bit of `position` if it lies in `tile`, and otherwise no bit.
    pub fn bit_in(&self, tile: usize, position: Position) -> u64 {
        if self.tile_of(position) == tile {
            tile::cell(position.row, position.column)
        } else {
            0
        }
    }

    pub fn position(&self, tile: usize, bit: u32) -> Position {
        let stride = self.planes.stride;
        let bit = bit as usize;
        Position::new(
            (tile / stride - 1) * SIDE + bit % SIDE,
            tile % stride * SIDE + bit / SIDE,
        )
    }

    /// The map's border, as tiles and cells within them. A corner tile comes
    /// more than once.
    #[inline(always)]
    pub fn border(&self) -> impl Iterator<Item = (usize, u64)> + use<> {
        let stride = self.planes.stride;
        let last_row = self.height - 1;
        let last_column = self.width - 1;
        let bottom = (last_row / SIDE + 1) * stride;
        let ends = (0..stride - 1)
            .flat_map(move |x| [(stride + x, TOP), (bottom + x, TOP << (last_row % SIDE))]);
        let sides = (stride..=bottom).step_by(stride).flat_map(move |row| {
            [
                (row, LEFT),
                (row + stride - 2, LEFT << (last_column % SIDE * SIDE)),
            ]
        });
        ends.chain(sides)
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, map: &Map) {
        (self.height, self.width) = (map.height(), map.width());
        self.planes.stride = self.width.div_ceil(SIDE) + 1;
        // The last vector of a row may overrun into the tiles after it, so the
        // last row needs room for that.
        let tiles = self.planes.stride * (self.height.div_ceil(SIDE) + 2) + LANES;
        let StaticPlanes {
            doors,
            forks,
            terminals,
            ..
        } = &mut self.planes;
        for plane in [doors, forks, terminals]
            .into_iter()
            .chain(&mut self.undiscovered)
        {
            plane.resize(tiles, 0);
        }
        self.read_text(simd, map);
        self.mark_outside();
        self.derive_planes();
        for &prisoner in map.prisoners() {
            let tile = self.tile_of(prisoner);
            self.planes.terminals[tile] |= tile::cell(prisoner.row, prisoner.column);
        }
    }

    /// Fills `doors` and the first `undiscovered` plane. The bits beyond the
    /// map's edge are left unspecified.
    #[inline(always)]
    fn read_text<S: Simd>(&mut self, simd: S, map: &Map) {
        let width = self.width;
        for tile_row in 0..self.height.div_ceil(SIDE) {
            let text = &map.symbols()[tile_row * SIDE * width..];
            for column in (0..width).step_by(SIDE * LANES) {
                let none = u8x32::splat(simd, 0);
                let mut walls = u8x32::splat(simd, 0);
                let mut doors = u8x32::splat(simd, 0);
                for row in 0..SIDE {
                    let symbols = load_or_pad(simd, text, row * width + column);
                    let bit = u8x32::splat(simd, 1 << row);
                    walls |= symbols.simd_eq(WALL).select(bit, none);
                    doors |= symbols.simd_eq(DOOR).select(bit, none);
                }
                let tile = (tile_row + 1) * self.planes.stride + column / SIDE;
                store_tiles(!walls, &mut self.undiscovered[0][tile..tile + LANES]);
                store_tiles(doors, &mut self.planes.doors[tile..tile + LANES]);
            }
        }
    }

    /// Sets `terminals` to the cells beyond the map's edge.
    #[inline(always)]
    fn mark_outside(&mut self) {
        let StaticPlanes {
            stride, terminals, ..
        } = &mut self.planes;
        let stride = *stride;
        let tile_rows = self.height.div_ceil(SIDE);
        let below = !(TOP * (LEFT >> (tile_rows * SIDE - self.height)));
        let beside = !(u64::MAX >> (SIDE * ((stride - 1) * SIDE - self.width)));
        terminals[..stride].fill(u64::MAX);
        terminals[stride..tile_rows * stride].fill(0);
        terminals[tile_rows * stride..(tile_rows + 1) * stride].fill(below);
        terminals[(tile_rows + 1) * stride..].fill(u64::MAX);
        for tile_row in 1..=tile_rows {
            terminals[tile_row * stride + stride - 2] |= beside;
            terminals[tile_row * stride + stride - 1] = u64::MAX;
        }
    }

    /// Marks the outside as floor for the prisoners' searches, and as already
    /// discovered for its own. Then finds the forks.
    #[inline(always)]
    fn derive_planes(&mut self) {
        let StaticPlanes {
            stride,
            doors,
            forks,
            terminals: outside,
        } = &mut self.planes;
        let [first, second, inside] = &mut self.undiscovered;
        let stride = *stride;
        let tiles = outside.len();
        // Equal, known lengths let the compiler drop the bounds checks and use
        // vectors.
        let first = &mut first[..tiles];
        let second = &mut second[..tiles];
        let inside = &mut inside[..tiles];
        let doors = &mut doors[..tiles];
        for tile in 0..tiles {
            doors[tile] &= !outside[tile];
            inside[tile] = first[tile] & !outside[tile];
            first[tile] |= outside[tile];
            second[tile] = first[tile];
        }

        let count = tiles - 2 * stride;
        let [above, below, left, right] =
            [0, 2 * stride, stride - 1, stride + 1].map(|at| &first[at..][..count]);
        let open = &first[stride..][..count];
        let inside = &inside[stride..][..count];
        for (tile, forks) in forks[stride..][..count].iter_mut().enumerate() {
            *forks = inside[tile]
                & tile::forks(
                    open[tile],
                    [above[tile], below[tile], left[tile], right[tile]],
                );
        }
        forks[..stride].fill(0);
        forks[stride + count..].fill(0);
    }
}

/// The 32 bytes from `start`, with zeros for any that lie past the end.
#[inline(always)]
fn load_or_pad<S: Simd>(simd: S, text: &[u8], start: usize) -> u8x32<S> {
    let rest = text.get(start..).unwrap_or_default();
    if let Some(bytes) = rest.first_chunk() {
        return u8x32::load_array_ref(simd, bytes);
    }
    let mut bytes = [0; SIDE * LANES];
    if !rest.is_empty() {
        bytes[..rest.len()].copy_from_slice(rest);
    }
    u8x32::load_array(simd, bytes)
}

#[inline(always)]
fn store_tiles<S: Simd>(columns: u8x32<S>, tiles: &mut [u64]) {
    for (tile, bytes) in tiles.iter_mut().zip(columns.to_array().as_chunks().0) {
        *tile = u64::from_le_bytes(*bytes);
    }
}
