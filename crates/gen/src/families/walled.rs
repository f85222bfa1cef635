use super::noise;
use crate::canvas::Canvas;
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "walled",
    description: "noise inside an outer wall with a few doors",
    min_side: 3,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    noise::scatter(canvas, dice);
    let exits = dice.within(1..=4);
    canvas.enclose(dice, exits);
    prisoners::place(canvas, dice);
}
