//! The bypass rule: a door that can be walked around, within the eight cells
//! next to it, may as well be floor.
//!
//! A search then goes straight through it, and does not come back to open it a
//! level later.

use fearless_simd::prelude::*;

use super::board::{self, Board, Plane};
use super::tile::Cells;

/// Turns those doors of `board` into floor. `scratch` is overwritten.
#[inline(always)]
pub(super) fn remove_bypassable_doors<S: Simd>(simd: S, board: &mut Board, scratch: &mut Plane) {
    let open = &board.open;
    let doors = &board.doors;
    for tile in 0..board.tiles {
        let [_, _, left, right] = board::neighbours(tile);
        let [door_above, here, door_below] =
            with_vertical_neighbours(tile, |tile| doors[tile].get(simd));
        let [door_left, door_right] = sideways(doors[left].get(simd), here, doors[right].get(simd));

        let floor = |tile: usize| open[tile].get(simd) & !doors[tile].get(simd);
        let before = with_vertical_neighbours(left, floor);
        let middle = with_vertical_neighbours(tile, floor);
        let after = with_vertical_neighbours(right, floor);
        let [north_west, north_east] = sideways(before[0], middle[0], after[0]);
        let [west, east] = sideways(before[1], middle[1], after[1]);
        let [south_west, south_east] = sideways(before[2], middle[2], after[2]);
        let [north, _, south] = middle;

        // Going clockwise, each of these starts a new stretch of floor that
        // meets the door.
        let [a, b] = [north & !(west & north_west), east & !(north & north_east)];
        let [c, d] = [south & !(east & south_east), west & !(south & south_west)];
        let separates = ((a | b) & (c | d)) | (a & b) | (c & d);
        let next_to_door = door_above | door_below | door_left | door_right;
        scratch[tile].set(here & (separates | next_to_door | board.border[tile].get(simd)));
    }
    board.doors.0[..board.tiles].copy_from_slice(&scratch.0[..board.tiles]);
}

/// For each cell of `tile`, whether the cell above it, itself, and the cell
/// below it are in `plane`.
#[inline(always)]
fn with_vertical_neighbours<S: Simd>(
    tile: usize,
    plane: impl Fn(usize) -> Cells<S>,
) -> [Cells<S>; 3] {
    let [above, below, ..] = board::neighbours(tile);
    let here = plane(tile);
    [
        (here << 1) | (plane(above) >> 15),
        here,
        (here >> 1) | (plane(below) << 15),
    ]
}

/// For each cell of `here`, whether the cell to its left is set, and the one to
/// its right.
#[inline(always)]
fn sideways<S: Simd>(left: Cells<S>, here: Cells<S>, right: Cells<S>) -> [Cells<S>; 2] {
    [left.slide::<15>(here), here.slide::<1>(right)]
}
