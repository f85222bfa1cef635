use crate::canvas::{Canvas, DOOR, FLOOR, WALL};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "rings",
    description: "concentric rings, each of doors or of wall with a few doors",
    min_side: 5,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    nest(canvas, &mut dice.fork());
    prisoners::place(canvas, dice);
}

fn nest(canvas: &mut Canvas, dice: &mut Dice) {
    canvas.cells.fill(FLOOR);
    let pitch = dice.within(2..=4);
    let of_doors = dice.pick(&[0, 0, 30, 100]);
    for inset in (0..(canvas.height.min(canvas.width) - 1) / 2).step_by(pitch) {
        let (bottom, right) = (canvas.height - 1 - inset, canvas.width - 1 - inset);
        canvas.outline(
            inset..bottom + 1,
            inset..right + 1,
            if dice.chance(of_doors) { DOOR } else { WALL },
        );
        for _ in 0..dice.within(1..=3) {
            let row = dice.within(inset + 1..=bottom - 1);
            let column = dice.within(inset + 1..=right - 1);
            let gate = dice.pick(&[
                (inset, column),
                (bottom, column),
                (row, inset),
                (row, right),
            ]);
            canvas[gate] = DOOR;
        }
    }
}
