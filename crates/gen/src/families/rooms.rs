use crate::canvas::{Canvas, FLOOR, WALL, passage};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "rooms",
    description: "rooms of uneven size with doors between them",
    min_side: 5,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    divide(canvas, &mut dice.fork());
    let exits = dice.within(1..=5);
    canvas.enclose(dice, exits);
    prisoners::place(canvas, dice);
}

/// Splits the floor in two with a wall that has a doorway or two, and each half
/// likewise.
fn divide(canvas: &mut Canvas, dice: &mut Dice) {
    canvas.cells.fill(FLOOR);
    let largest = dice.within(3..=14);
    let mut halls = vec![[1..canvas.height - 1, 1..canvas.width - 1]];
    while let Some(hall) = halls.pop() {
        let across = usize::from(hall[1].len() > hall[0].len());
        let cut = hall[across].clone();
        let along = hall[1 - across].clone();
        if cut.len() < largest {
            continue;
        }
        // Walls stand on even lines and doorways on odd ones, so no later wall
        // blocks a doorway.
        let line = cut.start + 1 + 2 * dice.below((cut.len() - 1) / 2);
        let at = |offset: usize| {
            if across == 0 {
                (line, offset)
            } else {
                (offset, line)
            }
        };
        along.clone().for_each(|offset| canvas[at(offset)] = WALL);
        for _ in 0..=dice.below(2) + along.len() / (3 * largest) {
            let doorway = at(along.start + 2 * dice.below(along.len().div_ceil(2)));
            canvas[doorway] = passage(dice, 85);
        }
        for part in [cut.start..line, line + 1..cut.end] {
            let mut half = hall.clone();
            half[across] = part;
            halls.push(half);
        }
    }
}
