use crate::canvas::{Canvas, FLOOR};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "open",
    description: "nothing but floor",
    min_side: 2,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    canvas.cells.fill(FLOOR);
    prisoners::place(canvas, dice);
}
