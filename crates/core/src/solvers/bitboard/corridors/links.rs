//! A byte for each cell that says how its corridor continues.
//!
//! The *link* of a cell with two open neighbours is the sum of the offsets to
//! both, much as in an XOR linked list. Adding the link to the step into the
//! cell gives the step out of it, with no branch. Every other cell holds one of
//! three sentinel values.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::packed::{LANES, PackedCells};
use crate::Map;
use crate::symbols::{DOOR, FLOOR, PRISONER};

/// A wall or a dead end.
pub(super) const CLOSED: i8 = -128;
/// An open cell of the border.
pub(super) const EXIT: i8 = -127;
/// A fork or a prisoner.
const NODE: i8 = -126;

/// A link's magnitude is at most `width + 1`, and it must differ from the
/// sentinels.
pub(super) const MAX_SIDE: usize = 124;

/// Room for every cell, and for the rest of the last slice.
pub(super) const CELLS: usize = 1 << 14;

/// Steps between two checks of whether a corridor repeats itself.
const STEPS_PER_CHECK: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Links {
    /// The offsets to the cells above, below, to the left and to the right.
    pub steps: [isize; 4],
    bytes: [u8; CELLS],
    /// 1 for a door, and 0 for any other open cell.
    doors: [u8; CELLS],
    packed: PackedCells,
}

impl Default for Links {
    fn default() -> Self {
        Self {
            steps: [0; 4],
            bytes: [0; CELLS],
            doors: [0; CELLS],
            packed: PackedCells::default(),
        }
    }
}

/// The cell at which a corridor ends. It holds a sentinel.
pub(super) struct CorridorEnd {
    pub cell: usize,
    /// The index in [`Links::steps`] of the way back into the corridor.
    pub back: usize,
    /// The doors between the two ends.
    pub doors: u32,
}

impl Links {
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, map: &Map) {
        self.steps = [-(map.width() as isize), map.width() as isize, -1, 1];
        const { assert!(DOOR & 1 == 1 && (FLOOR | PRISONER) & 1 == 0) };
        for (door, symbol) in self.doors.iter_mut().zip(map.symbols()) {
            *door = symbol & 1;
        }
        self.packed.load(simd, map);
        self.packed.fill_dead_ends(simd);

        let table = u8x32::block_splat(self.table().simd_into(simd));
        let blocks = self.packed.blocks();
        let neighbourhood = self.packed.neighbourhoods(simd);
        let links = self.bytes.as_chunks_mut::<LANES>().0;
        for block in 0..blocks {
            // Encode each cell as a set of directions, for `table`: all four
            // for a prisoner, none for a closed cell, and only the first for an
            // exit.
            let cells = neighbourhood(block);
            let mut directions = cells.directions;
            let inner = cells.remaining() & !cells.border;
            for direction in &mut directions {
                *direction = (*direction | cells.protected) & inner;
            }
            directions[0] |= cells.open & cells.border;
            for (slice, directions) in transpose(directions).into_iter().enumerate() {
                table
                    .swizzle_dyn_within_blocks(directions & 0x0f)
                    .store_array(&mut links[slice * blocks + block]);
                table
                    .swizzle_dyn_within_blocks(directions >> 4)
                    .store_array(&mut links[(slice + 4) * blocks + block]);
            }
        }
    }

    /// The link or sentinel for each set of open directions.
    #[inline(always)]
    fn table(&self) -> [u8; 16] {
        std::array::from_fn(|directions| match directions.count_ones() {
            0 => CLOSED as u8,
            1 => EXIT as u8,
            2 => {
                (self.steps[directions.trailing_zeros() as usize]
                    + self.steps[directions.ilog2() as usize]) as u8
            }
            _ => NODE as u8,
        })
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> i8 {
        self.bytes[cell] as i8
    }

    #[inline(always)]
    pub fn door(&self, cell: usize) -> u32 {
        self.doors[cell].into()
    }

    /// Follows the corridor that leaves the cell `from` in `direction`, which
    /// is an index into [`Self::steps`].
    #[inline(always)]
    pub fn walk(&self, from: usize, direction: usize) -> CorridorEnd {
        let mut step = self.steps[direction];
        let mut cell = from.wrapping_add_signed(step);
        let mut doors = 0;
        let mut last = 0;
        loop {
            let mut irregular = 0;
            for _ in 0..STEPS_PER_CHECK {
                let link = isize::from(self.get(cell));
                if link <= NODE.into() {
                    return CorridorEnd {
                        cell,
                        back: 2 * usize::from(step.abs() == 1) + usize::from(step < 0),
                        doors,
                    };
                }
                doors += self.door(cell);
                irregular |= link + std::mem::replace(&mut last, link);
                cell = cell.wrapping_add_signed(step).wrapping_add_signed(link);
                step += link;
            }
            // Each step above waits for a load. In a straight or diagonal
            // corridor every turn undoes the last, so the cells ahead are
            // known, and their links need only be checked.
            if irregular == 0 {
                let turned = step - last;
                loop {
                    // The remainders only spare the bounds checks.
                    let first = cell % CELLS;
                    let second = cell.wrapping_add_signed(turned) % CELLS;
                    if self.get(first) != -last as i8 || self.get(second) != last as i8 {
                        break;
                    }
                    doors += self.door(first) + self.door(second);
                    cell = cell.wrapping_add_signed(turned + step);
                }
            }
        }
    }
}

/// Bit `i` of vector `j` becomes bit `j` of vector `i`, within each group of
/// four bits.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [u8x32<S>; 4]) -> [u8x32<S>; 4] {
    let ((a, b), (c, d)) = (delta_swap(a, b, 1, 0x55), delta_swap(c, d, 1, 0x55));
    let ((a, c), (b, d)) = (delta_swap(a, c, 2, 0x33), delta_swap(b, d, 2, 0x33));
    [a, b, c, d]
}

/// Swaps the bits of `second` under `mask` with the bits of `first` that are
/// `shift` higher.
#[inline(always)]
fn delta_swap<S: Simd>(
    first: u8x32<S>,
    second: u8x32<S>,
    shift: u32,
    mask: u8,
) -> (u8x32<S>, u8x32<S>) {
    let different = ((first >> shift) ^ second) & mask;
    (first ^ (different << shift), second ^ different)
}
