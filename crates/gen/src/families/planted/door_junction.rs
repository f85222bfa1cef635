use super::shared_exit;
use crate::Dice;
use crate::canvas::{Canvas, DOOR};
use crate::family::{Draw, Family};

pub(in crate::families) const FAMILY: Family = Family {
    name: "door-junction",
    description: "two tunnels join on a door, which must be counted once",
    min_side: 5,
    draw: Draw::Planted(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) -> u32 {
    shared_exit::fork(canvas, dice, DOOR)
}
