//! Families whose answer is known without a solver.
//!
//! Each lays a few tunnels through noise and lines them with wall. No tunnel
//! touches itself or another except where it is meant to, and each meets the
//! border only at its end. So the prisoners have no choice that the family did
//! not plan, and the answer is a count of the doors that it laid.

pub(super) mod door_junction;
pub(super) mod long_way;
pub(super) mod separate_exits;
pub(super) mod shared_exit;

use std::ops::RangeInclusive;

use crate::Dice;
use crate::canvas::{At, Canvas, DOOR, PRISONER, WALL, passage};

/// The cells of all tunnels, in the order laid.
struct Tunnels {
    cells: Vec<(At, u8)>,
    /// The percentage of doors among the cells laid next.
    doors: usize,
}

impl Tunnels {
    fn new(dice: &mut Dice) -> Self {
        Self {
            cells: Vec::new(),
            doors: dice.pick(&[10, 30, 60, 100]),
        }
    }

    fn lay(&mut self, dice: &mut Dice, at: At) {
        self.cells.push((at, passage(dice, self.doors)));
    }

    /// Lays the cells after `from`, up to `column` in the same row. Returns the
    /// last cell.
    fn sideways(&mut self, dice: &mut Dice, from: At, column: usize) -> At {
        let dice = &mut dice.fork();
        for step in 1..=from.1.abs_diff(column) {
            self.lay(
                dice,
                (
                    from.0,
                    if column > from.1 {
                        from.1 + step
                    } else {
                        from.1 - step
                    },
                ),
            );
        }
        (from.0, column)
    }

    /// Lays a tunnel from the cell after `from` to `last_row`, wandering within
    /// `columns`. It goes sideways on every other row at most, so that it never
    /// touches itself, and on neither `last_row` nor the row next to `from`.
    fn wander(
        &mut self,
        dice: &mut Dice,
        from: At,
        last_row: usize,
        columns: &RangeInclusive<usize>,
    ) {
        let dice = &mut dice.fork();
        let mut at = from;
        for step in 1..=from.0.abs_diff(last_row) {
            at.0 = if last_row > at.0 { at.0 + 1 } else { at.0 - 1 };
            self.lay(dice, at);
            if step % 2 == 0 && at.0 != last_row && dice.chance(60) {
                let column = dice
                    .within(at.1.saturating_sub(12)..=at.1 + 12)
                    .clamp(*columns.start(), *columns.end());
                at = self.sideways(dice, at, column);
            }
        }
    }

    fn end_with_prisoner(&mut self) {
        if let Some((_, cell)) = self.cells.last_mut() {
            *cell = PRISONER;
        }
    }

    fn door_count(&self) -> u32 {
        self.cells.iter().filter(|&&(_, cell)| cell == DOOR).count() as u32
    }

    fn draw(&self, canvas: &mut Canvas, dice: &mut Dice) {
        let walls = dice.within(0..=30);
        let doors = dice.within(10..=90);
        canvas.scatter(dice, walls, doors);
        let (last_row, last_column) = (canvas.height - 1, canvas.width - 1);
        for &((row, column), _) in &self.cells {
            canvas[(row.saturating_sub(1), column)] = WALL;
            canvas[((row + 1).min(last_row), column)] = WALL;
            canvas[(row, column.saturating_sub(1))] = WALL;
            canvas[(row, (column + 1).min(last_column))] = WALL;
        }
        for &(at, cell) in &self.cells {
            canvas[at] = cell;
        }
    }
}
