//! The grid on which a family draws.

use std::ops::{Index, IndexMut, Range};

use jailbreak_core::{Cell, Map};

use crate::Dice;

pub(crate) const FLOOR: u8 = Cell::Floor.symbol();
pub(crate) const WALL: u8 = Cell::Wall.symbol();
pub(crate) const DOOR: u8 = Cell::Door.symbol();
pub(crate) const PRISONER: u8 = Cell::Prisoner.symbol();

/// A row and a column.
pub(crate) type At = (usize, usize);

#[derive(Clone, Debug)]
pub(crate) struct Canvas {
    pub height: usize,
    pub width: usize,
    pub cells: Vec<u8>,
}

/// A door `percent` times in a hundred, and otherwise floor.
#[inline]
pub(crate) fn passage(dice: &mut Dice, percent: usize) -> u8 {
    if dice.chance(percent) { DOOR } else { FLOOR }
}

impl Canvas {
    /// Solid wall.
    pub fn new(height: usize, width: usize) -> Self {
        Self {
            height,
            width,
            cells: vec![WALL; height * width],
        }
    }

    pub fn is_border(&self, (row, column): At) -> bool {
        row == 0 || column == 0 || row + 1 == self.height || column + 1 == self.width
    }

    pub fn row(&mut self, row: usize) -> &mut [u8] {
        &mut self.cells[row * self.width..][..self.width]
    }

    pub fn fill(&mut self, rows: Range<usize>, columns: Range<usize>, cell: u8) {
        rows.for_each(|row| self.row(row)[columns.clone()].fill(cell));
    }

    /// Draws the edge of a rectangle.
    pub fn outline(&mut self, rows: Range<usize>, columns: Range<usize>, cell: u8) {
        self.fill(rows.start..rows.start + 1, columns.clone(), cell);
        self.fill(rows.end - 1..rows.end, columns.clone(), cell);
        for row in rows {
            self[(row, columns.start)] = cell;
            self[(row, columns.end - 1)] = cell;
        }
    }

    /// Covers everything in noise: `walls` percent wall, and of the rest
    /// `doors` percent door.
    pub fn scatter(&mut self, dice: &mut Dice, walls: usize, doors: usize) {
        scatter(&mut self.cells, &mut dice.fork(), walls, doors);
    }

    /// Walls in the map, and then puts in `exits` doors.
    pub fn enclose(&mut self, dice: &mut Dice, exits: usize) {
        self.outline(0..self.height, 0..self.width, WALL);
        (0..exits).for_each(|_| self.add_exit(dice));
    }

    /// Puts a door in the border, and cuts straight in from it to the first
    /// cell that is no wall.
    pub fn add_exit(&mut self, dice: &mut Dice) {
        let (height, width) = (self.height, self.width);
        let (row, column) = (dice.within(1..=height - 2), dice.within(1..=width - 2));
        let side = dice.below(4);
        let inward = |depth: usize| match side {
            0 => (depth, column),
            1 => (height - 1 - depth, column),
            2 => (row, depth),
            _ => (row, width - 1 - depth),
        };
        self[inward(0)] = DOOR;
        for depth in 1..if side < 2 { height - 1 } else { width - 1 } {
            if self[inward(depth)] != WALL {
                break;
            }
            self[inward(depth)] = FLOOR;
        }
    }

    pub fn mirror(&mut self) {
        self.cells
            .chunks_exact_mut(self.width)
            .for_each(<[u8]>::reverse);
    }

    pub fn turn_upside_down(&mut self) {
        self.cells.reverse();
    }

    pub fn transposed(&self) -> Self {
        // Going block by block keeps a large map's reads and writes in cache.
        const BLOCK: usize = 32;
        let mut result = Self::new(self.width, self.height);
        for (band, rows) in self.cells.chunks(BLOCK * self.width).enumerate() {
            for (column, line) in result.cells.chunks_exact_mut(self.height).enumerate() {
                for (cell, row) in line[band * BLOCK..]
                    .iter_mut()
                    .zip(rows.chunks_exact(self.width))
                {
                    *cell = row[column];
                }
            }
        }
        result
    }

    /// # Panics
    /// Unless there are two prisoners.
    pub fn into_map(self) -> Map {
        Map::from_symbols(self.height, self.width, self.cells)
            .expect("a finished canvas has two prisoners")
    }
}

impl From<&Map> for Canvas {
    fn from(map: &Map) -> Self {
        Self {
            height: map.height(),
            width: map.width(),
            cells: map.to_symbols(),
        }
    }
}

/// [`Canvas::scatter`] for some cells. One draw serves eight of them.
pub(crate) fn scatter(cells: &mut [u8], dice: &mut Dice, walls: usize, doors: usize) {
    let wall_below = (walls * 256 / 100) as u16;
    let door_below = wall_below + (256 - wall_below) * doors as u16 / 100;
    let (groups, rest) = cells.as_chunks_mut();
    for group in groups {
        *group = dice.bits().to_le_bytes();
    }
    rest.copy_from_slice(&dice.bits().to_le_bytes()[..rest.len()]);
    for cell in cells {
        let roll = u16::from(*cell);
        let open = if roll < door_below { DOOR } else { FLOOR };
        *cell = if roll < wall_below { WALL } else { open };
    }
}

impl Index<At> for Canvas {
    type Output = u8;

    #[inline]
    fn index(&self, (row, column): At) -> &u8 {
        debug_assert!(column < self.width);
        &self.cells[row * self.width + column]
    }
}

impl IndexMut<At> for Canvas {
    #[inline]
    fn index_mut(&mut self, (row, column): At) -> &mut u8 {
        debug_assert!(column < self.width);
        &mut self.cells[row * self.width + column]
    }
}
