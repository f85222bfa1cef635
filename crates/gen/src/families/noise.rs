use crate::canvas::Canvas;
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "noise",
    description: "uniform noise, with densities that vary from map to map",
    min_side: 2,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    scatter(canvas, dice);
    prisoners::place(canvas, dice);
}

/// Open cells stop being connected at about 41% wall, so the densities lie on
/// both sides of that.
pub(super) fn scatter(canvas: &mut Canvas, dice: &mut Dice) {
    let walls = dice.within(0..=50);
    let doors = dice.within(5..=95);
    canvas.scatter(dice, walls, doors);
}
