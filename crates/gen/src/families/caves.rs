use crate::canvas::{Canvas, DOOR, FLOOR, WALL};
use crate::family::{Draw, Family};
use crate::{Dice, prisoners};

pub(super) const FAMILY: Family = Family {
    name: "caves",
    description: "rounded caverns, parted by rock and by thick plugs of doors",
    min_side: 6,
    draw: Draw::Plain(draw),
};

fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    let rock_percent = dice.within(40..=50);
    let plug_percent = dice.within(42..=58);
    let rock = blobs(canvas, dice, rock_percent);
    let plugs = blobs(canvas, dice, plug_percent);
    for ((cell, rock), plug) in canvas.cells.iter_mut().zip(rock).zip(plugs) {
        let open = if plug == 1 { DOOR } else { FLOOR };
        *cell = if rock == 1 { WALL } else { open };
    }
    prisoners::place(canvas, dice);
}

/// 1 inside a blob and 0 outside: noise of `percent` ones, in which each cell
/// then joins the majority around it.
fn blobs(canvas: &mut Canvas, dice: &mut Dice, percent: usize) -> Vec<u8> {
    canvas.scatter(dice, percent, 0);
    let mut blobs: Vec<u8> = canvas
        .cells
        .iter()
        .map(|&cell| u8::from(cell == WALL))
        .collect();
    let width = canvas.width;
    for _ in 0..3 {
        // Rows run on into one another here, which only joins the left edge to
        // the right.
        let columns: Vec<u8> = blobs
            .iter()
            .zip(&blobs[width..])
            .zip(&blobs[2 * width..])
            .map(|((a, b), c)| a + b + c)
            .collect();
        let squares = columns
            .iter()
            .zip(&columns[1..])
            .zip(&columns[2..])
            .map(|((a, b), c)| a + b + c);
        for (cell, ones) in blobs[width + 1..].iter_mut().zip(squares) {
            *cell = u8::from(ones >= 5);
        }
    }
    blobs
}
