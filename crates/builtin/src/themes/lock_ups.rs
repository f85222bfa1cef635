//! Open ground, with both prisoners in one small room.

use jailbreak_core::{Map, Position};
use jailbreak_gen::Dice;

use super::open_ground::{self, wall_with_a_door, with_prisoners};
use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new(
        "a full file of open ground, with the prisoners locked up somewhere on it",
        |generator, earlier| {
            open_ground::map(generator, [0, 0, 20, 0, 45][earlier.len() % 5], lock_up)
        },
    )
    .full()
    .aim(", to fill a queue or a stack")
}

/// The search from the outside has its widest frontier, and must get as far as
/// the single door.
fn lock_up(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let (row, column) = (
        dice.within(1..=ground.height() - 2),
        dice.within(1..=ground.width() - 3),
    );
    let map = with_prisoners(
        ground,
        [column, column + 1].map(|column| Position::new(row, column)),
    )?;
    let beside = map.prisoners().iter().flat_map(|&at| map.neighbours(at));
    let around: Vec<Position> = beside.filter(|at| !map.prisoners().contains(at)).collect();
    wall_with_a_door(dice, &map, &around)
}
