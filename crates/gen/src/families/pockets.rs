use crate::Dice;
use crate::canvas::{self, Canvas, WALL};
use crate::family::{Draw, Family};
use crate::prisoners::{self, Reserved};

pub(super) const FAMILY: Family = Family {
    name: "pockets",
    description: "noise with sealed pockets of bare floor",
    min_side: 4,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    seal(canvas, dice, 0);
}

/// Draws walled boxes, with `doors_inside` percent doors, on noise that is
/// mostly doors, so that answers are seldom 0. Later boxes and dug ways out may
/// break a box open, except for the last.
pub(super) fn seal(canvas: &mut Canvas, dice: &mut Dice, doors_inside: usize) {
    let walls = dice.within(0..=10);
    let doors = dice.within(40..=100);
    canvas.scatter(dice, walls, doors);
    let boxes = &mut dice.fork();
    let mut last = Reserved::default();
    for _ in 0..=dice.within(0..=canvas.cells.len() / 200) {
        let mut span = |side: usize| {
            let length = boxes.within(3..=(side - 1).min(9));
            let start = boxes.within(0..=side - length);
            start..start + length
        };
        last = Reserved {
            rows: span(canvas.height),
            columns: span(canvas.width),
        };
        for row in last.rows.clone() {
            canvas::scatter(
                &mut canvas.row(row)[last.columns.clone()],
                boxes,
                0,
                doors_inside,
            );
        }
        canvas.outline(last.rows.clone(), last.columns.clone(), WALL);
    }
    if doors_inside > 0 {
        canvas[(last.rows.start + 1, last.columns.start + 1)] = canvas::DOOR;
    }
    prisoners::place_around(canvas, dice, &last);
}
