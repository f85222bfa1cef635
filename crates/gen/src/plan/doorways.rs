//! Where doors go in a floor plan.

use std::ops::Range;

use crate::Dice;
use crate::canvas::{Canvas, DOOR, FLOOR, WALL};

/// A straight run of floor from wall to wall, which one can walk across.
struct Crossing {
    is_column: bool,
    line: usize,
    cells: Range<usize>,
    /// The passage widens on one side, as it does at a real doorway.
    is_mouth: bool,
}

/// Closes some of the narrowest crossings with a row of doors. A plan with no
/// crossing gets scattered doors.
pub(super) fn hang_doors(canvas: &mut Canvas, dice: &mut Dice) {
    let mut all = crossings(canvas, false);
    all.extend(crossings(&canvas.transposed(), true));
    let mut widths: Vec<usize> = all.iter().map(|crossing| crossing.cells.len()).collect();
    widths.sort_unstable();
    // Narrow is relative: some plans have doorways of one cell, and others no
    // passage under 32.
    let Some(narrow) = widths.get(widths.len() / 20).map(|narrowest| 2 * narrowest) else {
        for cell in canvas.cells.iter_mut().filter(|cell| **cell == FLOOR) {
            *cell = if dice.chance(20) { DOOR } else { FLOOR };
        }
        return;
    };
    let at_mouths = dice.within(40..=100);
    for Crossing {
        is_column,
        line,
        cells,
        is_mouth,
    } in all
    {
        if cells.len() <= narrow
            && if is_mouth {
                dice.chance(at_mouths)
            } else {
                dice.below(8 * cells.len()) == 0
            }
        {
            cells.for_each(|offset| {
                canvas[if is_column {
                    (offset, line)
                } else {
                    (line, offset)
                }] = DOOR;
            });
        }
    }
}

/// The crossings that lie along the rows of `canvas`.
fn crossings(canvas: &Canvas, is_column: bool) -> Vec<Crossing> {
    let mut found = Vec::new();
    for line in 1..canvas.height - 1 {
        let is_open =
            |offset: usize| [line - 1, line + 1].map(|beside| canvas[(beside, offset)] != WALL);
        let mut last_wall = None;
        for wall in (0..canvas.width).filter(|&offset| canvas[(line, offset)] == WALL) {
            if let Some(before) = last_wall.replace(wall)
                && (before + 1..wall).any(|offset| is_open(offset) == [true; 2])
            {
                let is_mouth = is_open(before) != [false; 2] || is_open(wall) != [false; 2];
                found.push(Crossing {
                    is_column,
                    line,
                    cells: before + 1..wall,
                    is_mouth,
                });
            }
        }
    }
    found
}
