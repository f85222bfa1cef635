//! Where the prisoners stand, and making sure that they can get out.

use std::ops::Range;

use crate::Dice;
use crate::canvas::{At, Canvas, PRISONER, WALL, passage};

/// A rectangle that must stay as it is drawn: no prisoner stands in it and no
/// way out is dug through it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reserved {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// Places both prisoners in one of several styles, and digs each a way out if
/// there is none.
pub(crate) fn place(canvas: &mut Canvas, dice: &mut Dice) {
    place_around(canvas, dice, &Reserved::default());
}

/// [`place`], on a canvas whose open cells all lead out. It saves following a long
/// corridor to its end.
pub(crate) fn place_in_connected(canvas: &mut Canvas, dice: &mut Dice) {
    for wish in wished_spots(canvas, dice) {
        stand_near(canvas, wish, &Reserved::default());
    }
}

/// [`place`], keeping clear of `reserved`, which must leave two cells free.
pub(crate) fn place_around(canvas: &mut Canvas, dice: &mut Dice, reserved: &Reserved) {
    let spots = wished_spots(canvas, dice).map(|wish| stand_near(canvas, wish, reserved));
    let mut stack = Vec::new();
    for (spot, mark) in spots.into_iter().zip([FIRST_MARK, SECOND_MARK]) {
        if !reaches_outside(canvas, spot, mark, &mut stack) {
            dig_out(canvas, dice, spot, reserved);
        }
    }
    for cell in &mut canvas.cells {
        *cell &= !(FIRST_MARK | SECOND_MARK);
    }
}

fn wished_spots(canvas: &Canvas, dice: &mut Dice) -> [At; 2] {
    let (height, width) = (canvas.height, canvas.width);
    let anywhere = |dice: &mut Dice| (dice.below(height), dice.below(width));
    let deep = |dice: &mut Dice| {
        (
            dice.within(height / 3..=height * 2 / 3),
            dice.within(width / 3..=width * 2 / 3),
        )
    };
    let corner = |dice: &mut Dice| (dice.pick(&[0, height - 1]), dice.pick(&[0, width - 1]));
    let border = |dice: &mut Dice| {
        let edge = corner(dice);
        let inner = anywhere(dice);
        dice.pick(&[(edge.0, inner.1), (inner.0, edge.1)])
    };
    match dice.below(16) {
        0..4 => [anywhere(dice), anywhere(dice)],
        4..8 => [deep(dice), deep(dice)],
        // Side by side: the second takes the free cell nearest to the first.
        8..10 => [deep(dice); 2],
        10..12 => {
            let (row, column) = (dice.within(1..=height / 4), dice.within(1..=width / 4));
            [(row, column), (height - 1 - row, width - 1 - column)]
        }
        12 => [border(dice), deep(dice)],
        13 => [corner(dice), anywhere(dice)],
        14 => [border(dice), border(dice)],
        _ => [corner(dice), corner(dice)],
    }
}

/// Puts a prisoner on the open cell nearest to `wish` in reading order, or on a
/// wall if nothing is open.
pub(crate) fn stand_near(canvas: &mut Canvas, wish: At, reserved: &Reserved) -> At {
    let width = canvas.width;
    let area = canvas.cells.len();
    let start = wish.0 * width + wish.1;
    let free = (0..area)
        .flat_map(|distance| [start + distance, start.wrapping_sub(distance)])
        .filter(|&index| index < area && canvas.cells[index] != PRISONER)
        .map(|index| (index / width, index % width))
        .filter(|(row, column)| {
            !(reserved.rows.contains(row) && reserved.columns.contains(column))
        });
    let spot = free
        .clone()
        .find(|&at| canvas[at] != WALL)
        .or_else(|| free.clone().next());
    let spot = spot.expect("a map has room for two prisoners");
    canvas[spot] = PRISONER;
    spot
}

// No cell's character has either of these bits.
const FIRST_MARK: u8 = 0x80;
const SECOND_MARK: u8 = 0x40;

/// Floods from `start` until it meets the border or the other prisoner's flood,
/// which is known to lead out.
fn reaches_outside(canvas: &mut Canvas, start: At, mark: u8, stack: &mut Vec<(u16, u16)>) -> bool {
    stack.clear();
    stack.push((start.0 as u16, start.1 as u16));
    while let Some((row, column)) = stack.pop() {
        let (row, column) = (usize::from(row), usize::from(column));
        if canvas.is_border((row, column)) || canvas[(row, column)] & FIRST_MARK & !mark != 0 {
            return true;
        }
        for next in [
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        ] {
            let cell = &mut canvas[next];
            if *cell != WALL && *cell & mark == 0 {
                *cell |= mark;
                stack.push((next.0 as u16, next.1 as u16));
            }
        }
    }
    false
}

/// Opens a crooked way to the border. Every step but a sidestep gains ground,
/// and sidesteps come singly.
fn dig_out(canvas: &mut Canvas, dice: &mut Dice, start: At, reserved: &Reserved) {
    let (row, column) = start;
    let headings = [
        ((-1, 0), row < reserved.rows.start),
        ((1, 0), row >= reserved.rows.end),
        ((0, -1), column < reserved.columns.start),
        ((0, 1), column >= reserved.columns.end),
    ];
    let away: Vec<(isize, isize)> = headings
        .into_iter()
        .filter_map(|(step, is_away)| (is_away || reserved.rows.is_empty()).then_some(step))
        .collect();
    let ahead = dice.pick(&away);
    let doors = dice.pick(&[20, 50, 100]);
    let mut at = start;
    let mut sidestepped = false;
    while !canvas.is_border(at) {
        sidestepped = !sidestepped && dice.chance(40);
        let step = if sidestepped {
            dice.pick(&[(ahead.1, ahead.0), (-ahead.1, -ahead.0)])
        } else {
            ahead
        };
        at = (
            at.0.wrapping_add_signed(step.0),
            at.1.wrapping_add_signed(step.1),
        );
        if canvas[at] == WALL {
            canvas[at] = passage(dice, doors);
        }
    }
}
