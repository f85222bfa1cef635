//! Walking a corridor in one go.
//!
//! Between forks there is one way on, and nothing can join there. So a search
//! need not stop at each door of a corridor: it counts them, and takes up the
//! far end when its level has caught up.

use super::board::StaticPlanes;
use super::tile::{self, LEFT, TOP};

/// The fork or terminal at which a corridor ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    /// The level at which the walk touches `cell`. It comes first so that
    /// arrivals sort by it.
    pub level: u32,
    pub tile: u32,
    pub cell: u64,
}

/// Walks on from `door`, which is no fork and is opened at `level`. Gives
/// `None` at a dead end.
#[inline(always)]
pub(super) fn walk(
    planes: &StaticPlanes,
    undiscovered: &mut [u64],
    mut tile: usize,
    door: u64,
    mut level: u32,
) -> Option<Arrival> {
    let mut entry = door;
    loop {
        let ends = undiscovered[tile] & (planes.forks[tile] | planes.terminals[tile]);
        if entry & ends != 0 {
            return Some(Arrival {
                level,
                tile: tile as u32,
                cell: entry,
            });
        }
        let corridor = undiscovered[tile] & !ends;
        let (walked, around) = tile::flood_fill(straight_run(entry, corridor), corridor);
        level += (walked & corridor & planes.doors[tile]).count_ones();
        undiscovered[tile] &= !walked;
        if around & ends != 0 {
            return Some(Arrival {
                level,
                tile: tile as u32,
                cell: around & ends,
            });
        }
        let exits = planes
            .neighbours(tile)
            .into_iter()
            .zip(tile::across_edges(walked));
        (tile, entry) = exits
            .map(|(next, cells)| (next, cells & undiscovered[next]))
            .find(|&(_, cell)| cell != 0)?;
    }
}

/// The row or column through `entry` if all of it is corridor, which saves the
/// flood seven steps. Else `entry`.
#[inline(always)]
fn straight_run(entry: u64, corridor: u64) -> u64 {
    let bit = entry.trailing_zeros();
    let (row, column) = (TOP << (bit % 8), LEFT << (bit / 8 * 8));
    if corridor & row == row {
        row
    } else if corridor & column == column {
        column
    } else {
        entry
    }
}
