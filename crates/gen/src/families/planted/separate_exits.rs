use super::Tunnels;
use crate::Dice;
use crate::canvas::{Canvas, PRISONER};
use crate::family::{Draw, Family};

pub(in crate::families) const FAMILY: Family = Family {
    name: "separate-exits",
    description: "each prisoner has a tunnel of their own, so the routes meet only outside",
    min_side: 5,
    draw: Draw::Planted(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) -> u32 {
    let mut tunnels = Tunnels::new(dice);
    let divide = dice.within(2..=canvas.width - 3);
    for columns in [1..=divide - 1, divide + 1..=canvas.width - 2] {
        let start = (
            dice.within(1..=canvas.height - 2),
            dice.within(columns.clone()),
        );
        tunnels.cells.push((start, PRISONER));
        let exit = dice.pick(&[0, canvas.height - 1]);
        tunnels.wander(dice, start, exit, &columns);
    }
    tunnels.draw(canvas, dice);
    tunnels.door_count()
}
