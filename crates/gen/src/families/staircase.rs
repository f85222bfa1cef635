use crate::Dice;
use crate::canvas::{Canvas, DOOR, FLOOR, WALL};
use crate::family::{Draw, Family};
use crate::prisoners::{self, Reserved};

pub(super) const FAMILY: Family = Family {
    name: "staircase",
    description: "a diagonal corridor of doors with the largest answers, above 6,200 at 100x100",
    min_side: 5,
    draw: Draw::Plain(draw),
};

/// Every third diagonal is wall, with a gap at alternate ends. That leaves two
/// cells in three on one path, where a straight snake has one in two.
fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    let (rows, columns) = (canvas.height - 2, canvas.width - 2);
    for row in 0..rows {
        let inside = &mut canvas.row(row + 1)[1..=columns];
        inside.fill(DOOR);
        inside
            .iter_mut()
            .skip(2 - row % 3)
            .step_by(3)
            .for_each(|cell| *cell = WALL);
    }
    for diagonal in (2..rows + columns - 1).step_by(3) {
        let row = if diagonal % 2 == 0 {
            diagonal.saturating_sub(columns - 1)
        } else {
            diagonal.min(rows - 1)
        };
        canvas[(row + 1, diagonal - row + 1)] = DOOR;
    }
    canvas[(0, 1)] = DOOR;

    let anywhere = |dice: &mut Dice| (dice.within(1..=rows), dice.within(1..=columns));
    let gaps = &mut dice.fork();
    for _ in 0..dice.within(0..=(rows + columns) / 5) {
        let at = anywhere(gaps);
        if canvas[at] == DOOR {
            canvas[at] = FLOOR;
        }
    }
    let far_end = (rows, columns);
    let other = if dice.chance(50) {
        far_end
    } else {
        anywhere(dice)
    };
    for wish in [far_end, other] {
        prisoners::stand_near(canvas, wish, &Reserved::default());
    }
}
