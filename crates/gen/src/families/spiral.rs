use crate::canvas::{Canvas, DOOR, passage};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "spiral",
    description: "one corridor that coils in to the centre",
    min_side: 5,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    let doors = dice.pick(&[5, 30, 50, 80, 100]);
    let cells = &mut dice.fork();
    let mut at = (1, 0);
    canvas[at] = DOOR;
    // Each leg is two shorter than the last one along the same axis, but for
    // the first turn of the coil.
    let mut lengths = [canvas.width - 2, canvas.height - 3];
    for (leg, (down, right)) in [(0, 1), (1, 0), (0, -1), (-1, 0)]
        .into_iter()
        .cycle()
        .enumerate()
    {
        let length = lengths[leg % 2];
        for _ in 0..length {
            at = (
                at.0.wrapping_add_signed(down),
                at.1.wrapping_add_signed(right),
            );
            canvas[at] = passage(cells, doors);
        }
        if length < 2 {
            break;
        }
        lengths[leg % 2] -= if leg == 0 { 1 } else { 2 };
    }
    prisoners::place_in_connected(canvas, dice);
}
