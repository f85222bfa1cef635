use crate::canvas::{Canvas, DOOR};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "doors",
    description: "nothing but doors",
    min_side: 2,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    canvas.cells.fill(DOOR);
    prisoners::place(canvas, dice);
}
