use super::Tunnels;
use crate::Dice;
use crate::canvas::{Canvas, DOOR, PRISONER};
use crate::family::{Draw, Family};

pub(in crate::families) const FAMILY: Family = Family {
    name: "long-way",
    description: "a short way out that is all doors, and a longer one with fewer",
    min_side: 5,
    draw: Draw::Planted(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) -> u32 {
    let row = dice.within(1..=(canvas.height - 2) / 2);
    let column = dice.within(1..=canvas.width - 3);
    let mut tunnels = Tunnels {
        cells: Vec::new(),
        doors: 0,
    };
    tunnels.wander(
        dice,
        (row, column),
        canvas.height - 1,
        &(1..=canvas.width - 2),
    );
    // The short way will have `row` doors, so fewer than that go in here.
    let steps = &mut dice.fork();
    for _ in 0..dice.pick(&[row - 1, row / 2]) {
        let step = steps.below(tunnels.cells.len());
        tunnels.cells[step].1 = DOOR;
    }
    let answer = tunnels.door_count();

    tunnels
        .cells
        .extend((0..row).map(|above| ((above, column), DOOR)));
    tunnels
        .cells
        .extend([((row, column), PRISONER), ((row, column + 1), PRISONER)]);
    tunnels.draw(canvas, dice);
    answer
}
