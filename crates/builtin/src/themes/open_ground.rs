//! For the themes of wide open maps. Open ground fills a queue or a stack, but
//! its answer is 0 however badly the search goes, so they add a few walls that
//! make the answer depend on the whole search.

use jailbreak_core::{Cell, Map, Position};
use jailbreak_gen::{Dice, edit};

use super::generator::MapGenerator;

/// There must be room for a wall between the prisoners.
const LEAST_SIDE: usize = 5;

/// The largest map, with `doors` percent of doors and what `build` adds, as far
/// as the scope allows that.
pub fn map(
    generator: &mut MapGenerator<'_>,
    doors: usize,
    build: fn(&mut Dice, &Map) -> Option<Map>,
) -> Map {
    let plain = generator.one_of(&["open"], generator.largest);
    if generator.scope.families.is_some() || plain.height().min(plain.width()) < LEAST_SIDE {
        return plain;
    }
    let dice = &mut generator.dice;
    let cells = plain.positions().map(|at| {
        (
            at,
            if dice.chance(doors) {
                Cell::Door
            } else {
                Cell::Floor
            },
        )
    });
    edit::paint(&plain, cells)
        .and_then(|ground| build(dice, &ground))
        .unwrap_or(plain)
}

pub fn wall_with_a_door(dice: &mut Dice, map: &Map, wall: &[Position]) -> Option<Map> {
    let door = dice.pick(wall);
    edit::paint(
        map,
        wall.iter()
            .map(|&at| (at, if at == door { Cell::Door } else { Cell::Wall })),
    )
}

pub fn with_prisoners(map: &Map, places: [Position; 2]) -> Option<Map> {
    let mut moves = map.prisoners().iter().zip(places);
    moves.try_fold(map.clone(), |moved, (&from, to)| {
        edit::move_prisoner(&moved, from, to)
    })
}
