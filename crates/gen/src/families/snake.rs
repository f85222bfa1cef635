use crate::canvas::{self, Canvas, DOOR};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "snake",
    description: "one corridor that winds back and forth",
    min_side: 5,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    let doors = dice.pick(&[5, 30, 50, 80, 100]);
    let cells = &mut dice.fork();
    wind(canvas, 1, |lane, _| canvas::scatter(lane, cells, 0, doors));
    if dice.chance(30) {
        canvas.add_exit(dice);
    }
    prisoners::place_in_connected(canvas, dice);
}

/// Lays lanes `thickness` rows thick from the top down, joined at alternate
/// ends, with an exit at the start. `pave` fills each row, and is told which of
/// its lane's rows that is.
pub(super) fn wind(canvas: &mut Canvas, thickness: usize, mut pave: impl FnMut(&mut [u8], usize)) {
    let last_column = canvas.width - 2;
    for (lane, top) in (1..canvas.height - thickness)
        .step_by(thickness + 1)
        .enumerate()
    {
        canvas[(top - 1, if lane % 2 == 0 { 1 } else { last_column })] = DOOR;
        for row in 0..thickness {
            pave(&mut canvas.row(top + row)[1..=last_column], row);
        }
    }
}
