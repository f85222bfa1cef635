use crate::canvas::{Canvas, FLOOR, WALL, passage};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "maze",
    description: "a maze with one path between any two cells",
    min_side: 5,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    carve(canvas, dice);
    for _ in 0..dice.within(1..=3) {
        canvas.add_exit(dice);
    }
    prisoners::place_in_connected(canvas, dice);
}

/// A depth-first walk over the cells with odd coordinates, which opens the wall
/// behind each step.
pub(super) fn carve(canvas: &mut Canvas, dice: &mut Dice) {
    let doors = dice.pick(&[5, 15, 40, 100]);
    let dice = &mut dice.fork();
    let (height, width) = (canvas.height, canvas.width);
    let mut trail = vec![(1_u16, 1_u16)];
    canvas[(1, 1)] = FLOOR;
    while let Some(&(row, column)) = trail.last() {
        let (row, column) = (usize::from(row), usize::from(column));
        let here = (row, column);
        // A step that would leave the map stays here instead, where there is no
        // wall to open.
        let steps = [
            if row > 1 { (row - 2, column) } else { here },
            if row + 3 < height {
                (row + 2, column)
            } else {
                here
            },
            if column > 1 { (row, column - 2) } else { here },
            if column + 3 < width {
                (row, column + 2)
            } else {
                here
            },
        ];
        let mut fresh = [here; 4];
        let mut count = 0;
        for step in steps {
            fresh[count] = step;
            count += usize::from(canvas[step] == WALL);
        }
        if count == 0 {
            trail.pop();
            continue;
        }
        let next = dice.pick(&fresh[..count]);
        canvas[(row.midpoint(next.0), column.midpoint(next.1))] = passage(dice, doors);
        canvas[next] = FLOOR;
        trail.push((next.0 as u16, next.1 as u16));
    }
}
