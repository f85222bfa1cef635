//! Large rooms, whose only exit is far from the prisoners.

use jailbreak_core::{Cell, Map, Position};
use jailbreak_gen::{Dice, edit};

use super::open_ground::{self, wall_with_a_door, with_prisoners};
use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new(
        "great rooms with one way out",
        |generator, earlier| match earlier.len() {
            index if index % 3 == 2 => open_ground::map(generator, [0, 30][index / 3 % 2], divided),
            index => open_ground::map(generator, [0, 0, 100, 15][index / 3 % 4], walled_in),
        },
    )
    .cases(36)
    .aim(", to fill a queue or a stack")
}

/// One large room, inside a wall with a single door.
fn walled_in(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let map = with_prisoners(ground, [inner(dice, ground), inner(dice, ground)])?;
    let border: Vec<Position> = map.positions().filter(|&at| map.is_border(at)).collect();
    wall_with_a_door(dice, &map, &border)
}

/// Two rooms side by side, with a prisoner at one end of each. They can meet
/// only at the only exit, at the other end.
fn divided(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let is_turned = dice.chance(50);
    let turned = |map: &Map| {
        if is_turned {
            edit::transpose(map)
        } else {
            map.clone()
        }
    };
    let ground = turned(ground);
    let (last_row, column) = (ground.height() - 1, dice.within(2..=ground.width() - 3));
    let (start, exits) = dice.pick(&[(1, [last_row - 1, last_row]), (last_row - 1, [0, 1])]);
    let map = with_prisoners(
        &ground,
        [column - 1, column + 1].map(|column| Position::new(start, column)),
    )?;
    let walls = map
        .positions()
        .filter(|&at| map.is_border(at) || at.column == column)
        .map(|at| {
            (
                at,
                if at.column == column && exits.contains(&at.row) {
                    Cell::Door
                } else {
                    Cell::Wall
                },
            )
        });
    edit::paint(&map, walls).as_ref().map(turned)
}

fn inner(dice: &mut Dice, map: &Map) -> Position {
    Position::new(
        dice.within(1..=map.height() - 2),
        dice.within(1..=map.width() - 2),
    )
}
