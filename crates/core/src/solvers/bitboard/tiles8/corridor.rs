//! The corridor rule: walking a whole corridor in one step of a search.
//!
//! Between forks there is only one way forward, and no paths can join. So a
//! search need not stop at each door of a corridor. It counts the doors, and
//! resumes from the far end when it reaches that end's level.

use super::board::StaticPlanes;
use super::tile::{self, LEFT, TOP};

/// The fork or terminal at which a corridor ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    /// The level at which `cell` is discovered. This field comes first so that
    /// arrivals sort by it.
    pub level: u32,
    pub tile: u32,
    pub cell: u64,
}

/// Follows the corridor from `door`, which is not a fork and is opened at
/// `level`. Returns `None` at a dead end.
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

/// The row or column through `entry` if all of it is corridor, and otherwise
/// `entry` alone. Starting from a whole line saves the flood fill seven steps.
#[inline(always)]
fn straight_run(entry: u64, corridor: u64) -> u64 {
    let bit = entry.trailing_zeros();
    let row = TOP << (bit % 8);
    let column = LEFT << (bit / 8 * 8);
    if corridor & row == row {
        row
    } else if corridor & column == column {
        column
    } else {
        entry
    }
}
