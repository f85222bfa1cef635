//! A set of cells within an 8×8 tile, as a `u64`.
//!
//! Each byte is a column, and its low bit is the top row: the cell at (`row`,
//! `column`) is bit `8 * column + row`. With that layout a vector compare of
//! eight text rows yields tiles with no transposing.

pub(super) const SIDE: usize = 8;

pub(super) const TOP: u64 = 0x0101_0101_0101_0101;
pub(super) const BOTTOM: u64 = TOP << 7;
pub(super) const LEFT: u64 = 0xff;

#[inline(always)]
pub(super) fn cell(row: usize, column: usize) -> u64 {
    1 << (SIDE * (column % SIDE) + row % SIDE)
}

/// The cells of the same tile that share a side with one of `cells`.
#[inline(always)]
pub(super) fn adjacent(cells: u64) -> u64 {
    ((cells & !TOP) >> 1) | ((cells & !BOTTOM) << 1) | (cells >> 8) | (cells << 8)
}

/// The cells that share a side with one of `cells` in the tiles above, below,
/// to the left and to the right.
#[inline(always)]
pub(super) fn across_edges(cells: u64) -> [u64; 4] {
    [
        (cells & TOP) << 7,
        (cells & BOTTOM) >> 7,
        cells << 56,
        cells >> 56,
    ]
}

/// The cells of `open` with at least three open neighbours, given the open
/// cells of the four tiles around.
#[inline(always)]
pub(super) fn forks(open: u64, [above, below, left, right]: [u64; 4]) -> u64 {
    let north = ((open & !BOTTOM) << 1) | ((above & BOTTOM) >> 7);
    let south = ((open & !TOP) >> 1) | ((below & TOP) << 7);
    let west = (open << 8) | (left >> 56);
    let east = (open >> 8) | (right << 56);
    open & ((north & south & (west | east)) | (west & east & (north | south)))
}

/// Flood-fills `floor` from `visited`. Returns the filled cells, and the cells
/// adjacent to them.
#[inline(always)]
pub(super) fn flood_fill(mut visited: u64, floor: u64) -> (u64, u64) {
    loop {
        let around = adjacent(visited);
        if around & floor & !visited == 0 {
            return (visited, around);
        }
        visited |= around & floor;
    }
}
