//! Wide open maps whose answer still depends on the whole search.
//!
//! Open ground fills a queue or a stack, but its answer is 0 however badly the search goes. These keep the open ground
//! and put something at stake.

use jailbreak_core::{Cell, Map, Position};
use jailbreak_gen::{Dice, edit};

use super::generator::MapGenerator;

/// Each design needs an inside with room for a wall between the prisoners.
const LEAST_SIDE: usize = 5;

/// Turns open ground into a design, unless that would trap a prisoner.
pub(super) type Design = fn(&mut Dice, &Map) -> Option<Map>;

impl MapGenerator<'_> {
    /// A map of `design` with `doors` percent of doors, or a family's if the scope has no room for that.
    pub fn hall(&mut self, size: (usize, usize), doors: usize, design: Design) -> Map {
        let plain = self.one_of(&["open"], size);
        if self.scope.families.is_some() || plain.height().min(plain.width()) < LEAST_SIDE {
            return plain;
        }
        let dice = &mut self.dice;
        let cells =
            plain.positions().map(|at| (at, if dice.chance(doors) { Cell::Door } else { Cell::Floor }));
        edit::paint(&plain, cells).and_then(|ground| design(dice, &ground)).unwrap_or(plain)
    }
}

/// One great room, inside a wall with a single door.
pub(super) fn walled_in(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let map = with_prisoners(ground, [inner(dice, ground), inner(dice, ground)])?;
    let border: Vec<Position> = map.positions().filter(|&at| map.is_border(at)).collect();
    wall_with_a_door(dice, &map, &border)
}

/// Both prisoners in one small cell with a single door, anywhere on open ground. The search from the outside has its
/// widest front, and must get as far as that door.
pub(super) fn lock_up(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let (row, column) = (dice.within(1..=ground.height() - 2), dice.within(1..=ground.width() - 3));
    let map = with_prisoners(ground, [column, column + 1].map(|column| Position::new(row, column)))?;
    let beside = map.prisoners().iter().flat_map(|&at| map.neighbours(at));
    let around: Vec<Position> = beside.filter(|at| !map.prisoners().contains(at)).collect();
    wall_with_a_door(dice, &map, &around)
}

/// Two rooms side by side, with a prisoner at one end of each. They can meet only at the only exit, at the other end.
pub(super) fn divided(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let is_turned = dice.chance(50);
    let turned = |map: &Map| if is_turned { edit::transpose(map) } else { map.clone() };
    let ground = turned(ground);
    let (last_row, column) = (ground.height() - 1, dice.within(2..=ground.width() - 3));
    let (start, exits) = dice.pick(&[(1, [last_row - 1, last_row]), (last_row - 1, [0, 1])]);
    let map = with_prisoners(&ground, [column - 1, column + 1].map(|column| Position::new(start, column)))?;
    let walls = map
        .positions()
        .filter(|&at| map.is_border(at) || at.column == column)
        .map(|at| (at, if at.column == column && exits.contains(&at.row) { Cell::Door } else { Cell::Wall }));
    edit::paint(&map, walls).as_ref().map(turned)
}

fn wall_with_a_door(dice: &mut Dice, map: &Map, wall: &[Position]) -> Option<Map> {
    let door = dice.pick(wall);
    edit::paint(map, wall.iter().map(|&at| (at, if at == door { Cell::Door } else { Cell::Wall })))
}

fn inner(dice: &mut Dice, map: &Map) -> Position {
    Position::new(dice.within(1..=map.height() - 2), dice.within(1..=map.width() - 2))
}

fn with_prisoners(map: &Map, places: [Position; 2]) -> Option<Map> {
    let mut moves = map.prisoners().iter().zip(places);
    moves.try_fold(map.clone(), |moved, (&from, to)| edit::move_prisoner(&moved, from, to))
}
