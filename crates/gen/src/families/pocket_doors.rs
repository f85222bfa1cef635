use super::pockets;
use crate::Dice;
use crate::canvas::Canvas;
use crate::family::{Draw, Family};

pub(super) const FAMILY: Family = Family {
    name: "pocket-doors",
    description: "noise with sealed pockets that have doors in them",
    min_side: 4,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    let doors_inside = dice.pick(&[20, 50, 100]);
    pockets::seal(canvas, dice, doors_inside);
}
