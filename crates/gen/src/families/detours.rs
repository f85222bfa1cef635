use super::snake;
use crate::canvas::{Canvas, DOOR, FLOOR};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "detours",
    description: "a winding lane in which every door can be walked around; slow for a plain queue",
    min_side: 5,
    draw: Draw::Plain(draw),
};

/// Doors stand on alternate sides of a lane two cells wide. Each one saved
/// costs a step, so a search that goes by steps finds a better route to every
/// later cell once for each door.
fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    let gap = dice.pick(&[2, 2, 3, 5]);
    snake::wind(canvas, 2, |lane, row| {
        lane.fill(FLOOR);
        lane.iter_mut()
            .skip(1 + row * gap)
            .step_by(2 * gap)
            .for_each(|cell| *cell = DOOR);
    });
    prisoners::place_in_connected(canvas, dice);
}
