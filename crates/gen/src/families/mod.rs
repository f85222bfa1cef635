//! The families, a file each, and the one list of them.
//!
//! What a released family draws is frozen, down to the order of its draws from
//! the dice, and so is every helper that it calls. `tests/gen/digests.rs` holds
//! them to that. To improve a family, add one with a new name.

mod caves;
mod detours;
mod doors;
mod loops;
mod maze;
mod noise;
mod open;
mod planted;
mod pocket_doors;
mod pockets;
mod rings;
mod rooms;
mod snake;
mod spiral;
mod staircase;
mod walled;

use crate::family::{Draw, Family};

pub(crate) static ALL: &[Family] = &[
    noise::FAMILY,
    walled::FAMILY,
    maze::FAMILY,
    loops::FAMILY,
    rooms::FAMILY,
    caves::FAMILY,
    rings::FAMILY,
    snake::FAMILY,
    spiral::FAMILY,
    staircase::FAMILY,
    detours::FAMILY,
    doors::FAMILY,
    open::FAMILY,
    pockets::FAMILY,
    pocket_doors::FAMILY,
    planted::separate_exits::FAMILY,
    planted::shared_exit::FAMILY,
    planted::door_junction::FAMILY,
    planted::long_way::FAMILY,
];

/// What a family draws on a map that is too small for it.
pub(crate) const FALLBACK: Draw = noise::FAMILY.draw;
