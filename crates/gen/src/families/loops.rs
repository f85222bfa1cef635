use super::maze;
use crate::canvas::{Canvas, WALL, passage};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "loops",
    description: "a maze with some walls knocked through, so that routes compete",
    min_side: 5,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    maze::carve(canvas, dice);
    let holes = &mut dice.fork();
    for _ in 0..=canvas.cells.len() / dice.pick(&[8, 20, 60]) {
        let at = (
            holes.within(1..=canvas.height - 2),
            holes.within(1..=canvas.width - 2),
        );
        if canvas[at] == WALL {
            canvas[at] = passage(holes, 70);
        }
    }
    for _ in 0..dice.within(1..=6) {
        canvas.add_exit(dice);
    }
    prisoners::place(canvas, dice);
}
