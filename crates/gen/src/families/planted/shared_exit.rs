use super::Tunnels;
use crate::Dice;
use crate::canvas::{Canvas, FLOOR};
use crate::family::{Draw, Family};

pub(in crate::families) const FAMILY: Family = Family {
    name: "shared-exit",
    description: "two tunnels join on floor and share the way to one exit",
    min_side: 5,
    draw: Draw::Planted(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) -> u32 {
    fork(canvas, dice, FLOOR)
}

/// A trunk from the top edge down to `junction`, and from there an arm into
/// each side, with a prisoner at its end.
pub(super) fn fork(canvas: &mut Canvas, dice: &mut Dice, junction: u8) -> u32 {
    let mut tunnels = Tunnels::new(dice);
    let (last_row, last_column) = (canvas.height - 2, canvas.width - 2);
    let centre = (dice.within(1..=last_row), dice.within(2..=last_column - 1));
    tunnels.cells.push((centre, junction));
    tunnels.wander(dice, centre, 0, &(1..=last_column));
    for columns in [1..=centre.1 - 1, centre.1 + 1..=last_column] {
        let column = dice.within(columns.clone());
        let depth = dice.within(centre.0..=last_row);
        let elbow = tunnels.sideways(dice, centre, column);
        tunnels.wander(dice, elbow, depth, &columns);
        tunnels.end_with_prisoner();
    }
    tunnels.draw(canvas, dice);
    tunnels.door_count()
}
